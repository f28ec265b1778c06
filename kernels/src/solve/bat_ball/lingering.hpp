// Steps for a ball that lingers by the bat, from conditions that are polynomials in time.
//
// The ball is clear while |w - s d|^2 - (radius + s taper)^2 > 0 for all s in [0, 1]. Two
// conditions each make sure of that, and a ball near the surface meets one of them to all orders.
#pragma once

#include "solve/bat_ball/gap.hpp"
#include "solve/impact/polynomial_bounds.hpp"

namespace volley::VOLLEY_TARGET {

/// A pose over the time ahead.
template <class T, int Degree>
struct PoseAhead {
  Curve<T, Degree> ball;  // w
  Curve<T, 1> axis;       // d
  Lanes<T> horizon;
};

/// By an end: that quadratic in s has three positive Bernstein coefficients.
template <class T, int Degree>
VOLLEY_NOINLINE Lanes<T> time_clear_of_ends(const PoseAhead<T, Degree>& pose, Lanes<T> radius,
                                            Lanes<T> taper) {
  Curve<T, Degree> from_tip = pose.ball;
  for (int i = 0; i < 3; ++i) {
    for (int power = 0; power <= 1; ++power)
      from_tip.axes[i].c[power] -= pose.axis.axes[i].c[power];
  }
  const Curve<T, Degree>* const offsets[] = {&pose.ball, &from_tip};
  const Lanes<T> radii[] = {radius, radius + taper};
  Lanes<T> time = pose.horizon;
  for (int index = 0; index < 3; ++index) {
    const int a = index / 2;
    const int b = (index + 1) / 2;
    Polynomial<T, 2 * Degree> coefficient{{-(radii[a] * radii[b])}};
    for (int i = 0; i < 3; ++i)
      add_at_most<T>(coefficient, 1, offsets[a]->axes[i], offsets[b]->axes[i], pose.horizon);
    time = min(time_positive(coefficient, pose.horizon), time);
  }
  return time;
}

/// By the side: the ball is outside the cone, |w x d|^2 (d^2 - taper^2) > (radius d^2 + taper
/// w.d)^2. That is d^2 times the cone quartic, in a form that a steep taper does not spoil.
template <class T, int Degree>
VOLLEY_NOINLINE Lanes<T> time_clear_of_cone(const PoseAhead<T, Degree>& pose, Lanes<T> radius,
                                            Lanes<T> taper) {
  const auto& w = pose.ball.axes;
  const auto& d = pose.axis.axes;
  Polynomial<T, 2> axis_squared{};
  for (int i = 0; i < 3; ++i) add_product<T>(axis_squared, 1, d[i], d[i]);
  // The terms shrink with the fourth power of the bat's length, and their rounding does not.
  const Lanes<T> horizon = time_positive(
      Polynomial<T, 2>{{0.5 * axis_squared.c[0], axis_squared.c[1], axis_squared.c[2]}},
      pose.horizon);

  Polynomial<T, 2 * Degree + 2> area_squared{};
  Polynomial<T, Degree + 1> girth{
      {radius * axis_squared.c[0], radius * axis_squared.c[1], radius * axis_squared.c[2]}};
  for (int i = 0; i < 3; ++i) {
    Polynomial<T, Degree + 1> area{};
    add_product<T>(area, 1, w[(i + 1) % 3], d[(i + 2) % 3]);
    add_product<T>(area, -1, w[(i + 2) % 3], d[(i + 1) % 3]);
    add_at_most<T>(area_squared, 1, area, area, horizon);
    add_product(girth, taper, w[i], d[i]);
  }
  Polynomial<T, 2> slant_squared = axis_squared;
  slant_squared.c[0] -= square(taper);

  Polynomial<T, 2 * Degree + 4> outside{};
  add_at_most<T>(outside, 1, area_squared, slant_squared, horizon);
  add_at_most<T>(outside, -1, girth, girth, horizon);
  return time_positive(outside, horizon);
}

/// A time for which the ball stays clear of the bat.
template <class T, int Degree>
VOLLEY_INLINE Lanes<T> time_clear(const PoseAhead<T, Degree>& pose, Lanes<T> radius,
                                  Lanes<T> taper) {
  return max(time_clear_of_ends(pose, radius, taper), time_clear_of_cone(pose, radius, taper));
}

}  // namespace volley::VOLLEY_TARGET
