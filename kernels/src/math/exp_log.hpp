// exp and log from + - * / alone, so that their bits are the same on every CPU.
#pragma once

#include "lanes/exponent.hpp"
#include "math/wide.hpp"

namespace volley::VOLLEY_TARGET {

inline constexpr double ln2 = 0.6931471805599453094;
// ln 2 in two parts. The first is short enough that its product with any exponent is exact.
template <class T>
inline constexpr T ln2_high = by_precision<T>(0x1.62e4p-1, 0x1.62e42feep-1);
template <class T>
inline constexpr T ln2_low = by_precision<T>(1.4286068203094172e-6, 1.9082149292705877e-10);

/// The first `Terms`  coefficients of a power series.
template <class T, int Terms>
struct PowerSeries {
  T coefficients[Terms]{};

  template <class Rule>
  constexpr explicit PowerSeries(Rule coefficient_of) {
    for (int power = 0; power < Terms; ++power)
      coefficients[power] = static_cast<T>(coefficient_of(power));
  }

  /// Terms are joined in pairs, then pairs of pairs (Estrin), which keeps the wait short.
  template <int First = 0, int Count = Terms>
  VOLLEY_INLINE Lanes<T> at(Lanes<T> x) const {
    if constexpr (Count == 1) {
      return coefficients[First];
    } else {
      constexpr int half = Count > 8 ? 8 : Count > 4 ? 4 : Count > 2 ? 2 : 1;
      Lanes<T> power = x;
#pragma GCC unroll 4
      for (int reached = 1; reached < half; reached *= 2) power = square(power);
      return at<First, half>(x) + at<First + half, Count - half>(x) * power;
    }
  }
};

/// (e^x - 1 - x) / x^2. For |x| <= ln 2 / 2, the first term left out is below eps of the sum.
template <class T>
inline constexpr PowerSeries<T, sizeof(T) == sizeof(float) ? 6 : 12> exp_series([](int power) {
  double factorial = 1;
  for (int factor = 2; factor <= power + 2; ++factor) factorial *= factor;
  return 1 / factorial;
});

/// (atanh s - s) / s^3, in powers of s^2. For |s| <= 3 - sqrt 8, it gives atanh to eps / 50.
template <class T>
inline constexpr PowerSeries<T, sizeof(T) == sizeof(float) ? 4 : 10> atanh_series([](int power) {
  return 1.0 / (2 * power + 3);
});

/// e^x = scale (1 + rest + rest^2 series). From these parts a caller can form e^x - 1 and
/// e^x - 1 - x without cancellation.
template <class T>
struct ExpParts {
  Lanes<T> scale;  // a power of two; 0 or infinity if e^x leaves the normal numbers
  Lanes<T> rest;   // at most ln 2 / 2 in size, and x itself where `scale` is 1
  Lanes<T> series;
};

/// `low` is a correction to x, far below 1.
template <class T, class... Low>
VOLLEY_INLINE ExpParts<T> exp_parts(Lanes<T> x, Low... low) {
  x = clamp(x, -exponent_bias<T> * ln2, (exponent_bias<T> + 1) * ln2);
  const Lanes<T> doublings = nearest_whole(x * (1 / ln2));
  const Lanes<T> rest = (((x - doublings * ln2_high<T>)-doublings * ln2_low<T>)+... + low);
  return {power_of_two(doublings), rest, exp_series<T>.at(rest)};
}

/// ln(1 + x) to a small fraction of eps, for eps / 2 <= 1 + x <= 1 / eps.
template <class T>
VOLLEY_INLINE Wide<T> log_one_plus(const Wide<T>& x) {
  // 1 + x = 2^doublings (1 + f), and ln(1 + f) = 2 atanh s for s = f / (2 + f).
  constexpr double root_two = 1.4142135623730951;
  const Lanes<T> doublings = exponent_of((1 + x.high) * root_two);
  const Lanes<T> scale = power_of_two(-doublings);
  Wide<T> f = wide_sum(scale - 1, x.high * scale);
  f = wide_sum(f.high, f.low + x.low * scale);

  const Lanes<T> per_divisor = 1 / (2 + f.high);
  const Lanes<T> s = f.high * per_divisor;
  const Wide<T> s_f = wide_product(s, f.high);
  const Lanes<T> s_low = ((f.high - 2 * s) - s_f.high - s_f.low + f.low * (1 - s)) * per_divisor;

  const Lanes<T> s_squared = square(s);
  const Lanes<T> tail = s_low + s_squared * (s_low + s * atanh_series<T>.at(s_squared));
  const Wide<T> head = wide_sum(doublings * ln2_high<T>, 2 * s);
  return wide_sum(head.high, head.low + (2 * tail + doublings * ln2_low<T>));
}

}  // namespace volley::VOLLEY_TARGET
