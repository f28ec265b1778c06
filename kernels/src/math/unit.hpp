#pragma once

#include "lanes/exponent.hpp"
#include "lanes/vec3.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
VOLLEY_INLINE Lanes<T> largest_magnitude(const Vec3<T>& v) {
  return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

template <class T>
VOLLEY_INLINE Vec3<T> each_times(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

/// The power of two that brings a finite `size` >= 0 into [2, 4), or a denormal as near as it can.
template <class T>
VOLLEY_INLINE Lanes<T> safe_scale(Lanes<T> size) {
  return normalising_scale(max(size, smallest_normal<T>));
}

/// For when only the direction matters. The scaling is exact, so parallel vectors stay so.
template <class T>
VOLLEY_INLINE Vec3<T> near_unit(const Vec3<T>& v) {
  return v * safe_scale(largest_magnitude(v));
}

/// The unit vector along a finite `v` of any size, or `fallback` where `v` is zero.
template <class T>
VOLLEY_INLINE Vec3<T> unit_or(const Vec3<T>& v, const Vec3<T>& fallback) {
  const Lanes<T> size = largest_magnitude(v);
  const Vec3<T> scaled = v * safe_scale(size);
  return select(size > 0, scaled * (1 / length(scaled)), fallback);
}

template <class T>
VOLLEY_INLINE Vec3<T> x_axis() {
  return {1, 0, 0};
}

/// Some unit vector at right angles to a finite `v`.
template <class T>
VOLLEY_INLINE Vec3<T> perpendicular_to(const Vec3<T>& v) {
  return unit_or(Vec3<T>{-v.y, v.x, 0}, x_axis<T>());
}

}  // namespace volley::VOLLEY_TARGET
