// The paddle's orientation, and its shortest turn over a frame.
#pragma once

#include "math/trig.hpp"
#include "math/unit.hpp"

namespace volley::VOLLEY_TARGET {

/// Of any length but 0.
template <class T>
struct Quaternion {
  Vec3<T> xyz;
  Lanes<T> w;

  /// NaN and infinity carry through, and no finite quaternion overflows.
  VOLLEY_INLINE Mask<T> is_valid() const {
    return (sum_of_magnitudes(xyz * 0.25) + abs(w * 0.25) <= largest<T>)&(size() > 0);
  }
  /// The same rotation, of a length that can be squared.
  VOLLEY_INLINE Quaternion scaled() const {
    const Lanes<T> scale = safe_scale(size());
    return {xyz * scale, w * scale};
  }
  VOLLEY_INLINE Lanes<T> norm() const { return length_squared(xyz) + square(w); }
  VOLLEY_INLINE Quaternion conjugate() const { return {-xyz, w}; }

  /// `weight` is 2 / norm().
  VOLLEY_INLINE Vec3<T> rotate(const Vec3<T>& v, Lanes<T> weight) const {
    const Vec3<T> across = cross(xyz, v) * weight;
    return v + (across * w + cross(xyz, across));
  }

  friend VOLLEY_INLINE Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {(b.xyz * a.w + a.xyz * b.w) + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)};
  }

 private:
  VOLLEY_INLINE Lanes<T> size() const { return max(largest_magnitude(xyz), abs(w)); }
};

/// On the paddle's own axes, where it is the same throughout the frame.
template <class T>
struct PaddleTurn {
  Vec3<T> axis;    // a unit vector
  Lanes<T> angle;  // 0 to pi

  VOLLEY_INLINE Vec3<T> spin() const { return axis * angle; }

  /// The part done by `when`, as a unit quaternion.
  VOLLEY_INLINE Quaternion<T> until(Lanes<T> when) const {
    const Rotation<T> half = rotation_by(angle * (0.5 * when));
    return {axis * half.sine, half.cosine};
  }
};

/// Between two scaled quaternions. Negating either changes nothing, even at exactly half a turn,
/// which goes about the axis whose last non-zero component is positive.
template <class T>
VOLLEY_INLINE PaddleTurn<T> shortest_turn(const Quaternion<T>& from, const Quaternion<T>& to) {
  const Quaternion<T> change = from.conjugate() * to;
  const Vec3<T>& v = change.xyz;
  const Lanes<T> last = select(v.z == 0, select(v.y == 0, v.x, v.y), v.z);
  const Vec3<T> forward = v * times_sign(Lanes<T>(1), select(change.w == 0, last, change.w));
  const Vec3<T> axis = unit_or(forward, {0, 0, 1});
  const Lanes<T> per_length = 1 / sqrt(change.norm());
  return {axis, 2 * angle_of<T>({abs(change.w) * per_length, dot(forward, axis) * per_length})};
}

}  // namespace volley::VOLLEY_TARGET
