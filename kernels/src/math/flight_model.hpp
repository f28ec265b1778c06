// A body under gravity and linear drag, by the exact law or as an engine steps it.
//
// Under the exact law with drag k, a velocity fades by e^(-k t), and carries the body
//
//   coast = (1 - e^(-k t)) / k   times the launch velocity, and
//   fall  = (t - coast) / k      times gravity.
//
// An engine that keeps the share r of the velocity in each step h follows the same two curves, with
// k = -ln(r) / h and other weights. So every integrator moves a body by A velocity + B gravity,
// with
//
//   A = velocity_gain coast,   B = gravity_gain fall + gravity_lead coast,
//
// and leaves it the velocity fade velocity + stored_gain coast gravity.
#pragma once

#include <volley/integrator.hpp>

#include "math/exp_log.hpp"

namespace volley::VOLLEY_TARGET {

/// `none` says that the drag is 0. It saves the exponential, and changes no result.
enum class Drag { none, any };

template <class T>
struct Curves {
  Lanes<T> fade;   // the slope of `coast`
  Lanes<T> coast;  // the slope of `fall`
  Lanes<T> fall;
};

/// The first half of `curves_at`, for a solve that gives each half a pass. `low` is what rounding
/// took from -rate time, for one that needs a far `fade` to a few eps.
template <class T, class... Low>
VOLLEY_INLINE ExpParts<T> fade_parts(Lanes<T> rate, Lanes<T> time, Low... low) {
  return exp_parts(-rate * time, low...);
}

template <class T>
VOLLEY_INLINE Curves<T> curves_from(const ExpParts<T>& fade, Lanes<T> rate, Lanes<T> time) {
  const Lanes<T> bend = fade.rest * fade.series;
  const Lanes<T> part = fade.scale * (fade.rest + fade.rest * bend);  // fade - scale
  const Lanes<T> lost = 1 - fade.scale;
  const Lanes<T> per_rate = 1 / rate;
  // For a small rate time the definitions cancel, and the series is the answer itself.
  const Mask<T> early = fade.scale == 1;
  return {fade.scale + part, select(early, time + time * bend, (lost - part) * per_rate),
          select(early, square(time) * fade.series,
                 ((rate * time - lost) + part) * per_rate * per_rate)};
}

template <Drag Kind = Drag::any, class T>
VOLLEY_INLINE Curves<T> curves_at(Lanes<T> rate, Lanes<T> time) {
  if constexpr (Kind == Drag::none) return {1, time, square(time) * 0.5};
  return curves_from(fade_parts(rate, time), rate, time);
}

/// Under a stronger drag, `coast` and `fall` would sink into the denormals.
template <class T>
VOLLEY_INLINE Mask<T> is_valid_drag(Lanes<T> drag) {
  return (drag >= 0) & (drag <= by_precision<T>(0x1p40, 0x1p300));
}

template <class T>
struct FlightModel {
  Wide<T> rate;  // k; NaN if the drag is not valid
  Lanes<T> velocity_gain;
  Lanes<T> gravity_gain;
  Lanes<T> gravity_lead;  // a time: a step that moves by its final velocity gives gravity a lead
  Lanes<T> stored_gain;   // `gravity_gain`, unless the engine damps after it moves

  /// A
  VOLLEY_INLINE Lanes<T> per_velocity(const Curves<T>& curves) const {
    return velocity_gain * curves.coast;
  }
  /// B
  VOLLEY_INLINE Lanes<T> per_gravity(const Curves<T>& curves) const {
    return gravity_gain * curves.fall + gravity_lead * curves.coast;
  }
};

/// The limit of every integrator as the drag goes to 0. `step` is 0 for the exact law.
template <class T>
VOLLEY_INLINE FlightModel<T> undamped_model(Integrator integrator, T step) {
  return {{0, 0}, 1, 1, Lanes<T>(step) * (integrator == Integrator::euler ? -0.5 : 0.5), 1};
}

/// Whether a step divides the velocity by 1 + drag step. Most multiply it by 1 - drag step.
VOLLEY_INLINE bool damps_by_division(Integrator integrator) {
  return integrator == Integrator::box2d_2 || integrator == Integrator::box2d_3;
}

/// Whether a step damps the velocity after adding gravity to it.
VOLLEY_INLINE bool damps_gravity(Integrator integrator) {
  return integrator == Integrator::physx || integrator == Integrator::box2d_2 ||
         integrator == Integrator::unity_physics;
}

template <class T>
VOLLEY_NOINLINE FlightModel<T> stepped_model(Integrator integrator, T step, Lanes<T> drag) {
  Mask<T> valid = is_valid_drag(drag);
  Wide<T> rate;
  Lanes<T> decay;  // -ln r
  if (integrator == Integrator::bullet_physics) {
    valid &= drag < 1;
    rate = -log_one_plus<T>({-drag, 0});
    decay = rate.high * step;
  } else {
    const bool divides = damps_by_division(integrator);
    const Wide<T> loss = wide_product<T>(drag, step);
    valid &= loss.high < (divides ? 128 : 1);  // the logarithm's domain; r is tested below
    const Wide<T> log = log_one_plus(divides ? loss : -loss);
    const Wide<T> wide_decay = divides ? log : -log;
    rate = wide_quotient<T>(wide_decay, step);
    decay = wide_decay.high;
    // Here the rate is the drag to every digit, and the product may have underflowed.
    const Mask<T> slight = loss.high < epsilon<T> * epsilon<T>;
    rate = {select(slight, drag, rate.high), select(slight, 0, rate.low)};
  }
  // r >= 0.01. The last digit is raised, so that rounding never refuses r = 0.01 itself.
  constexpr T ln100 = by_precision<T>(4.6051707, 4.6051701859880927);
  valid &= decay <= ln100;

  // Over one step, in units of the step: fade = r, coast = (1 - r) / decay.
  const Curves<T> one = curves_at<Drag::any, T>(decay, 1);
  const Lanes<T> undamped_gain = 1 / one.coast;
  const Lanes<T> damped_gain = one.fade * undamped_gain;
  const Lanes<T> stored_gain = damps_gravity(integrator) ? damped_gain : undamped_gain;
  const Lanes<T> lag = one.fall * undamped_gain;
  rate.high = select(valid, rate.high, not_a_number<T>);
  // These two move the body before they damp its velocity.
  if (integrator == Integrator::euler)
    return {rate, undamped_gain, undamped_gain, -undamped_gain * lag * step, stored_gain};
  if (integrator == Integrator::unity_physics)
    return {rate, undamped_gain, undamped_gain, undamped_gain * (1 - lag) * step, stored_gain};
  return {rate, damped_gain, stored_gain, stored_gain * (1 - lag) * step, stored_gain};
}

template <class T>
VOLLEY_INLINE FlightModel<T> flight_model(Integrator integrator, T step, Lanes<T> drag) {
  if (integrator != Integrator::exact) return stepped_model(integrator, step, drag);
  return {{select(is_valid_drag(drag), drag, not_a_number<T>), 0}, 1, 1, 0, 1};
}

}  // namespace volley::VOLLEY_TARGET
