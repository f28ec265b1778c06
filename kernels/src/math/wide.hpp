// Sums and products together with what their rounding lost.
#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

/// The number high + low, where `low` is far the smaller.
template <class T>
struct Wide {
  Lanes<T> high;
  Lanes<T> low;

  friend VOLLEY_INLINE Wide operator-(const Wide& x) { return {-x.high, -x.low}; }
};

template <class T>
VOLLEY_INLINE Wide<T> wide_sum(Lanes<T> a, Lanes<T> b) {
  const Lanes<T> sum = a + b;
  const Lanes<T> b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// Cuts the digits in two, so that products of the parts need no rounding.
template <class T>
VOLLEY_INLINE Wide<T> halves_of(Lanes<T> x) {
  constexpr unsigned low_digits = (std::numeric_limits<T>::digits + 1) / 2;
  const Lanes<T> high = bit_and(x, native::reinterpret<T>(~native::Unsigned<T>{0} << low_digits));
  return {high, x - high};
}

/// Good to eps^2, unless that underflows.
template <class T>
VOLLEY_INLINE Wide<T> wide_product(Lanes<T> a, Lanes<T> b) {
  const Lanes<T> product = a * b;
  const Wide<T> x = halves_of(a);
  const Wide<T> y = halves_of(b);
  return {product, (x.high * y.high - product) + x.high * y.low + x.low * y.high + x.low * y.low};
}

template <class T>
VOLLEY_INLINE Wide<T> wide_quotient(const Wide<T>& a, Lanes<T> b) {
  const Lanes<T> quotient = a.high / b;
  const Wide<T> back = wide_product(quotient, b);
  return {quotient, ((a.high - back.high) - back.low + a.low) / b};
}

}  // namespace volley::VOLLEY_TARGET
