// One step of a flight in air, and the path within it.
//
// Under the exact law that path is the quintic with the right position, velocity and acceleration
// at both ends (Hermite), which is as accurate as the step. In an engine's tick it is the chord.
// A run of ticks has only its ends, and a bound on how far it strays from its chord. Within a leg,
// time is counted in shares of its duration.
#pragma once

#include "lanes/vec3.hpp"
#include "math/polynomial.hpp"

namespace volley::VOLLEY_TARGET {

/// The motion at one end of a leg.
template <class T>
struct Knot {
  Vec3<T> velocity;
  Vec3<T> acceleration;
};

/// A polynomial lies between its least and greatest Bernstein coefficient, and changes sign no more
/// often than they do.
template <class T, int Degree>
struct ControlPoints {
  Lanes<T> at[Degree + 1];
};

/// The distance that a leg covers along one direction. All members are lengths.
template <class T>
struct Hermite {
  Lanes<T> shift;
  Lanes<T> first_slope, last_slope;
  Lanes<T> first_curve, last_curve;

  VOLLEY_INLINE ControlPoints<T, 5> control_points() const {
    return {{0, first_slope * 0.2, first_slope * 0.4 + first_curve * 0.05,
             shift - (last_slope * 0.4 - last_curve * 0.05), shift - last_slope * 0.2, shift}};
  }

  VOLLEY_INLINE Polynomial<T, 5> polynomial() const {
    const Lanes<T> excess = shift - first_slope;
    const Lanes<T> gain = last_slope - first_slope;
    return {{0, first_slope, first_curve * 0.5,
             10 * excess - 4 * gain - 1.5 * first_curve + 0.5 * last_curve,
             7 * gain - 15 * excess + 1.5 * first_curve - last_curve,
             6 * excess - 3 * gain - 0.5 * (first_curve - last_curve)}};
  }
};

/// A view of the flight's own numbers, good until it moves on. Copies of so many would be slow.
template <class T>
struct Leg {
  struct End {
    const Vec3<T>& velocity;
    const Vec3<T>& acceleration;
  };

  const Lanes<T>& time;   // at its start
  const Vec3<T>& travel;  // from launch to its start
  const Lanes<T>& duration;
  const Vec3<T>& mean_velocity;
  End first, last;
  bool is_chord;  // then the knots have the velocities that the engine stores
  /// No two velocities in a run of ticks differ by more. 0 in a chord that is the path itself.
  Lanes<T> variation;

  VOLLEY_INLINE Mask<T> is_run() const { return is_chord ? variation > 0 : Mask<T>::of(false); }
  VOLLEY_INLINE Lanes<T> stray() const { return variation * duration * 0.25; }

  /// `component` gives a vector's part along the direction.
  template <class Component>
  VOLLEY_INLINE Hermite<T> along(Component component) const {
    const Lanes<T> shift = component(mean_velocity) * duration;
    if (is_chord) return {shift, shift, shift, 0, 0};
    return {shift, component(first.velocity) * duration, component(last.velocity) * duration,
            component(first.acceleration) * duration * duration,
            component(last.acceleration) * duration * duration};
  }

  struct Point {
    Vec3<T> travel;  // from launch
    Vec3<T> velocity;
  };

  VOLLEY_INLINE Point at(Lanes<T> share) const {
    const Vec3<T> gain = last.velocity - first.velocity;
    if (is_chord)
      return {travel + mean_velocity * (duration * share), first.velocity + gain * share};
    // Hermite's basis functions, each divided by the share, and their slopes.
    const Lanes<T> s = share;
    const Lanes<T> rest = 1 - s;
    const Vec3<T> excess = mean_velocity - first.velocity;
    const auto blend = [&](Lanes<T> of_excess, Lanes<T> of_gain, Lanes<T> of_first,
                           Lanes<T> of_last) VOLLEY_INLINE_LAMBDA {
      return first.velocity +
             (excess * of_excess + gain * of_gain +
              (first.acceleration * of_first + last.acceleration * of_last) * duration);
    };
    const Lanes<T> middle = square(s * rest);
    const Vec3<T> mean = blend(square(s) * (10 + s * (6 * s - 15)), square(s) * rest * (3 * s - 4),
                               0.5 * s * rest * square(rest), 0.5 * middle);
    return {travel + mean * (duration * s),
            blend(30 * middle, square(s) * (s * (28 - 15 * s) - 12),
                  s * square(rest) * (1 - 2.5 * s), square(s) * rest * (1.5 - 2.5 * s))};
  }
};

}  // namespace volley::VOLLEY_TARGET
