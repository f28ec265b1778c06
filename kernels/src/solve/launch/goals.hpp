// The time of flight that each goal asks for, without air.
#pragma once

#include "solve/launch/apex.hpp"
#include "solve/launch/elevation.hpp"
#include "solve/launch/least_speed.hpp"
#include "solve/launch/over.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <Drag Kind, class T>
VOLLEY_INLINE Arrival<T> arrival_by_apex(const Throw<T>& pass, Lanes<T> apex) {
  const Lanes<T> extent = sum_of_magnitudes(pass.offset) + apex;
  const Mask<T> valid = is_valid(pass, extent) & (apex >= 0);
  Arrival<T> arrival =
      time_by_apex_undamped(pass, apex, undamped_rise_time(apex, pass.gravity.strength));
  if constexpr (Kind == Drag::any) {
    const Mask<T> damped = valid & (pass.rate() > 0) & (extent > 0);
    const Arrival<T> slowed = time_by_apex_damped(damped, pass, apex);
    arrival = {arrival.status.with(damped, slowed.status),
               select(damped, slowed.time, arrival.time)};
  }
  return {arrival.status.with(extent == 0, Status::overlap).with(!valid, Status::invalid),
          arrival.time};
}

/// The one goal that needs no up.
template <class T>
VOLLEY_INLINE Arrival<T> arrival_by_time(const Throw<T>& pass, const Vec3<T>& gravity,
                                         Lanes<T> time) {
  constexpr Range<T> range = flight_sizes<T>;
  const Lanes<T> size =
      sum_of_magnitudes(pass.offset) + sum_of_magnitudes(pass.drift) + sum_of_magnitudes(gravity);
  const Mask<T> valid = range.holds(time) & range.holds_or_is_zero(size) & (pass.rate() >= 0);
  return {Statuses<T>(Status::invalid).with(valid, Status::hit), time};
}

template <Goal Aim, Drag Kind, class T>
VOLLEY_INLINE Arrival<T> arrival_of(Rows<T> rows, std::size_t row, const Throw<T>& pass) {
  const Lanes<T> distance = sum_of_magnitudes(pass.offset);
  if constexpr (Aim == Goal::flight_time) {
    return arrival_by_time(pass, load<"gravity">(rows, row), load<"flight_time">(rows, row));
  } else if constexpr (Aim == Goal::apex) {
    return arrival_by_apex<Kind>(pass, load<"apex">(rows, row));
  } else if constexpr (Aim == Goal::over) {
    const Vec3<T> obstacle = load_obstacle(rows, row);
    const Mask<T> valid = is_valid(pass, distance + sum_of_magnitudes(obstacle));
    const Arrival<T> arrival = time_to_clear(valid, pass, obstacle);
    return {arrival.status.with(!valid, Status::invalid), arrival.time};
  } else {
    // These goals are met at once, by no throw at all, if the target starts at the shooter.
    const Lanes<T> elevation = load<"elevation">(rows, row);
    Mask<T> valid = is_valid(pass, distance);
    if (Aim == Goal::elevation) valid &= abs(elevation) <= quarter_turn<T>;
    const Mask<T> flies = valid & (distance > 0);
    const Arrival<T> arrival = Aim == Goal::elevation ? time_by_elevation(flies, pass, elevation)
                                                      : time_of_least_speed(flies, pass);
    return {arrival.status.with(!flies, Status::overlap).with(!valid, Status::invalid),
            arrival.time};
  }
}

/// Calls `solve.template operator()<Aim>()` with the call's goal.
template <class T, class SolveGoal>
VOLLEY_INLINE auto for_goal(Rows<T> rows, SolveGoal solve) {
  switch (goal_of(rows)) {
    case Goal::flight_time:
      return solve.template operator()<Goal::flight_time>();
    case Goal::apex:
      return solve.template operator()<Goal::apex>();
    case Goal::elevation:
      return solve.template operator()<Goal::elevation>();
    case Goal::over:
      return solve.template operator()<Goal::over>();
    case Goal::least_speed:
      break;
  }
  return solve.template operator()<Goal::least_speed>();
}

}  // namespace volley::VOLLEY_TARGET::throwing
