// What the references ask of a number type. Call these unqualified: a class type such as
// DoubleDouble brings overloads of its own.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace volley::scalar_ref {

using std::abs;
using std::atan2;
using std::clamp;
using std::cos;
using std::exp;
using std::expm1;
using std::ilogb;
using std::isfinite;
using std::isnan;
using std::ldexp;
using std::log;
using std::log1p;
using std::max;
using std::min;
using std::sin;
using std::sqrt;

template <class T>
inline constexpr T infinity = T(std::numeric_limits<double>::infinity());

template <class T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();

template <class T>
T square(const T& x) {
  return x * x;
}

template <class T>
bool is_finite_and_not_negative(const T& x) {
  return isfinite(x) && x >= T(0);
}

}  // namespace volley::scalar_ref
