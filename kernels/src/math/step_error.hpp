// How wrong a Runge-Kutta step through air may be, from its size alone.
//
// A step is exact in a vacuum, so its error is the change of velocity times a function of the
// air's effort, of how that grows over the step, and of how near the step comes to the kink that
// the law has where the airspeed is 0. Unlike an embedded estimate, such a bound cannot pass
// through zero by chance, and it costs no second sum of the stages.
//
// The factors are about 4% above the least that hold for the worst steps that hill climbing found,
// with every force from negligible to dominant. tests/air_steps checks them.
#pragma once

#include "math/air_law.hpp"

namespace volley::VOLLEY_TARGET {

/// A step is never longer than this over the law's stiffness, beyond which the bound fails.
inline constexpr double longest_step = 2;

/// Whether lift has the time to turn a flight that lasts until `end` through half a circle.
template <class T>
VOLLEY_INLINE Mask<T> may_loop(Lanes<T> turn_rate, Lanes<T> end) {
  return turn_rate * end > 3;
}

/// How much more accurate the steps of such a flight must be. The errors of all loops add up, until
/// the air has damped them. Where lift saturates, one in the speed also changes the rate of turn.
template <class T>
VOLLEY_INLINE Lanes<T> loop_factor(const AirLaw<T>& law, Lanes<T> turn_rate, Lanes<T> end) {
  // At terminal velocity, as the damping at launch need not last.
  const Lanes<T> damping =
      law.drag + law.spin_drag + sqrt(law.air_drag * largest_magnitude(law.gravity));
  const Lanes<T> angle = turn_rate * end / (1 + end * damping);
  // Enough for as many loops as the limit on steps allows, and more would allow fewer.
  const Lanes<T> most = select(law.saturation > smallest_normal<T>, 90, 16);
  return clamp(0.875 + square(angle * (1.0 / 8)), 1, most);
}

/// The rates at which the air changes a velocity, at their fastest.
template <class T>
struct Stiffness {
  Lanes<T> damping;
  Lanes<T> turning;
  Lanes<T> quadratic;  // the part of `damping` that is not linear

  VOLLEY_INLINE static Stiffness of(const AirLaw<T>& law, Lanes<T> turn_rate,
                                    Lanes<T> twice_airspeed) {
    const Lanes<T> quadratic = law.air_drag * twice_airspeed;
    return {quadratic + law.spin_drag + law.drag, turn_rate * law.lift_share(twice_airspeed),
            quadratic};
  }

  VOLLEY_INLINE Lanes<T> all() const { return damping + turning; }
};

/// All that a step's error is bounded from, but for its duration.
template <class T>
struct StepSize {
  Lanes<T> change;    // of the velocity
  Lanes<T> nearness;  // its share of the airspeeds at both ends: 1 on a way through the kink
  Stiffness<T> stiffness;
  Lanes<T> stiffening;  // what `air_drag` times the airspeed gains

  VOLLEY_INLINE static StepSize of(const AirLaw<T>& law, Lanes<T> turn_rate, Lanes<T> change,
                                   Lanes<T> first_airspeed, Lanes<T> last_airspeed) {
    const Lanes<T> airspeeds = first_airspeed + last_airspeed;
    // The nearness is never so small that its powers are denormal, which is slow.
    return {change, min(change / airspeeds, 1) + 2e-4, Stiffness<T>::of(law, turn_rate, airspeeds),
            law.air_drag * (last_airspeed - first_airspeed)};
  }
};

/// Bounds for the velocity, and for the mean velocity since the step's start. NaN if it blew up.
template <class T>
struct StepErrors {
  /// The velocity's error is carried on, so it counts over the share of a flight that the step is:
  /// nearness + effort / 4, but from 0.02 to 1. Then those of all steps add up to about the largest
  /// bound. The mean velocity's own error comes on top of half of that.
  Lanes<T> at_end;
  Lanes<T> within;  // of the Hermite path
};

/// An error beside what it may be.
template <class T>
struct Allowance {
  Lanes<T> error, allowed;

  VOLLEY_INLINE Mask<T> is_kept() const { return error <= min(allowed, largest<T>); }
  /// About how many times longer the step could have been.
  VOLLEY_INLINE Lanes<T> room() const { return rough_fifth_root(allowed, min(error, infinity<T>)); }
};

template <class T>
VOLLEY_INLINE StepErrors<T> errors_of(const StepSize<T>& size, Lanes<T> duration) {
  const Stiffness<T>& stiffness = size.stiffness;
  const Lanes<T> near3 = square(size.nearness) * size.nearness;
  const Lanes<T> bend = near3 * duration;
  // Damping and turning act at right angles.
  const Lanes<T> effort4 =
      square(square(stiffness.damping * duration) + 1.32 * square(stiffness.turning * duration));
  // A step that ends faster makes its errors late, where it no longer damps them.
  const Lanes<T> stiffening = size.stiffening * duration;
  const Lanes<T> at_end = (stiffness.quadratic + 7.2 * stiffness.turning) * bend *
                              (2.73e-4 + 0.0365 * near3 * square(near3)) +
                          effort4 * (3.45e-5 + 7.2e-5 * effort4 + 6.8e-4 * max(stiffening, 0));
  const Lanes<T> of_path =
      1.9e-3 * stiffness.all() * bend + 2.26e-4 * effort4 + 4.95e-3 * square(stiffening);
  return {size.change * at_end, size.change * (at_end + of_path)};
}

}  // namespace volley::VOLLEY_TARGET
