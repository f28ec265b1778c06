// Steps for a ball that lingers by the paddle, from conditions that are polynomials in time.
//
// Each stage of the distance in shape.hpp is an excess or 0. Taking 0 never overstates it, and the
// excess is right while it stays positive. So a step picks one for each stage, and lasts while
// those picked stay positive and the distance that they give exceeds the ball's radius.
#pragma once

#include "solve/impact/spiral.hpp"
#include "solve/paddle_ball/shape.hpp"

namespace volley::VOLLEY_TARGET {

/// Turns a coordinate into its excess over `half_size`, or into 0 if that is now under `slight`.
/// Returns how long the excess stays positive.
template <class T, int Degree>
VOLLEY_INLINE Lanes<T> take_excess(Polynomial<T, Degree>& coordinate, Lanes<T> half_size,
                                   Lanes<T> slight, Lanes<T> horizon) {
  const Lanes<T> excess = abs(coordinate.c[0]) - half_size;
  const Mask<T> counts = excess > slight;
  coordinate = coordinate * select(counts, times_sign(Lanes<T>(1), coordinate.c[0]), 0);
  coordinate.c[0] = select(counts, excess, 0);
  return select(counts, time_positive(coordinate, horizon), horizon);
}

/// A time for which `ball` stays further than `radius` from the shape. An excess under `slight`
/// counts as 0, so that a ball on the border of two features is not held back by it.
template <class T, int Degree>
VOLLEY_INLINE Lanes<T> time_clear_of_paddle(Curve<T, Degree>& ball, const PaddleShape<T>& shape,
                                            Lanes<T> radius, Lanes<T> slight, Lanes<T> horizon) {
  const Lanes<T> core[] = {shape.core.x, shape.core.y, shape.core.z};
  for (int i = 0; i < 3; ++i) horizon = take_excess(ball.axes[i], core[i], slight, horizon);
  const auto& [x, y, z] = ball.axes;

  // Over the face: Z^2 - radius^2 > 0.
  Polynomial<T, 2 * Degree> face{{-square(radius)}};
  add_at_most<T>(face, 1, z, z, horizon);
  const Mask<T> by_rim = square(x.c[0]) + square(y.c[0]) > square(shape.corner + slight);

  // By the rim the ball must be outside a torus. With G = X^2 + Y^2 - corner^2 + face, that is
  // G^2 + 4 corner^2 face > 0, while G > 0.
  Polynomial<T, 2 * Degree> g = face;
  g.c[0] -= square(shape.corner);
  add_at_most<T>(g, 1, x, x, horizon);
  add_at_most<T>(g, 1, y, y, horizon);
  const Lanes<T> g_time = time_positive(g, horizon);
  Polynomial<T, 4 * Degree> torus{};
  add_at_most<T>(torus, 1, g, g, g_time);
  for (int i = 0; i <= 2 * Degree; ++i) torus.c[i] += 4 * square(shape.corner) * face.c[i];
  const Lanes<T> rim_time = select(shape.corner > 0, time_positive(torus, g_time), g_time);

  return max(select(by_rim, rim_time, 0), time_positive(face, horizon));
}

}  // namespace volley::VOLLEY_TARGET
