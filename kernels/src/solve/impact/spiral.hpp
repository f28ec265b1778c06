// A ball on a straight line, seen from a body that turns at a constant rate, follows a spiral.
#pragma once

#include "solve/impact/polynomial_bounds.hpp"

namespace volley::VOLLEY_TARGET {

/// One less than a power of two, so that square roots find the horizon. Either degree covers half a
/// turn in about 70 steps at the least gap.
template <class T>
inline constexpr int spiral_degree = sizeof(T) == sizeof(float) ? 3 : 7;

/// All on the body's axes.
template <class T>
struct Spiral {
  Vec3<T> position;  // from the centre of the turn
  Vec3<T> drift;     // the velocity that the ball would have if the body stopped turning
  Vec3<T> spin;      // the body's
  Lanes<T> turn;     // |spin|

  VOLLEY_INLINE Vec3<T> velocity() const { return drift + cross(position, spin); }

  /// Its Taylor polynomial, from position' = drift + position x spin and drift' = drift x spin.
  VOLLEY_INLINE void expand(Curve<T, spiral_degree<T>>& curve) const {
    Spiral term = *this;
    curve.set(0, position);
    for (int power = 1; power <= spiral_degree<T>; ++power) {
      const T share = T{1} / static_cast<T>(power);
      term.position = term.velocity() * share;
      term.drift = cross(term.drift, spin) * share;
      curve.set(power, term.position);
    }
  }

  /// How long that polynomial stays within `error` > 0 of it, by Lagrange's remainder.
  VOLLEY_INLINE Lanes<T> time_within(Lanes<T> error, Lanes<T> horizon) const {
    constexpr int order = spiral_degree<T> + 1;
    Lanes<T> remainder = (turn * sum_of_magnitudes(cross(position, spin)) +
                          (order + turn * horizon) * sum_of_magnitudes(cross(drift, spin))) *
                         0.5;
    for (int power = 3; power <= order; ++power) remainder *= turn * (T{1} / static_cast<T>(power));
    Lanes<T> time = error / remainder;
    for (int root = 1; root < order; root *= 2) time = sqrt(time);
    return min(time, horizon);
  }
};

}  // namespace volley::VOLLEY_TARGET
