// Closes in on the one root of a piece, by stepping to the root of the local parabola (Cauchy's
// method). That triples the correct digits with each step, and unlike Newton's method it can start
// on a turning point and is not slowed by a second root close by.
#pragma once

#include "math/full_precision.hpp"
#include "math/polynomial.hpp"

namespace volley::VOLLEY_TARGET {

/// low <= x <= high. Once x is the root, all three are equal.
template <class T>
struct Bracket {
  Lanes<T> low;
  Lanes<T> x;
  Lanes<T> high;

  VOLLEY_INLINE Mask<T> is_closed() const { return low == high; }
};

/// For a piece whose ends differ in sign.
template <class T, int Degree>
VOLLEY_INLINE Bracket<T> open_bracket(const Polynomial<T, Degree>& p, const Sample<T>& left,
                                      const Sample<T>& right) {
  // Errors are relative, so a root at 0 must be met exactly.
  const Mask<T> at_origin = (p.c[0] == 0) & (left.x < 0) & (right.x > 0);
  const Lanes<T> nearer_end = select(abs(left.value) < abs(right.value), left.x, right.x);
  return {left.x, select(at_origin, 0, nearer_end), right.x};
}

/// A piece that turns can come back towards 0, at a root just outside the bracket.
enum class Shape { monotone, may_turn };

/// One step, for a polynomial that rises through the bracket. A closed bracket stays as it is.
template <Shape Piece = Shape::monotone, class T, int Degree>
VOLLEY_INLINE Bracket<T> narrow(const Polynomial<T, Degree>& rising, const Bracket<T>& bracket) {
  // The parabola leaves out at most 4 (step / x)^3 of the size, so this step leaves eps / 4.
  constexpr T last_step = by_precision<T>(0x1p-9, 0x1p-19);

  const Polynomial<T, 2> local = parabola_at(rising, bracket.x);
  const Mask<T> below = local.c[0] < 0;
  const Lanes<T> low = select(below, bracket.x, bracket.low);
  const Lanes<T> high = select(below, bracket.high, bracket.x);

  // If the parabola has no root, this is twice Newton's step.
  const Lanes<T> half_slope = max(local.c[1], 0) * 0.5;
  const Lanes<T> discriminant = square(half_slope) - local.c[0] * local.c[2];
  const Lanes<T> step = local.c[0] / (half_slope + sqrt(max(discriminant, 0)));
  const Lanes<T> next = bracket.x - step;

  const Mask<T> inside = (low <= next) & (next <= high);
  Mask<T> arrived =
      inside & (abs(step) <= abs(bracket.x) * last_step) & has_full_precision(discriminant);
  if constexpr (Piece == Shape::may_turn) arrived &= half_slope > 0;
  return {select(arrived, next, low), select(inside, next, (low + high) * 0.5),
          select(arrived, next, high)};
}

}  // namespace volley::VOLLEY_TARGET
