// One vector of flights in air: all that is kept from leg to leg, behind one pointer.
#pragma once

#include "block/ranges.hpp"
#include "block/status.hpp"
#include "math/leg.hpp"
#include "math/step_error.hpp"
#include "math/tick.hpp"

namespace volley::VOLLEY_TARGET {

/// Where a row's flight has got to. Lengths and speeds may be too low, as the largest component is,
/// but never too high.
template <class T>
struct Flight {
  Lanes<T> time;
  Vec3<T> travel;
  Knot<T> knot;
  Lanes<T> airspeed;
  Lanes<T> speed;
  Lanes<T> path_length;
  Lanes<T> top_speed;
  Lanes<T> duration;  // of the next leg, negative in a rewind
};

template <class T>
struct Body {
  AirLaw<T> law;
  TickGains<T> tick;
};

/// Where a solve looks at a flight, and so where it must be accurate.
enum class Seen { at_ends_of_legs, throughout };

/// A solve that carries derivatives from leg to leg needs `mild` ones: its runs of ticks change a
/// velocity no more than a step does, and its first step is not lengthened to what may suffice.
enum class Legs { any, mild };

/// What a watch makes of a leg that is accurate.
template <class T>
struct LegVerdict {
  Mask<T> stop;   // the row ends before this leg, which stays its `leg`
  Mask<T> halve;  // try a leg half as long; never for a single tick
};

/// A weaker damping does nothing in the longest flight.
template <class T>
inline constexpr T least_damping = 1 / flight_sizes<T>.high;

/// A Runge-Kutta step that is about to be rated.
template <class T>
struct TriedStep {
  StepSize<T> size;
  Lanes<T> guess;  // how long the first may be, which may reach beyond the end
};

/// What a step's rating leaves for sizing the next.
template <class T>
struct StepRating {
  Allowance<T> at_end, within;
  Lanes<T> stiffness;
};

/// An engine's leg is a run of whole ticks, or one tick that the end may cut short.
template <class T>
struct TickRun {
  Lanes<T> ticks_before;
  Lanes<T> ticks;
  Lanes<T> wary_until;  // the tick before which runs do not grow
  Vec3<T> change;       // of the velocity, with its carry
  Lanes<T> variation;   // as in Leg
};

template <class T>
struct Course {
  Body<T> body;
  Lanes<T> turn_rate;  // how fast the whole lift would turn a velocity
  Flight<T> flight;
  Lanes<T> end;
  Lanes<T> tolerance;
  Lanes<T> legs;  // tried before the present one
  Lanes<T> most_legs;
  Statuses<T> outcome;

  /// The leg that is being tried. During a step the same room holds its stages' accelerations.
  enum Vector { mean_velocity, last_velocity, last_acceleration, travel_carry, velocity_carry };
  Vec3<T> vectors[5];  // a carry is what rounding has dropped from the sum of many ticks (Kahan)
  Lanes<T> last_speed, last_airspeed;
  union {
    Vec3<T> first_airflow;  // of a step, until its last stage
    Vec3<T> whole_change;   // of its velocity, from then until its end
    TriedStep<T> step;
    StepRating<T> rating;
    TickRun<T> run;
  };

  Mask<T> accurate;  // the leg is within the tolerance
  Mask<T> halves;    // the watch wants it half as long
  Mask<T> settles;   // it ends at the body's terminal velocity
  Mask<T> settled;   // the rest of the flight is one straight leg
  Mask<T> flying;
  std::size_t at;  // the first row

  VOLLEY_INLINE Leg<T> leg(bool is_tick) const {
    return {flight.time,
            flight.travel,
            flight.duration,
            vectors[mean_velocity],
            {flight.knot.velocity, flight.knot.acceleration},
            {vectors[last_velocity], vectors[last_acceleration]},
            is_tick,
            is_tick ? run.variation : 0};
  }

