// How long a condition that is a polynomial in the time ahead is sure to hold.
//
// A separating plane follows the gap to second order and bounds the rest by the motion's size. By a
// ball that hovers, the gap is tiny and that bound is not, so steps shrink to the gap's cube root.
// These polynomials keep every order, and what cancels in the gap cancels in their coefficients.
#pragma once

#include "math/full_precision.hpp"
#include "math/polynomial.hpp"
#include "math/quadratic.hpp"
#include "math/unit.hpp"

namespace volley::VOLLEY_TARGET {

/// A point's coordinates as polynomials in the time ahead.
template <class T, int Degree>
struct Curve {
  Polynomial<T, Degree> axes[3];

  VOLLEY_INLINE void set(int power, const Vec3<T>& coefficient) {
    axes[0].c[power] = coefficient.x;
    axes[1].c[power] = coefficient.y;
    axes[2].c[power] = coefficient.z;
  }
};

template <class T>
VOLLEY_INLINE Curve<T, 1> straight_line(const Vec3<T>& start, const Vec3<T>& rate) {
  return {{{{start.x, rate.x}}, {{start.y, rate.y}}, {{start.z, rate.z}}}};
}

/// Adds `factor` a b to `sum`.
template <class T, int Degree, int A, int B>
VOLLEY_INLINE void add_product(Polynomial<T, Degree>& sum, Lanes<T> factor,
                               const Polynomial<T, A>& a, const Polynomial<T, B>& b) {
  static_assert(A + B <= Degree && A >= B);
#pragma GCC unroll 9
  for (int j = 0; j <= B; ++j) {
    const Lanes<T> weight = factor * b.c[j];
#pragma GCC unroll 17
    for (int i = 0; i <= A; ++i) sum.c[i + j] += a.c[i] * weight;
  }
}

/// A bound on |p(h) - p(0)| / h, for h up to `horizon`.
template <class T, int Degree>
VOLLEY_INLINE Lanes<T> greatest_rate(const Polynomial<T, Degree>& p, Lanes<T> horizon) {
  Lanes<T> rate = abs(p.c[Degree]);
  for (int i = Degree - 1; i >= 1; --i) rate = rate * horizon + abs(p.c[i]);
  return rate;
}

/// The same, less what rounding can add up to `horizon`. Rounding of the constant term is left to
/// the touching gap; the rest would otherwise let a fast ball through a thin shape.
template <class T, int Degree, int A, int B>
VOLLEY_NOINLINE void add_at_most(Polynomial<T, Degree>& sum, Lanes<T> factor,
                                 const Polynomial<T, A>& a, const Polynomial<T, B>& b,
                                 Lanes<T> horizon) {
  add_product(sum, factor, a, b);
  sum.c[2] -=
      16 * epsilon<T> * abs(factor) * (greatest_rate(a, horizon) * greatest_rate(b, horizon));
}

/// The first root of a parabola that stays below c[0] + c[1] h + ... up to `horizon`.
template <class T>
VOLLEY_INLINE Lanes<T> time_above_parabola(const Lanes<T>* c, int degree, Lanes<T> horizon) {
  Lanes<T> curvature = c[degree];
  for (int i = degree - 1; i >= 2; --i) curvature = c[i] + horizon * min(curvature, 0);
  const Lanes<T> scale = safe_scale(largest_magnitude(Vec3<T>{c[0], c[1], curvature}));
  const Lanes<T> value = select(has_full_precision(c[0]), c[0] * scale, 0);
  return time_positive(value, 0.5 * scale * c[1], curvature * scale, horizon);
}

/// A nearer horizon gives a tighter parabola, so this bisects the horizon's logarithm.
template <class T>
VOLLEY_NOINLINE Lanes<T> time_positive(const Lanes<T>* c, int degree, Lanes<T> horizon) {
  Lanes<T> proven = time_above_parabola(c, degree, horizon);
  const Lanes<T> first = proven;
  const Mask<T> improvable = (proven > 0) & (proven < horizon);
  if (degree == 2 || !any(improvable)) return proven;
  for (int trial = 0; trial < 2; ++trial) {
    const Lanes<T> nearer = sqrt(proven * horizon);
    const Lanes<T> time = time_above_parabola(c, degree, nearer);
    proven = max(time, proven);
    horizon = select(time < nearer, nearer, horizon);
  }
  return select(improvable, proven, first);
}

/// A time, at most `horizon`, for which `p` stays positive.
template <class T, int Degree>
VOLLEY_INLINE Lanes<T> time_positive(const Polynomial<T, Degree>& p, Lanes<T> horizon) {
  static_assert(Degree >= 2);
  return time_positive(p.c, Degree, horizon);
}

}  // namespace volley::VOLLEY_TARGET
