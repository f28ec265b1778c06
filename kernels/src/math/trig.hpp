// Sine, cosine and their inverse within a quarter turn, from + - * / alone.
#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct Rotation {
  Lanes<T> cosine;
  Lanes<T> sine;
};

/// The sum of (-x^2)^k / (First + 2 k)!, for the terms up to Last!.
template <int First, int Last, class T>
VOLLEY_INLINE Lanes<T> alternating_series(Lanes<T> x_squared) {
  constexpr double coefficient = [] {
    double factorial = 1;
    for (int factor = 2; factor <= First; ++factor) factorial *= factor;
    return 1 / factorial;
  }();
  if constexpr (First + 2 > Last) {
    return coefficient;
  } else {
    return coefficient - x_squared * alternating_series<First + 2, Last>(x_squared);
  }
}

/// For |angle| <= pi / 2, where the first term left out is below eps / 2.
template <class T>
VOLLEY_INLINE Rotation<T> rotation_by(Lanes<T> angle) {
  constexpr int last = sizeof(T) == sizeof(float) ? 12 : 21;
  const Lanes<T> squared = square(angle);
  return {alternating_series<0, last>(squared), angle * alternating_series<1, last>(squared)};
}

/// The angle of a rotation whose cosine and sine are both >= 0.
template <class T>
VOLLEY_INLINE Lanes<T> angle_of(const Rotation<T>& rotation) {
  // The guess is off by up to 0.07. Adding the sine of the error turns an error e into e^3 / 6.
  constexpr int corrections = sizeof(T) == sizeof(float) ? 2 : 3;
  Lanes<T> angle = 3 * rotation.sine / (2 + rotation.cosine);
  for (int correction = 0; correction < corrections; ++correction) {
    const Rotation<T> guess = rotation_by(angle);
    angle += rotation.sine * guess.cosine - rotation.cosine * guess.sine;
  }
  return angle;
}

}  // namespace volley::VOLLEY_TARGET
