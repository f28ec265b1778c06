// For numbers that must be the same on every machine.
#pragma once

#include "scalar_ref/math/number.hpp"

namespace volley::scalar_ref {

/// The flight model's functions, from + - * / and sqrt alone.
struct SeriesFunctions {
  static double exponential(double x) {
    if (!(std::abs(x) < 700)) return x > 0 ? infinity<double> : 0;
    const int doublings = static_cast<int>(x / 0.6931471805599453);
    const double rest = x - doublings * 0.6931471805599453;
    double sum = 1;
    for (int n = 18; n > 0; --n) sum = 1 + sum * rest / n;
    return std::ldexp(sum, doublings);
  }
  static double log_of_one_plus(double x) {
    if (!(x > -1)) return -infinity<double>;
    double multiple = 2;
    for (; std::abs(x) > 0.125 && multiple < 0x1p20; multiple *= 2) x /= 1 + std::sqrt(1 + x);
    const double ratio = x / (2 + x);
    double sum = 0;
    for (int n = 15; n > 0; n -= 2) sum = 1.0 / n + sum * ratio * ratio;
    return multiple * ratio * sum;
  }
};

}  // namespace volley::scalar_ref
