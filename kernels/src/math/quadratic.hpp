#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

/// The first positive root of value + 2 half_slope t + curvature t^2, where value > 0 and the
/// discriminant is half_slope^2 - value curvature. NaN or infinity if there is none.
template <class T>
VOLLEY_INLINE Lanes<T> first_root(Lanes<T> value, Lanes<T> half_slope, Lanes<T> curvature,
                                  Lanes<T> discriminant) {
  // Of the two forms of that root, take the one that adds like signs.
  const Lanes<T> sum = sqrt(discriminant) + abs(half_slope);
  const Mask<T> falling = half_slope < 0;
  return select(falling, value, sum) / select(falling, sum, abs(min(curvature, 0)));
}

/// How long value + 2 half_slope t + curvature t^2 stays positive, up to `limit`.
template <class T>
VOLLEY_INLINE Lanes<T> time_positive(Lanes<T> value, Lanes<T> half_slope, Lanes<T> curvature,
                                     Lanes<T> limit) {
  const Lanes<T> root =
      first_root(value, half_slope, curvature, square(half_slope) - value * curvature);
  return select(value > 0, min(root, limit), 0);
}

}  // namespace volley::VOLLEY_TARGET
