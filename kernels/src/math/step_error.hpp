// How wrong a Runge-Kutta step through air may be, from its size alone.
//
// A step is exact in a vacuum, so its error is the change of velocity times a function of three
// numbers: the air's effort, the part of it that is not linear, and how near the step comes to the
// kink that the law has where the airspeed is 0. Unlike an embedded estimate, such a bound cannot
// pass through zero by chance, and it costs no second sum of the stages.
//
// The factors are about 4% above the least that hold for the worst steps that hill climbing found,
// with every force from negligible to dominant. tests/air_steps checks them.
#pragma once

#include "math/air_law.hpp"

namespace volley::VOLLEY_TARGET {

/// A step is never longer than this over the law's stiffness, beyond which the bound fails.
inline constexpr double longest_step = 2;

/// How much more accurate the steps must be of a flight that lift turns in circles: an error in the
/// speed changes the rate of turn, so it grows with each loop until the air has damped it.
template <class T>
VOLLEY_INLINE Lanes<T> loop_factor(Lanes<T> turn_rate, Lanes<T> damping, Lanes<T> end) {
  const Lanes<T> span = max(end, 0);
  const Lanes<T> angle = turn_rate * span / (1 + span * damping);
  return min(1 + square(angle * (1.0 / 16)), 8);
}

/// The rates at which the air changes a velocity, at their fastest.
template <class T>
struct Stiffness {
  Lanes<T> damping;
  Lanes<T> turning;
  Lanes<T> quadratic;  // the part of `damping` that is not linear
  Lanes<T> nonlinear;  // with that of `turning`, weighted by the error that it makes

  VOLLEY_INLINE static Stiffness of(const AirLaw<T>& law, Lanes<T> turn_rate,
                                    Lanes<T> twice_airspeed) {
    const Lanes<T> share = law.lift_share(twice_airspeed);
    const Lanes<T> quadratic = law.air_drag * twice_airspeed;
    const Lanes<T> turning = turn_rate * share;
    return {quadratic + law.spin_drag + law.drag, turning, quadratic,
            quadratic + turning * (10 - 10 * share)};
  }

  VOLLEY_INLINE Lanes<T> all() const { return damping + turning; }
};

/// Bounds for the velocity, and for the mean velocity since the step's start. NaN if it blew up.
template <class T>
struct StepErrors {
  /// Over the share of a flight that the step is, so that the errors of all steps add up to about
  /// the largest of these: nearness + effort / 4, but from 0.1 to 1.
  Lanes<T> at_end;
  Lanes<T> within;  // of the Hermite path
};

/// `change` is that of the velocity, and `nearness` its share of the airspeeds at both ends: 1 if
/// the step passes through the kink.
template <class T>
VOLLEY_INLINE StepErrors<T> errors_of(const Stiffness<T>& stiffness, Lanes<T> duration,
                                      Lanes<T> change, Lanes<T> nearness) {
  const Lanes<T> near3 = square(nearness) * nearness;
  // Damping and turning act at right angles.
  const Lanes<T> effort4 =
      square(square(stiffness.damping * duration) + square(stiffness.turning * duration));
  const Lanes<T> bend = near3 * duration;
  const Lanes<T> at_end = stiffness.nonlinear * bend * (7.2e-4 + 0.037 * square(near3)) +
                          effort4 * (1.29e-4 + 1.84e-4 * effort4);
  const Lanes<T> of_path =
      (8.4e-4 * stiffness.nonlinear + 3.4e-3 * stiffness.quadratic) * bend + 5.2e-4 * effort4;
  return {change * at_end, change * (at_end + of_path)};
}

}  // namespace volley::VOLLEY_TARGET
