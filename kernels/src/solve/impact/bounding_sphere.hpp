#pragma once

#include "block/ranges.hpp"
#include "lanes/vec3.hpp"

namespace volley::VOLLEY_TARGET {

/// Whether the straight path from `from` to `to` stays well outside a sphere about the origin: by
/// far more than rounding, and than the gap that a solve counts as a touch. `squares` is at least
/// the sum of the two squared lengths.
template <class T>
VOLLEY_INLINE Mask<T> passes_outside_sphere(const Vec3<T>& from, const Vec3<T>& to, Lanes<T> radius,
                                            Lanes<T> squares) {
  // The squared distance is a parabola in time, above the least of its Bernstein coefficients.
  const Lanes<T> nearest_squared =
      min(min(length_squared(from), length_squared(to)), dot(from, to));
  constexpr T least_margin = 1024 * straight_sizes<T>.low * straight_sizes<T>.low;
  return nearest_squared > square(radius) + (squares * 0x1p-10 + least_margin);
}

}  // namespace volley::VOLLEY_TARGET
