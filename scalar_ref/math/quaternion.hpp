#pragma once

#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

template <class T>
struct Quaternion {
  T x{}, y{}, z{}, w{};

  Vec3<T> vector() const { return {x, y, z}; }
  Quaternion conjugate() const { return {-x, -y, -z, w}; }
  /// For a unit quaternion.
  Vec3<T> rotate(const Vec3<T>& a) const {
    return (*this * Quaternion{a.x, a.y, a.z, T(0)} * conjugate()).vector();
  }

  friend Quaternion operator+(const Quaternion& a, const Quaternion& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
  }
  friend Quaternion operator*(const Quaternion& a, const T& s) {
    return {a.x * s, a.y * s, a.z * s, a.w * s};
  }
  friend Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    const Vec3<T> v = b.vector() * a.w + a.vector() * b.w + cross(a.vector(), b.vector());
    return {v.x, v.y, v.z, a.w * b.w - dot(a.vector(), b.vector())};
  }
  friend T dot(const Quaternion& a, const Quaternion& b) {
    return dot(a.vector(), b.vector()) + a.w * b.w;
  }
};

template <class T>
bool is_rotation(const Quaternion<T>& q) {
  return is_finite(q.vector()) && isfinite(q.w) && !(is_zero(q.vector()) && q.w == T(0));
}

/// The same rotation with a length of 1, from any length but 0.
template <class T>
Quaternion<T> unit(const Quaternion<T>& q) {
  const int shift = -ilogb(max(largest_component(q.vector()), abs(q.w)));
  const Vec3<T> v = shifted(q.vector(), shift);
  const Quaternion<T> scaled{v.x, v.y, v.z, ldexp(q.w, shift)};
  return scaled * (T(1) / sqrt(dot(scaled, scaled)));
}

}  // namespace volley::scalar_ref
