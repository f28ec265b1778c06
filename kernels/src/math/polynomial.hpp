// Polynomials with one row in each lane.
#pragma once

#include "lanes/exponent.hpp"

namespace volley::VOLLEY_TARGET {

template <class T, int Degree>
struct Polynomial {
  Lanes<T> c[Degree + 1];  // c[i] multiplies x^i; the leading ones may be 0
};

/// A polynomial at a point.
template <class T>
struct Sample {
  Lanes<T> x;
  Lanes<T> value;
  Lanes<T> size;  // the sum of the terms' magnitudes, which rounding errors are relative to
};

template <class T, int Degree>
VOLLEY_INLINE Sample<T> sample(const Polynomial<T, Degree>& p, Lanes<T> x) {
  Sample<T> at{x, p.c[Degree], abs(p.c[Degree])};
#pragma GCC unroll 4
  for (int i = Degree - 1; i >= 0; --i) {
    at.value = at.value * x + p.c[i];
    at.size = at.size * abs(x) + abs(p.c[i]);
  }
  return at;
}

/// The first three terms of p(x + step), as a polynomial in the step.
template <class T, int Degree>
VOLLEY_INLINE Polynomial<T, 2> parabola_at(Polynomial<T, Degree> p, Lanes<T> x) {
#pragma GCC unroll 3
  for (int term = 0; term <= 2; ++term) {
#pragma GCC unroll 5
    for (int i = Degree - 1; i >= term; --i) p.c[i] += p.c[i + 1] * x;
  }
  return {{p.c[0], p.c[1], p.c[2]}};
}

template <class T, int Degree>
VOLLEY_INLINE Polynomial<T, Degree - 1> derivative(const Polynomial<T, Degree>& p) {
  Polynomial<T, Degree - 1> slope;
#pragma GCC unroll 5
  for (int i = 1; i <= Degree; ++i) slope.c[i - 1] = p.c[i] * i;
  return slope;
}

template <class T, int Degree>
VOLLEY_INLINE Polynomial<T, Degree> operator*(const Polynomial<T, Degree>& p, Lanes<T> factor) {
  Polynomial<T, Degree> product;
#pragma GCC unroll 6
  for (int i = 0; i <= Degree; ++i) product.c[i] = p.c[i] * factor;
  return product;
}

/// A power of two above every root's magnitude, and so above every root of a derivative: twice the
/// largest |c[n - k] / c[n]|^(1/k) for the true degree n (Fujiwara), rounded up. No coefficient may
/// be denormal, and the bound must fit in T.
template <class T, int Degree>
VOLLEY_INLINE Lanes<T> root_bound(Polynomial<T, Degree> p) {
  // Multiplying by x adds only the root 0.
  for (int shift = 0; shift < Degree && any(p.c[Degree] == 0); ++shift) {
    const Mask<T> lower_degree = p.c[Degree] == 0;
#pragma GCC unroll 4
    for (int i = Degree; i > 0; --i) p.c[i] = select(lower_degree, p.c[i - 1], p.c[i]);
    p.c[0] = select(lower_degree, 0, p.c[0]);
  }
  const Lanes<T> leading = exponent_of(p.c[Degree]);
  // A bound of at least 2^-8 keeps a lone term, whose roots are all 0, from underflowing there.
  Lanes<T> exponent = -10;
#pragma GCC unroll 4
  for (int k = 1; k <= Degree; ++k)
    exponent = max(exponent, (exponent_of(p.c[Degree - k]) + 1 - leading) * (T{1} / k));
  return power_of_two(nearest_whole(exponent + 1.5));
}

}  // namespace volley::VOLLEY_TARGET
