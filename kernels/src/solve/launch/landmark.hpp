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
  Vec3<T> gradient;  // of the travel in the direction that the goal measures, by the launch

  VOLLEY_INLINE Mask<T> is_found() const { return time < infinity<T>; }
};

/// The derivative along `axis` of what `m` is the derivative of.
template <class T>
VOLLEY_INLINE Vec3<T> gradient_along(const Vec3<T>& axis, const Matrix3<T>& m) {
  return {dot(axis, m.x), dot(axis, m.y), dot(axis, m.z)};
}

/// The upright plane through `over` that faces a throw.
template <class T>
struct Plane {
  Vec3<T> heading;
  Lanes<T> distance;

  /// The unit vector that points up from a path where it passes the plane. A change of the launch
  /// moves that point along the path until it is in the plane again, so only this direction counts.
  VOLLEY_INLINE Vec3<T> across(const Vec3<T>& velocity, const Vec3<T>& up) const {
    const Lanes<T> onward = max(dot(velocity, heading), 1e-3 * length(velocity));
    const Lanes<T> climb = dot(velocity, up);
    return (up * onward - heading * climb) * (1 / sqrt(square(onward) + square(climb)));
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
    const Bracket<T> next = narrow<Shape::may_turn>(rising, bracket);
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

/// How far a leg is beyond the plane, as a polynomial.
template <class T>
VOLLEY_INLINE Polynomial<T, 5> beyond_plane_in(const Leg<T>& leg, const Plane<T>& plane) {
  Polynomial<T, 5> beyond =
      leg.along([&](const Vec3<T>& v) { return dot(v, plane.heading); }).polynomial();
  beyond.c[0] = dot(leg.travel, plane.heading) - plane.distance;
  return beyond;
}

/// Whether a step that starts before the plane may pass it and turn back.
template <class T>
VOLLEY_INLINE Mask<T> may_return_through(const Plane<T>& plane, const Leg<T>& leg) {
  const auto onward = [&](const Vec3<T>& v) VOLLEY_INLINE_LAMBDA { return dot(v, plane.heading); };
  const Lanes<T> room = plane.distance - onward(leg.travel);
  const Lanes<T> rounding = 16 * epsilon<T> * (plane.distance + largest_magnitude(leg.travel));
  Mask<T> has_passed = Mask<T>::of(false);
  Mask<T> returns = has_passed;
  for (const Lanes<T>& point : leg.along(onward).control_points().at) {
    returns |= has_passed & (point < room);
    has_passed |= point > room + rounding;
  }
  return returns & (room > 0);
}

}  // namespace volley::VOLLEY_TARGET::throwing
