// Between neighbouring roots of its derivative a polynomial is monotone, so each such piece holds
// at most one root, and the samples at its ends tell whether it does.
#pragma once

#include "math/polynomial.hpp"

namespace volley::VOLLEY_TARGET {

/// Whether a sample cannot be told from zero. Horner's rule is off by up to 4 eps of a quartic's
/// size, and the rest allows for a double root whose place is itself rounded.
template <class T>
VOLLEY_INLINE Mask<T> touches_zero(const Sample<T>& at) {
  return abs(at.value) <= at.size * (6 * epsilon<T>);
}

template <class T>
struct Piece {
  Mask<T> crosses;  // there is a root strictly inside, still to be found
  Mask<T> touches;  // `end` is a root
  Lanes<T> end;
};

/// A run of ends that touch zero is one root, which goes to the first piece that meets it.
template <class T>
VOLLEY_INLINE Piece<T> piece_between(const Sample<T>& left, const Sample<T>& right, bool is_first) {
  const Mask<T> at_left = touches_zero(left);
  const Mask<T> at_right = touches_zero(right);
  const Mask<T> new_at_right = at_right & !at_left;
  return {(times_sign(left.value, right.value) < 0) & !(at_left | at_right),
          is_first ? at_left | at_right : new_at_right, select(new_at_right, right.x, left.x)};
}

/// Ascending points, the ends of an interval among them, that cut it into monotone pieces. Points
/// may repeat, and need not all be turning points.
template <class T, int Pieces>
struct Cuts {
  Lanes<T> x[Pieces + 1];
};

/// A quartic's real roots, ascending. Any place may hold infinity instead, or repeat a root.
template <class T>
struct SparseRoots {
  Lanes<T> x[4];
};

/// Cuts [lower, upper] at the roots of a quadratic, or at its vertex if it has none. The products
/// of its coefficients must not underflow or overflow.
template <class T>
VOLLEY_INLINE Cuts<T, 3> cut_at_roots(const Polynomial<T, 2>& p, Lanes<T> lower, Lanes<T> upper) {
  const Lanes<T> discriminant = square(p.c[1]) - 4 * p.c[2] * p.c[0];
  const Lanes<T> like_signs = (p.c[1] + times_sign(sqrt(max(discriminant, 0)), p.c[1])) * -0.5;
  // What a zero coefficient makes infinite or NaN is clamped to an end.
  const Lanes<T> one = clamp(like_signs / p.c[2], lower, upper);
  const Lanes<T> other = select(discriminant > 0, clamp(p.c[0] / like_signs, lower, upper), one);
  return {{lower, min(one, other), max(one, other), upper}};
}

}  // namespace volley::VOLLEY_TARGET
