// The roots of any quartic with finite coefficients, however far apart their sizes. Exponents are
// kept apart from fractions, so nothing overflows or underflows, and each piece is bisected.
#pragma once

#include "math/monotone.hpp"

namespace volley::VOLLEY_TARGET {

/// fraction * 2^exponent
template <class T>
struct Unbounded {
  Lanes<T> fraction;
  Lanes<T> exponent;
};

template <class T>
VOLLEY_INLINE Unbounded<T> unbounded(Lanes<T> x) {
  constexpr T exponent_of_zero = -16 * exponent_bias<T>;  // below that of any term of a quartic
  const Mask<T> denormal = abs(x) < smallest_normal<T>;
  const Lanes<T> normal = select(denormal, x * whole_number_unit<T>, x);
  const Lanes<T> exponent = exponent_of(normal) - select(denormal, fraction_bits<T>, 0);
  return {normal * normalising_scale(max(abs(normal), smallest_normal<T>)) * 0.5,
          select(x == 0, exponent_of_zero, exponent)};
}

template <class T>
struct WideQuartic {
  Unbounded<T> c[5];
};

template <class T>
VOLLEY_INLINE WideQuartic<T> derivative(const WideQuartic<T>& p) {
  WideQuartic<T> slope;
  for (int i = 1; i <= 4; ++i) slope.c[i - 1] = {p.c[i].fraction * i, p.c[i].exponent};
  slope.c[4] = unbounded(Lanes<T>(0));
  return slope;
}

/// The value and size are in units of the largest term.
template <class T>
VOLLEY_NOINLINE Sample<T> sample(const WideQuartic<T>& p, Lanes<T> x) {
  constexpr T negligible = -3 * fraction_bits<T>;
  const Unbounded<T> at = unbounded(x);
  Lanes<T> exponents[5];
  Lanes<T> top = -infinity<T>;
#pragma GCC unroll 5
  for (int i = 0; i <= 4; ++i) {
    exponents[i] = p.c[i].exponent + at.exponent * i;
    top = max(top, exponents[i]);
  }
  Polynomial<T, 4> scaled;
#pragma GCC unroll 5
  for (int i = 0; i <= 4; ++i)
    scaled.c[i] = p.c[i].fraction * power_of_two(max(exponents[i] - top, negligible));
  const Sample<T> result = sample(scaled, at.fraction);
  return {x, result.value, result.size};
}

/// Halves the count of numbers from `low` to `high`, or gives 0 if that lies between them.
template <class T>
VOLLEY_INLINE Lanes<T> median_number(Lanes<T> low, Lanes<T> high) {
  const auto sum = native::to_integers<T>(abs(low).raw) + native::to_integers<T>(abs(high).raw);
  const Lanes<T> magnitude = Lanes<T>::wrap(native::from_integers<T>(sum >> 1));
  return select(low < 0, select(high > 0, 0, -magnitude), magnitude);
}

/// A piece that changes sign, to be halved once for each bit of T.
template <class T>
struct Bisection {
  Sample<T> left;
  Sample<T> right;
  Lanes<T> rise;  // has the sign that the piece ends with

  VOLLEY_INLINE void halve(const WideQuartic<T>& p) {
    const Sample<T> middle = sample(p, median_number(left.x, right.x));
    const Mask<T> below = times_sign(middle.value, rise) < 0;
    const auto choose = [below](const Sample<T>& yes, const Sample<T>& no) {
      return Sample<T>{select(below, yes.x, no.x), select(below, yes.value, no.value),
                       select(below, yes.size, no.size)};
    };
    left = choose(middle, left);
    right = choose(right, middle);
  }

  /// The end nearer the root. But 0 always wins: a root there shows only at that very cut.
  VOLLEY_INLINE Lanes<T> root() const {
    const Mask<T> left_is_nearer = abs(left.value) * right.size < abs(right.value) * left.size;
    return select((left.x == 0) | (right.x == 0), 0, select(left_is_nearer, left.x, right.x));
  }
};

/// Needs finite coefficients, not all 0, and a finite interval that is not empty.
template <class T>
VOLLEY_NOINLINE SparseRoots<T> wide_roots(const Polynomial<T, 4>& quartic, Lanes<T> lower,
                                          Lanes<T> upper) {
  WideQuartic<T> of_degree[5];
  for (int i = 0; i <= 4; ++i) of_degree[4].c[i] = unbounded(quartic.c[i]);
  for (int degree = 4; degree > 1; --degree) of_degree[degree - 1] = derivative(of_degree[degree]);

  // Each derivative's roots replace the cuts, from the linear one up.
  Cuts<T, 4> cuts{{lower, upper, upper, upper, upper}};
  SparseRoots<T> roots;
  for (int degree = 1; degree <= 4; ++degree) {
    const WideQuartic<T>& p = of_degree[degree];
    Piece<T> pieces[4];
    Bisection<T> bisections[4];
    for (int i = 0; i < degree; ++i) {
      const Sample<T> left = sample(p, cuts.x[i]);
      const Sample<T> right = sample(p, cuts.x[i + 1]);
      pieces[i] = piece_between(left, right, i == 0);
      bisections[i] = {left, right, right.value};
    }
    // The pieces take turns, so that none waits for its own last step.
    for (std::size_t bit = 0; bit < 8 * sizeof(T); ++bit) {
      for (int i = 0; i < degree; ++i) {
        if (any(pieces[i].crosses)) bisections[i].halve(p);
      }
    }
    for (int i = 0; i < degree; ++i) {
      cuts.x[i + 1] = select(pieces[i].crosses, bisections[i].root(), pieces[i].end);
      roots.x[i] = select(pieces[i].crosses | pieces[i].touches, cuts.x[i + 1], infinity<T>);
    }
  }

  // A denormal has too few digits to be a root to within eps.
  const Mask<T> has_origin = (lower <= 0) & (upper >= 0);
  for (Lanes<T>& root : roots.x)
    root = select(has_origin & (abs(root) < smallest_normal<T>), 0, root);
  return roots;
}

}  // namespace volley::VOLLEY_TARGET
