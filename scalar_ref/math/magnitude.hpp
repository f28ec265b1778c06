#pragma once

#include <type_traits>

#include "scalar_ref/math/number.hpp"

namespace volley::scalar_ref {

/// Whether a length, speed or time is zero or of a size whose cube T can hold. That takes in the
/// promised range with room to spare; a row with any other size may be called invalid.
template <class T>
bool is_moderate(const T& size) {
  const T limit = T(std::is_same_v<T, float> ? 1e12 : 1e100);
  return size == T(0) || (size >= T(1) / limit && size <= limit);
}

}  // namespace volley::scalar_ref
