// Heights and level parts, for any direction of up.
#pragma once

#include "math/unit.hpp"

namespace volley::VOLLEY_TARGET {

/// A vector as its height and the rest.
template <class T>
struct Upright {
  Vec3<T> level;
  Lanes<T> height;
};

/// The unit vector along a finite `v`; NaN if that is zero. It divides, so that an axis is exact.
template <class T>
VOLLEY_INLINE Vec3<T> exact_unit(const Vec3<T>& v) {
  const Vec3<T> scaled = v * safe_scale(largest_magnitude(v));
  const Lanes<T> size = length(scaled);
  return {scaled.x / size, scaled.y / size, scaled.z / size};
}

template <class T>
VOLLEY_INLINE Upright<T> split(const Vec3<T>& v, const Vec3<T>& up) {
  const Lanes<T> height = dot(v, up);
  return {v - up * height, height};
}

/// The same, but a part that is only rounding is 0. Left in, it would grow without end in a flight.
template <class T>
VOLLEY_INLINE Upright<T> split_cleanly(const Vec3<T>& v, const Vec3<T>& up) {
  const auto [level, height] = split(v, up);
  const Lanes<T> rounding = 4 * epsilon<T> * largest_magnitude(v);
  return {select(largest_magnitude(level) <= rounding, Vec3<T>::zero(), level),
          select(abs(height) <= rounding, 0, height)};
}

/// The length of a vector whose square may overflow or underflow.
template <class T>
VOLLEY_INLINE Lanes<T> safe_length(const Vec3<T>& v) {
  const Lanes<T> size = max(largest_magnitude(v), smallest_normal<T>);
  return length(v * normalising_scale(size)) * 0.5 * power_of_two_below(size);
}

}  // namespace volley::VOLLEY_TARGET
