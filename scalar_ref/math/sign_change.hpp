#pragma once

#include "scalar_ref/math/number.hpp"

namespace volley::scalar_ref {

/// A point within rounding of where `f` changes sign in [low, high], a part of [0, 1]. This is
/// false position (the Illinois variant), with a bisection whenever three steps gain too little.
template <class T, class Function>
T sign_change(const Function& f, T low, T high) {
  T f_low = f(low);
  T f_high = f(high);
  const bool starts_positive = f_low > T(0);
  const T least_step = epsilon<T> / T(2);
  T earlier_width = high - low;
  int last_moved = 0;
  for (int step = 1; high - low > epsilon<T>; ++step) {
    T share = f_low / (f_low - f_high);
    if (step % 4 == 0) {
      if (high - low > earlier_width / T(2)) share = T(0.5);
      earlier_width = high - low;
    }
    if (isnan(share)) share = T(0.5);
    const T trial = min(max(low + (high - low) * share, low + least_step), high - least_step);
    const T value = f(trial);
    if (value == T(0)) return trial;
    const int moved = (value > T(0)) == starts_positive ? -1 : 1;
    (moved < 0 ? low : high) = trial;
    (moved < 0 ? f_low : f_high) = value;
    if (moved == last_moved) (moved < 0 ? f_high : f_low) /= T(2);
    last_moved = moved;
  }
  return high;
}

}  // namespace volley::scalar_ref
