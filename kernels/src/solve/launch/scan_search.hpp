// The trials of a scan: what each says of the gap, and how the next is aimed.
#pragma once

#include "solve/launch/air_goals.hpp"
#include "solve/launch/first_guess.hpp"
#include "solve/launch/prospects.hpp"
#include "solve/launch/search.hpp"

namespace volley::VOLLEY_TARGET::throwing {

/// `tick` is the engine's step, or 0.
template <class T>
VOLLEY_INLINE Search<T> first_scan_trial(Goal goal, const AirRow<T>& row, T tick) {
  const Prospects<T> prospects{goal, row.scene};
  const Window<T> window = prospects.window_after(0);
  // Until then the gap is all but a parabola, and the estimate is near its first zero.
  const Lanes<T> natural = row.scene.natural_time(goal, length(row.law.gravity));
  const Lanes<T> early = clamp(0.7 * row.estimate, natural * (1.0 / 64), natural * (1.0 / 6));
  const Lanes<T> step = clamp(prospects.longest_step(0), early * (1.0 / 64), early);
  const Mask<T> opens_later = window.start > 0;
  const Lanes<T> time = select(opens_later, window.start, min(step, window.end));
  return {{time, guess_velocity(row.scene, row.law, time, tick), 1, 1, 0},
          {{window.start, infinity<T>}, select(opens_later, 0, prospects.first_side()), 0, 0},
          {Vec3<T>::zero(), 0}};
}

/// `blur` is the flight's error as a share of its length, or 0 if it is as accurate as a hit's.
template <class T>
VOLLEY_INLINE Reading<T> reading_of(const Flown<T>& flown, const LinearGoal<T>& goal, Lanes<T> blur,
                                    Mask<T> is_aimed, Mask<T> is_futile) {
  const Lanes<T> per_speed = flown.per_speed();
  const Lanes<T> astray = length(flown.throws.value - flown.trial.velocity) * per_speed;
  const Lanes<T> gap = goal.value(flown.throws, flown.trial.velocity);
  const Lanes<T> doubt = length(goal.gradient) * (astray * (0.3 + 2 * astray) + blur) / per_speed;
  const Mask<T> is_near = is_aimed | (astray < 0.2);
  return {flown.trial.time,
          gap,
          goal.slope(flown.throws),
          0.02 * length(goal.gradient) * length(flown.throws.slope - flown.throws.value),
          is_near,
          is_near & ((abs(gap) > doubt) | (is_aimed & (astray < 1e-3) & (blur == 0))),
          is_futile};
}

/// The scan's throw for the time `next`.
template <class T>
VOLLEY_INLINE Trial<T> aimed_for(Lanes<T> next, const Flown<T>& flown, const AirLaw<T>& law,
                                 Aiming<T>& aiming) {
  const Trial<T>& trial = flown.trial;
  const Lanes<T> stretch = next / trial.time;
  const Vec3<T> lack = flown.throws.value - trial.velocity;
  // If the lack has turned round, the last push was too strong by so much.
  const Lanes<T> rebound = -dot(lack, aiming.last_push) / length_squared(aiming.last_push);
  const Lanes<T> share = select(rebound > 0.2, max(1 / (1 + rebound), 0.4), 1);
  const Vec3<T> push = flown.throws.at(stretch) - flown.throws.value + lack * share;
  // Gravity soon takes over from the launch, and the drag on that is linear in it.
  const Lanes<T> launch_lasts = length(trial.velocity - law.wind) / length(law.gravity);
  const Lanes<T> slowing = law.air_drag * min(next, launch_lasts);

  const Lanes<T> per_speed = flown.per_speed();
  const Lanes<T> change = max(max(length(push), length(lack)) * per_speed, abs(stretch - 1));
  const Mask<T> stays = abs(stretch - 1) < 0.003;
  aiming = {select(stays, lack, Vec3<T>::zero()),
            select(stays, aiming.setbacks + select(change < 0.85 * trial.change, 0, 1), 0)};
  return {next, pushed_against_drag(trial.velocity, push, law.wind, slowing), change, stretch - 1,
          0};
}

/// The greatest airspeed that a scan tries.
template <class T>
VOLLEY_INLINE Lanes<T> fastest_in_scan(Goal goal, const AirRow<T>& row, T tick) {
  const Lanes<T> weight = length(row.law.gravity);
  return min(greatest_airspeed(row.law, tick),
             0x1p20 * weight * row.scene.natural_time(goal, weight));
}

/// Whether the aim at this time has come to nothing.
template <class T>
VOLLEY_INLINE Mask<T> is_stuck(const AirRow<T>& row, const Flown<T>& flown) {
  return (row.search.aiming.setbacks >= Aiming<T>::most_setbacks) |
         !is_finite(flown.throws.at(1.5));
}

template <class T>
VOLLEY_INLINE Reading<T> read_scan_trial(Goal goal, const AirRow<T>& row, const Flown<T>& flown,
                                         const LinearGoal<T>& gap, Lanes<T> blur, Mask<T> is_aimed,
                                         T tick) {
  const Lanes<T> fastest = fastest_in_scan(goal, row, tick);
  const Mask<T> is_too_fast = (length(flown.trial.velocity - row.law.wind) > 0.99 * fastest) &
                              (length(flown.throws.value - row.law.wind) > 1.01 * fastest);
  Reading<T> reading = reading_of(flown, gap, blur, is_aimed, is_too_fast | is_stuck(row, flown));
  // A trial says little of a plane or a peak that it did not get to.
  const Mask<T> has_seen = flown.landmark.is_found() | is_aimed;
  if (goal == Goal::over) reading.is_sure &= has_seen;
  if (goal == Goal::apex) reading.is_sure &= has_seen | (reading.gap < 0);
  return reading;
}

template <class T>
VOLLEY_INLINE Leeway<T> leeway_of(Goal goal, const AirRow<T>& row) {
  const Prospects<T> prospects{goal, row.scene};
  const Trial<T>& trial = row.search.trial;
  const Lanes<T> natural = row.scene.natural_time(goal, length(row.law.gravity));
  return {prospects.window_after(trial.time), prospects.longest_step(trial.time),
          trial.delay * trial.time, 8 * max(natural, row.estimate)};
}

template <class T>
VOLLEY_INLINE Sequel<T> next_scan_trial(Goal goal, const AirRow<T>& row, const Flown<T>& flown,
                                        const ScanStep<T>& step, T tick) {
  const AirLaw<T>& law = row.law;
  Aiming<T> aiming = row.search.aiming;
  Trial<T> trial = aimed_for(step.time, flown, law, aiming);
  if (const Mask<T> afresh = is_stuck(row, flown) | (trial.delay > 1); any(afresh)) {
    trial.velocity =
        select(afresh, guess_velocity(row.scene, law, step.time, tick), trial.velocity);
    trial.change = select(afresh, 1, trial.change);
    aiming.setbacks = select(afresh, 0, aiming.setbacks);
  }
  trial.velocity = no_faster_than(fastest_in_scan(goal, row, tick), trial.velocity, law.wind);
  if (goal == Goal::elevation) {
    const Mask<T> is_tilted = step.is_at_zero & (trial.change < 0.1);
    trial.velocity = select(is_tilted, row.scene.at_elevation(trial.velocity), trial.velocity);
    trial.trust = select(is_tilted, 1, 0);
  }
  return {{trial, row.search.scan, aiming},
          step.is_over | !is_finite(trial.velocity.x + trial.time)};
}

}  // namespace volley::VOLLEY_TARGET::throwing
