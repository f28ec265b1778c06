#pragma once

#include "scalar_ref/math/number.hpp"

namespace volley::scalar_ref {

template <class T>
struct Vec3 {
  T x{}, y{}, z{};

  friend bool operator==(const Vec3&, const Vec3&) = default;
  friend Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
  friend Vec3 operator*(const Vec3& a, const T& s) { return {a.x * s, a.y * s, a.z * s}; }
  friend Vec3 operator*(const T& s, const Vec3& a) { return a * s; }
  friend Vec3 operator/(const Vec3& a, const T& s) { return {a.x / s, a.y / s, a.z / s}; }
};

/// Any vector with members x, y and z, in another number type.
template <class T, class Vector>
Vec3<T> vec3_cast(const Vector& a) {
  return {static_cast<T>(a.x), static_cast<T>(a.y), static_cast<T>(a.z)};
}

template <class T>
bool is_finite(const Vec3<T>& a) {
  return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

template <class T>
bool is_zero(const Vec3<T>& a) {
  return a == Vec3<T>{};
}

template <class T>
T dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
T largest_component(const Vec3<T>& a) {
  return max(abs(a.x), max(abs(a.y), abs(a.z)));
}

/// `a` times a power of two, which rounds nothing even among the denormals.
template <class T>
Vec3<T> shifted(const Vec3<T>& a, int exponent) {
  return {ldexp(a.x, exponent), ldexp(a.y, exponent), ldexp(a.z, exponent)};
}

/// Right even where the squares overflow or underflow.
template <class T>
T length(const Vec3<T>& a) {
  const T squared = dot(a, a);
  if (squared > T(1e-30) && isfinite(squared)) return sqrt(squared);
  if (is_zero(a) || !is_finite(a)) return abs(a.x) + abs(a.y) + abs(a.z);
  const T largest = largest_component(a);
  const Vec3<T> scaled = shifted(a, -ilogb(largest));
  return ldexp(sqrt(dot(scaled, scaled)), ilogb(largest));
}

/// The unit vector along `a`, or `fallback` if `a` is zero.
template <class T>
Vec3<T> unit(const Vec3<T>& a, const Vec3<T>& fallback = {T(1), T(0), T(0)}) {
  const T squared = dot(a, a);
  if (squared > T(1e-30) && isfinite(squared)) return a / sqrt(squared);
  if (is_zero(a)) return fallback;
  const Vec3<T> scaled = is_finite(a) ? shifted(a, -ilogb(largest_component(a))) : a;
  return scaled / sqrt(dot(scaled, scaled));
}

/// `a` times the power of two that brings its largest component to between 1 and 2. Being exact,
/// this keeps parallel vectors parallel.
template <class T>
Vec3<T> near_unit(const Vec3<T>& a) {
  const T largest = largest_component(a);
  if (largest == T(0)) return a;
  const int shift = -ilogb(largest);
  return {ldexp(a.x, shift), ldexp(a.y, shift), ldexp(a.z, shift)};
}

/// Some unit vector at right angles to `a`; in the plane z = 0 if `a` is.
template <class T>
Vec3<T> perpendicular(const Vec3<T>& a) {
  return unit(Vec3<T>{-a.y, a.x, T(0)});
}

}  // namespace volley::scalar_ref
