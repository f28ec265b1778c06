// A polynomial up to degree four that neither overflows nor underflows, whatever its finite
// coefficients and argument.
#pragma once

#include <array>

#include "scalar_ref/math/bracketed_root.hpp"

namespace volley::scalar_ref {

template <class T>
class Polynomial {
 public:
  /// p(x), p'(x)·`unit` and Σ|cᵢ|·|x|ⁱ, all times one unknown power of two.
  struct Value {
    T value{};
    T slope{};
    T magnitude{};
    T unit = T(1);

    Probe<T> probe(double rounding_eps) const {
      const Probe<T> scaled = probe_of(value, slope, T(rounding_eps) * epsilon<T> * magnitude);
      return {scaled.sign, scaled.newton_step * unit};
    }
  };

  /// The constant term comes first.
  explicit Polynomial(const std::array<T, 5>& coefficients) : fractions_(coefficients) {
    for (int i = 0; i < 5; ++i) {
      if (coefficients[i] != T(0)) degree_ = i;
      moderate_ = moderate_ && is_within(coefficients[i], square(square(moderate_argument)));
    }
    if (!moderate_) split_exponents();
  }

  int degree() const { return degree_; }

  Polynomial derivative() const {
    Polynomial result = *this;
    for (int i = 0; i < 4; ++i) {
      result.fractions_[i] = fractions_[i + 1] * T(i + 1);
      result.exponents_[i] = exponents_[i + 1];
    }
    result.fractions_[4] = T(0);
    result.degree_ = degree_ - 1;
    return result;
  }

  /// p(x) + `share`·Σ|cᵢ|·|x|ⁱ, for x of the given sign.
  Polynomial plus_magnitude(const T& share, int sign_of_x) const {
    Polynomial result = *this;
    for (int i = 0; i <= degree_; ++i) {
      result.fractions_[i] += share * abs(fractions_[i]) * T(i % 2 == 0 ? 1 : sign_of_x);
    }
    return result;
  }

  Value at(const T& x) const {
    if (x == T(0) || (moderate_ && is_within(x, moderate_argument))) return horner(fractions_, x);
    // Measure x in units of its own power of two, and the terms in units of the largest.
    const int shift = ilogb(x);
    int top = std::numeric_limits<int>::min();
    for (int i = 0; i <= degree_; ++i) {
      if (fractions_[i] != T(0)) top = max(top, ilogb(fractions_[i]) + exponents_[i] + i * shift);
    }
    std::array<T, 5> scaled{};
    for (int i = 0; i <= degree_; ++i) {
      scaled[i] = ldexp(fractions_[i], exponents_[i] + i * shift - top);
    }
    Value result = horner(scaled, ldexp(x, -shift));
    result.unit = ldexp(T(1), shift);
    return result;
  }

 private:
  /// Its eighth power, and the inverse of that, are well within range.
  static constexpr T moderate_argument = T(std::is_same_v<T, float> ? 0x1p12 : 0x1p100);

  static bool is_within(const T& x, const T& bound) {
    return x == T(0) || (abs(x) <= bound && abs(x) * bound >= T(1));
  }

  void split_exponents() {
    for (int i = 0; i <= degree_; ++i) {
      if (fractions_[i] == T(0)) continue;
      exponents_[i] = ilogb(fractions_[i]);
      fractions_[i] = ldexp(fractions_[i], -exponents_[i]);
    }
  }

  Value horner(const std::array<T, 5>& coefficients, const T& x) const {
    Value sum;
    for (int i = degree_; i >= 0; --i) {
      sum.slope = sum.slope * x + sum.value;
      sum.value = sum.value * x + coefficients[i];
      sum.magnitude = sum.magnitude * abs(x) + abs(coefficients[i]);
    }
    return sum;
  }

  std::array<T, 5> fractions_;  // coefficient i is fractions_[i]·2^exponents_[i]
  std::array<int, 5> exponents_{};
  int degree_{};
  bool moderate_ = true;  // then the exponents are 0
};

}  // namespace volley::scalar_ref
