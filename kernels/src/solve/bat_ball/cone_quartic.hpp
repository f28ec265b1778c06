// The cone quartic: a quick lower bound on the time of contact in a linear swing.
//
// The bat lies inside the endless cone that continues its side, and the ball is outside that while
//
//   Q = |w x d|^2 - |radius d + taper w|^2 > 0,
//
// a quartic in time. Its first root is usually the contact, but the coefficients only bracket: the
// gap itself has the last word.
#pragma once

#include "math/quadratic.hpp"
#include "solve/bat_ball/frame.hpp"

namespace volley::VOLLEY_TARGET {

/// Q in x = 2 when - 1. Centring the frame keeps the coefficients, and so their rounding, small.
template <class T>
struct ConeQuartic {
  Lanes<T> c0, c1, c2, c3, c4;
};

/// Where this is positive the ball is no deeper than the tolerance. For a row whose cone is poorly
/// defined, it is positive nowhere.
template <class T>
VOLLEY_INLINE ConeQuartic<T> cone_quartic(const Frame<T>& frame) {
  // All lengths are doubled here, which saves halving the sums.
  const Vec3<T> ball = frame.ball_from + frame.ball_to;
  const Vec3<T> ball_rate = frame.ball_to - frame.ball_from;
  const Vec3<T> axis = frame.axis_from + frame.axis_to;
  const Vec3<T> axis_rate = frame.axis_to - frame.axis_from;
  const Lanes<T> radius = 2 * frame.shape.radius;
  const Lanes<T> taper = 2 * frame.shape.taper;

  const Vec3<T> area0 = cross(ball, axis);
  const Vec3<T> area1 = cross(ball, axis_rate) + cross(ball_rate, axis);
  const Vec3<T> area2 = cross(ball_rate, axis_rate);
  const Lanes<T> area00 = length_squared(area0);
  const Lanes<T> area11 = length_squared(area1);
  const Lanes<T> area22 = length_squared(area2);

  const Lanes<T> axis00 = length_squared(axis);
  const Lanes<T> axis01 = 2 * dot(axis, axis_rate);
  const Lanes<T> axis11 = length_squared(axis_rate);
  const Lanes<T> radius_squared = square(radius);
  Lanes<T> girth00 = radius_squared * axis00;
  Lanes<T> girth01 = radius_squared * axis01;
  Lanes<T> girth11 = radius_squared * axis11;
  const Mask<T> tapered = abs(taper) > 0;
  if (any(tapered)) {
    const Vec3<T> girth0 = axis * radius + ball * taper;
    const Vec3<T> girth1 = axis_rate * radius + ball_rate * taper;
    girth00 = select(tapered, length_squared(girth0), girth00);
    girth01 = select(tapered, 2 * dot(girth0, girth1), girth01);
    girth11 = select(tapered, length_squared(girth1), girth11);
  }

  // Q is about 2 radius gap slant^2. Rounding the vectors moves the gap by a few eps S, so long as
  // the slant is never much shorter than the bat, and Q is too large to underflow when squared.
  const Lanes<T> least_slant_squared = axis00 - abs(axis01) - square(taper);
  const Mask<T> well_defined = 4 * least_slant_squared > axis00 + axis11 + 0x1p-16;
  // Rounding the sums below and the steps towards the root is worse for a thin bat; 12 eps is twice
  // the most seen. A gap of 24 eps S absorbs what it can, and the cone is widened by the rest.
  const Lanes<T> rounding = 12 * (area00 + area11 + area22 + girth00 + girth11);
  const Lanes<T> absorbed =
      (2 * 2 * 24) * frame.shape.scale * (radius + min(taper, 0)) * least_slant_squared;
  const Lanes<T> margin =
      select(well_defined, epsilon<T> * max(rounding - absorbed, 0), infinity<T>);
  return {area00 - girth00 - margin, 2 * dot(area0, area1) - girth01,
          area11 + 2 * dot(area0, area2) - girth11, 2 * dot(area1, area2), area22};
}

/// Whether a parabola that lies below Q is positive for the whole frame.
template <class T>
VOLLEY_INLINE Mask<T> stays_outside(const ConeQuartic<T>& q) {
  const Lanes<T> curvature = q.c2 - abs(q.c3);
  const Lanes<T> slope = abs(q.c1);
  return (q.c0 + curvature > slope) &
         ((slope >= 2 * curvature) | (square(slope) < 4 * q.c0 * curvature));
}

/// Advances x to the first root of a parabola that touches Q from below, or to the frame's end.
template <class T>
VOLLEY_INLINE Lanes<T> approach_cone(const ConeQuartic<T>& q, Lanes<T> x) {
  // Taylor's coefficients at x, by repeated synthetic division. The fourth is c4 >= 0.
  const Lanes<T> shift = q.c4 * x;
  const Lanes<T> a3 = q.c3 + shift;
  const Lanes<T> a2 = q.c2 + a3 * x;
  const Lanes<T> a1 = q.c1 + a2 * x;
  const Lanes<T> b3 = a3 + shift;
  const Lanes<T> b2 = a2 + b3 * x;
  const Lanes<T> value = q.c0 + a1 * x;
  const Lanes<T> slope = a1 + b2 * x;
  const Lanes<T> second = b2 + (b3 + shift) * x;
  const Lanes<T> third = b3 + 2 * shift;
  const Lanes<T> remaining = 1 - x;
  const Lanes<T> step =
      time_positive(value, 0.5 * slope, second + min(third, 0) * remaining, Lanes<T>(2));
  return min(x + step, 1);
}

}  // namespace volley::VOLLEY_TARGET
