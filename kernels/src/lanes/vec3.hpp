// Vectors with one row in each lane.
#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct Vec3 {
  Lanes<T> x, y, z;

  VOLLEY_INLINE static Vec3 zero() { return {0, 0, 0}; }

  friend VOLLEY_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend VOLLEY_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend VOLLEY_INLINE Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
  friend VOLLEY_INLINE Vec3 operator*(const Vec3& a, Lanes<T> s) {
    return {a.x * s, a.y * s, a.z * s};
  }
  friend VOLLEY_INLINE Vec3 operator*(Lanes<T> s, const Vec3& a) { return a * s; }

  friend VOLLEY_INLINE Vec3 held(const Vec3& a) { return {held(a.x), held(a.y), held(a.z)}; }
  friend VOLLEY_INLINE Lanes<T> dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }
  friend VOLLEY_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend VOLLEY_INLINE Lanes<T> length_squared(const Vec3& a) { return dot(a, a); }
  friend VOLLEY_INLINE Lanes<T> length(const Vec3& a) { return sqrt(dot(a, a)); }
  /// |x| + |y| + |z|: from 1 to sqrt(3) times the length. NaN and infinity carry through.
  friend VOLLEY_INLINE Lanes<T> sum_of_magnitudes(const Vec3& a) {
    return abs(a.x) + abs(a.y) + abs(a.z);
  }
  friend VOLLEY_INLINE Mask<T> is_finite(const Vec3& a) {
    return is_finite(a.x) & is_finite(a.y) & is_finite(a.z);
  }
  friend VOLLEY_INLINE Vec3 select(Mask<T> mask, const Vec3& yes, const Vec3& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
  }
};

}  // namespace volley::VOLLEY_TARGET
