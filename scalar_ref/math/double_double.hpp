// About 104 bits as the unevaluated sum of two doubles (Dekker 1971; Hida, Li and Bailey 2001).
// The exponent range is double's, and the extra bits fade below 1e-290. Infinities and NaN behave
// as in double. Needs IEEE arithmetic as written: no -ffast-math.
#pragma once

#include <compare>
#include <type_traits>

#include "scalar_ref/math/number.hpp"

namespace volley::scalar_ref {

class DoubleDouble {
 public:
  constexpr DoubleDouble() = default;
  constexpr DoubleDouble(double value) : high_(value) {}
  /// `low` is at most half a unit in the last place of `high`.
  constexpr DoubleDouble(double high, double low) : high_(high), low_(low) {}

  explicit constexpr operator double() const { return high_; }
  explicit constexpr operator float() const { return static_cast<float>(high_); }

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison
  friend constexpr auto operator<=>(const DoubleDouble&, const DoubleDouble&) = default;

  friend DoubleDouble operator-(DoubleDouble a) { return {-a.high_, -a.low_}; }
  friend DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = exact_sum(a.high_, b.high_);
    if (!std::isfinite(highs.high_)) return highs.high_;
    const DoubleDouble lows = exact_sum(a.low_, b.low_);
    const DoubleDouble partial = ordered_sum(highs.high_, highs.low_ + lows.high_);
    return ordered_sum(partial.high_, partial.low_ + lows.low_);
  }
  friend DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }
  friend DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const double high = a.high_ * b.high_;
    const double low = product_error(a.high_, b.high_) + (a.high_ * b.low_ + a.low_ * b.high_);
    return std::isfinite(low) ? ordered_sum(high, low) : DoubleDouble(high);
  }
  friend DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double high = a.high_ / b.high_;
    const double low = (a - b * high).high_ / b.high_;
    return std::isfinite(low) ? ordered_sum(high, low) : DoubleDouble(high);
  }
  DoubleDouble& operator+=(DoubleDouble other) { return *this = *this + other; }
  DoubleDouble& operator-=(DoubleDouble other) { return *this = *this - other; }
  DoubleDouble& operator*=(DoubleDouble other) { return *this = *this * other; }
  DoubleDouble& operator/=(DoubleDouble other) { return *this = *this / other; }

  friend bool isfinite(DoubleDouble a) { return std::isfinite(a.high_); }
  friend bool isnan(DoubleDouble a) { return std::isnan(a.high_); }
  friend int ilogb(DoubleDouble a) { return std::ilogb(a.high_); }
  friend DoubleDouble abs(DoubleDouble a) { return std::signbit(a.high_) ? -a : a; }
  friend DoubleDouble ldexp(DoubleDouble a, int exponent) {
    const double high = std::ldexp(a.high_, exponent);
    return {high, std::isfinite(high) ? std::ldexp(a.low_, exponent) : 0};
  }
  friend DoubleDouble sqrt(DoubleDouble a) {
    const double root = std::sqrt(a.high_);
    const double low = (a.high_ - root * root - product_error(root, root) + a.low_) / (2 * root);
    return std::isfinite(low) ? ordered_sum(root, low) : DoubleDouble(root);
  }

  friend DoubleDouble expm1(DoubleDouble a) {
    return std::abs(a.high_) < 1 ? small_expm1(a) : exp(a) - 1;
  }
  friend DoubleDouble exp(DoubleDouble a) {
    if (!(std::abs(a.high_) < 709)) return std::exp(a.high_);
    const DoubleDouble ln2(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
    const double doublings = std::round(a.high_ / ln2.high_);
    return ldexp(small_expm1(a - ln2 * doublings) + 1, static_cast<int>(doublings));
  }
  // Each inverse is double's, then one Newton step.
  friend DoubleDouble log1p(DoubleDouble a) {
    if (!(std::abs(a.high_) < 0.5)) return log(a + 1);
    const double guess = std::log1p(a.high_);
    const DoubleDouble reached = small_expm1(guess);
    return guess + (a - reached) / (reached + 1);
  }
  friend DoubleDouble log(DoubleDouble a) {
    if (std::abs(a.high_ - 1) < 0.25) return log1p(a - 1);
    const double guess = std::log(a.high_);
    if (!(std::abs(guess) < 709)) return guess;
    const DoubleDouble excess = a * exp(DoubleDouble(-guess)) - 1;
    return guess + (excess - excess.high_ * excess.high_ / 2);
  }
  friend DoubleDouble atan2(DoubleDouble y, DoubleDouble x) {
    const DoubleDouble guess = std::atan2(y.high_, x.high_);
    const DoubleDouble sine = sin(guess);
    const DoubleDouble cosine = cos(guess);
    const DoubleDouble radius = x * cosine + y * sine;
    return radius > 0 ? guess + (y * cosine - x * sine) / radius : guess;
  }
  /// Taylor series, for angles up to a turn or so.
  friend DoubleDouble sin(DoubleDouble a) { return series(a, -a * a, 1, 2); }
  friend DoubleDouble cos(DoubleDouble a) { return series(1, -a * a, 0, 2); }

 private:
  static DoubleDouble exact_sum(double a, double b) {
    const double sum = a + b;
    const double b_part = sum - a;
    return {sum, (a - (sum - b_part)) + (b - b_part)};
  }
  static DoubleDouble ordered_sum(double larger, double smaller) {
    const double sum = larger + smaller;
    return {sum, smaller - (sum - larger)};
  }
  static double product_error(double a, double b) {
#ifdef FP_FAST_FMA
    return std::fma(a, b, -(a * b));
#else
    const auto upper_half = [](double x) {
      const double spread = x * (0x1p27 + 1);
      return spread - (spread - x);
    };
    const double a1 = upper_half(a);
    const double b1 = upper_half(b);
    const double a2 = a - a1;
    const double b2 = b - b1;
    return a1 * b1 - a * b + a1 * b2 + a2 * b1 + a2 * b2;
#endif
  }

  /// `term` of degree `degree`, and those after it: each is the last times `ratio`, over the next
  /// `stride` (1 or 2) factors of the factorial.
  static DoubleDouble series(DoubleDouble term, DoubleDouble ratio, int degree, int stride) {
    DoubleDouble sum = term;
    const double negligible = std::abs(term.high_) * 0x1p-108;
    while (std::abs(term.high_) > negligible && degree < 100) {
      degree += stride;
      term *= ratio / static_cast<double>(stride == 1 ? degree : degree * (degree - 1));
      sum += term;
    }
    return sum;
  }
  static DoubleDouble small_expm1(DoubleDouble a) {
    int halvings = 0;
    for (; std::abs(a.high_) > 0x1p-8; ++halvings) a = {a.high_ / 2, a.low_ / 2};
    DoubleDouble result = series(a, a, 1, 1);
    for (; halvings > 0; --halvings) result *= result + 2;
    return result;
  }

  double high_{};
  double low_{};
};

template <>
inline constexpr DoubleDouble epsilon<DoubleDouble> = 0x1p-102;

/// The number type in which rows of float or double are judged.
template <class T>
using Wider = std::conditional_t<std::is_same_v<T, float>, double, DoubleDouble>;

}  // namespace volley::scalar_ref
