#pragma once

#include <cstdint>

namespace volley::scalar_ref {

/// Numbered as volley::Status is.
enum class Status : std::uint8_t { miss, hit, overlap, invalid };

}  // namespace volley::scalar_ref
