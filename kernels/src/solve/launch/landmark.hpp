// The point of a trial flight that a goal is about: its peak, or where it passes a plane.
#pragma once

#include "math/bracket.hpp"
#include "math/leg.hpp"
#include "math/sensitivity.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <class T>
struct Landmark {
  Lanes<T> time;  // infinity until it is found
  Vec3<T> travel;
  Vec3<T> velocity;
  Matrix3<T> sensitivity;  // of `travel`

  VOLLEY_INLINE Mask<T> is_found() const { return time < infinity<T>; }
  /// The derivative of the travel along `axis` by the launch velocity.
  VOLLEY_INLINE Vec3<T> gradient(const Vec3<T>& axis) const {
    return {dot(axis, sensitivity.x), dot(axis, sensitivity.y), dot(axis, sensitivity.z)};
  }
};

/// The share of a leg at which a polynomial that ends at or above 0 gets there.
template <class T>
VOLLEY_NOINLINE Lanes<T> share_at_zero(Mask<T> open, Polynomial<T, 5> rising) {
  constexpr int most_steps = 32;  // 2 is usual
  rising = rising * safe_scale(abs(rising.c[0]) + abs(rising.c[1]) + abs(rising.c[2]));
  Bracket<T> bracket{0, 0, 1};
  open &= rising.c[0] < 0;
  for (int step = 0; step < most_steps && any(open); ++step) {
    const Bracket<T> next = narrow(rising, bracket);
    bracket = {next.low, select(open, next.x, bracket.x), next.high};
    open &= next.high - next.low > 4 * epsilon<T> * next.x;
  }
  return bracket.x;
}

/// How fast a leg sinks, as a polynomial.
template <class T>
VOLLEY_INLINE Polynomial<T, 5> sinking_in(const Leg<T>& leg, const Vec3<T>& up) {
  const Polynomial<T, 4> slope =
      derivative(leg.along([&](const Vec3<T>& v) { return -dot(v, up); }).polynomial());
  return {{slope.c[0], slope.c[1], slope.c[2], slope.c[3], slope.c[4], 0}};
}

/// How far a leg is beyond the plane at `distance` along `heading`, as a polynomial.
template <class T>
VOLLEY_INLINE Polynomial<T, 5> beyond_plane_in(const Leg<T>& leg, const Vec3<T>& heading,
                                               Lanes<T> distance) {
  Polynomial<T, 5> beyond =
      leg.along([&](const Vec3<T>& v) { return dot(v, heading); }).polynomial();
  beyond.c[0] = dot(leg.travel, heading) - distance;
  return beyond;
}

}  // namespace volley::VOLLEY_TARGET::throwing
