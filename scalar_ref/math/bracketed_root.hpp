// Newton's method, kept inside a bracket by bisection.
#pragma once

#include <type_traits>

#include "scalar_ref/math/number.hpp"

namespace volley::scalar_ref {

/// The limits of T's exponent range. Wider types have double's.
template <class T>
using ExponentLimits =
    std::numeric_limits<std::conditional_t<std::is_same_v<T, float>, float, double>>;

template <class T>
int sign_of(const T& x) {
  return static_cast<int>(x > T(0)) - static_cast<int>(x < T(0));
}

/// A function at one point.
template <class T>
struct Probe {
  int sign{};       // 0 if the value is lost in rounding
  T newton_step{};  // value / slope
};

template <class T>
Probe<T> probe_of(const T& value, const T& slope, const T& rounding) {
  return {abs(value) <= rounding ? 0 : sign_of(value), value / slope};
}

/// Halves the orders of magnitude between the ends, or the distance once they are close.
template <class T>
T bisect(const T& low, const T& high) {
  if (low < T(0)) return high > T(0) ? T(0) : -bisect(abs(high), abs(low));
  const T floor = max(low, T(ExponentLimits<T>::denorm_min()));
  return high / T(4) > floor ? sqrt(floor) * sqrt(high) : low + (high - low) / T(2);
}

/// A zero of a function that has `sign_at_low` at `low` and not at `high`.
template <class T, class Function>
T bracketed_root(T low, T high, int sign_at_low, const Function& probe_at) {
  // Enough for bisection alone to find every bit of the widest type, three times over.
  constexpr int step_limit = 400;
  T x = clamp(low / T(2) + high / T(2), low, high);
  T last_step = infinity<T>;
  for (int steps = 0; steps < step_limit; ++steps) {
    const Probe<T> probe = probe_at(x);
    const T step = abs(probe.newton_step);
    if (probe.sign == 0 || step <= epsilon<T> / T(2) * abs(x)) break;
    (probe.sign == sign_at_low ? low : high) = x;
    T next = x - probe.newton_step;
    // Far from a root Newton's steps shrink by a half at best, which is slower than bisection.
    const bool converging = next > low && next < high && step < T(0.4) * last_step;
    if (!converging) next = bisect(low, high);
    if (!(next > low && next < high)) break;
    last_step = converging ? step : abs(next - x);
    x = next;
  }
  return x;
}

}  // namespace volley::scalar_ref