  /// The speed that the error at the leg's end is held to. An error that has not long to move the
  /// body, before the air damps it away or the flight ends, may be larger, up to a share of the top
  /// speed. `pace` is the leg's own speed.
  VOLLEY_INLINE Lanes<T> scale(Lanes<T> pace, Lanes<T> fading) const {
    return min(pace + flight.path_length * fading, max(flight.top_speed, last_speed));
  }

  /// `allowed` is the error of speed that matters.
  VOLLEY_INLINE Mask<T> ends_settled(Lanes<T> allowed) const {
    const Lanes<T> of_airflow = body.law.drag_factor(last_airspeed);
    const Lanes<T> damping = max(of_airflow + body.law.drag, least_damping<T>);
    const Lanes<T> rounding = 8 * epsilon<T> * (damping * last_speed + of_airflow * last_airspeed);
    return sum_of_magnitudes(vectors[last_acceleration]) <= 0.1 * allowed * damping + rounding;
  }

  /// The stiffness to expect of a leg that starts here, also from rest.
  VOLLEY_INLINE Lanes<T> coming_stiffness() const {
    return Stiffness<T>::of(body.law, turn_rate, 2 * flight.airspeed).all() +
           sqrt(body.law.air_drag * largest_magnitude(flight.knot.acceleration));
  }

  /// Moves the `taken` lanes to the ends of their legs, but for the time.
  VOLLEY_INLINE void advance(Mask<T> taken, const Vec3<T>& shift) {
    const auto update = [taken](auto& value, const auto& next)
                            VOLLEY_INLINE_LAMBDA { value = select(taken, next, value); };
    update(flight.path_length, flight.path_length + largest_magnitude(shift));
    update(flight.travel, flight.travel + shift);
    update(flight.knot.velocity, vectors[last_velocity]);
    update(flight.knot.acceleration, vectors[last_acceleration]);
    update(flight.airspeed, last_airspeed);
    update(flight.speed, last_speed);
    flight.top_speed = max(flight.top_speed, flight.speed);
  }

  VOLLEY_INLINE Mask<T> has_legs_left() const { return legs + 1 < most_legs; }

  VOLLEY_INLINE void conclude_leg(Mask<T> stopped, Mask<T> arrives, Mask<T> goes_on) {
    legs = select(goes_on, legs + 1, legs);
    outcome = outcome.with(stopped, Status::hit).with(arrives, Status::miss);
    flying = goes_on;
  }
};

/// The courses that have a lane in flight, and what all their rows have in common.
template <class T>
struct Fleet {
  Course<T>* const* first;
  Course<T>* const* end;
  AirTerms terms;
  Integrator integrator;
  T step;
  Seen seen;
  Legs legs;
  bool any_settled;
};

template <class T, class Visit>
VOLLEY_INLINE void each_course(const Fleet<T>& fleet, Visit visit) {
  Course<T>* const* course = fleet.first;
  Course<T>* const* const end = fleet.end;
  do visit(**course);
  while (++course != end);
}

/// Works out what the air does to each body at its launch.
template <class T>
void find_first_forces(const Fleet<T>& fleet);

/// Sizes the first Runge-Kutta step of each course, to no more than its `duration`.
template <class T>
void plan_first_steps(const Fleet<T>& fleet);

/// Works out and rates the next Runge-Kutta step of each course.
template <class T>
void try_steps(const Fleet<T>& fleet);

/// Says whether the steps that have been worked out are accurate.
template <class T>
void rate_steps(const Fleet<T>& fleet);

/// Sizes the next steps of the courses that fly on.
template <class T>
void plan_next_steps(Fleet<T>& fleet);

/// Replaces the tried legs of the rows that have settled.
template <class T>
void go_straight(const Fleet<T>& fleet);

/// Puts the lanes that `settles` names on their straight way to the end.
template <class T>
void settle(Fleet<T>& fleet);

}  // namespace volley::VOLLEY_TARGET
