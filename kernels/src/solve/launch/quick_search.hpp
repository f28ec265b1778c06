// The quick search in air: Newton's method on the time and the velocity together, from the closed
// form's throw.
#pragma once

#include "solve/launch/air_goals.hpp"
#include "solve/launch/first_guess.hpp"
#include "solve/launch/prospects.hpp"
#include "solve/launch/search.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <class T>
VOLLEY_INLINE Search<T> first_quick_trial(Goal goal, const Scene<T>& scene, const AirLaw<T>& law,
                                          Lanes<T> time, T step) {
  Vec3<T> velocity = guess_velocity(scene, law, time, step);
  if (goal == Goal::elevation) velocity = scene.at_elevation(velocity);
  const Lanes<T> trust = min(2 / (2 + matched_rate(scene, law, time) * time), 0.7);
  return {{time, velocity, 1, 0, trust}, {{0, 0}, 0, 0, 0}, {Vec3<T>::zero(), 0}};
}

/// The next trial, as far towards `stretch` as the parabola can be trusted.
template <class T>
VOLLEY_INLINE Trial<T> corrected(const Flown<T>& flown, Goal goal, Lanes<T> stretch, int round) {
  const Trial<T>& trial = flown.trial;
  const LocalThrows<T>& throws = flown.throws;
  const auto tilted = [&](const Vec3<T>& velocity) VOLLEY_INLINE_LAMBDA {
    return goal == Goal::elevation ? flown.scene.at_elevation(velocity) : velocity;
  };
  const Lanes<T> per_speed = flown.per_speed();
  // A trial far off the target says little about the goal. One that turns back has passed it.
  const Lanes<T> astray = length(throws.value - trial.velocity) * per_speed;
  const Mask<T> turns_back = (stretch - 1) * trial.delay < 0;
  const Lanes<T> trust = select(turns_back, max(0.6 * abs(trial.delay), 0.1 * trial.trust),
                                min(1.5 * trial.trust, 0.7));
  const auto delay_within = [&](Lanes<T> most) {
    return clamp(stretch - 1, -most / (1 + most), most);
  };
  const Mask<T> also_aims =
      length(throws.at(1 + delay_within(trust)) - trial.velocity) * per_speed < astray;
  const Lanes<T> limit = select(also_aims, trust, trust / (1 + 8 * square(astray)));
  const Lanes<T> delay = delay_within(limit);

  const Vec3<T> push = tilted(throws.at(1 + delay)) - trial.velocity;
  const Lanes<T> change = max(length(push) * per_speed, abs(delay));
  // A correction no smaller than the last has overshot.
  const Mask<T> overshot = (change > 0.7 * trial.change) & (change < 0.4) &
                           (abs(delay) < 0.5 * limit) & Mask<T>::of(round > 1);
  const Lanes<T> share = select(overshot, 0.5, min(0.8 / change, 1));
  return {trial.time + trial.time * (delay * share), tilted(trial.velocity + push * share), change,
          delay * share, trust};
}

/// The search ends where it has failed. `tick` is the engine's step, or 0.
template <class T>
VOLLEY_INLINE Sequel<T> next_quick_trial(Goal goal, const AirRow<T>& row, const Flown<T>& flown,
                                         const Stretch<T>& stretch, int round, T tolerance,
                                         T tick) {
  // 3 or 4 trials are usual. A goal with a gap has the scan to fall back on.
  const int most_trials = has_gap(goal) ? 12 : 32;
  const T widest = has_gap(goal) ? 4 : 64;
  const Trial<T> next = corrected(flown, goal, stretch.factor, round);
  const Mask<T> stalls =
      (!stretch.meets_goal) & (next.change < max(Lanes<T>(0.1 * tolerance), 16 * epsilon<T>));
  const Mask<T> goes_on = (next.time * widest > row.estimate) &
                          (next.time < row.estimate * widest) & is_finite(next.velocity) &
                          Mask<T>::of(round + 1 < most_trials);
  // Beyond that airspeed, ticks offer a second and far faster throw for the same time.
  const Mask<T> is_too_fast = Mask<T>::of(has_gap(goal)) & (length(next.velocity - row.law.wind) >
                                                            greatest_airspeed(row.law, tick));
  return {{next, row.search.scan, row.search.aiming}, stalls | is_too_fast | !goes_on};
}

/// Whether the gap can have no zero before one at `time` through which it rises.
template <class T>
VOLLEY_INLINE Mask<T> is_simple_until(Lanes<T> time, const Prospects<T>& prospects,
                                      const AirLaw<T>& law) {
  return prospects.is_simple_until(time, matched_rate(prospects.scene, law, time),
                                   length(law.wind));
}

}  // namespace volley::VOLLEY_TARGET::throwing
