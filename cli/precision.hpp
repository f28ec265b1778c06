#pragma once

#include <cstddef>

namespace volley::cli {

enum class Precision { f32, f64 };

constexpr const char* name_of(Precision precision) {
  return precision == Precision::f32 ? "f32" : "f64";
}

constexpr std::size_t bytes_of(Precision precision) {
  return precision == Precision::f32 ? sizeof(float) : sizeof(double);
}

}  // namespace volley::cli
