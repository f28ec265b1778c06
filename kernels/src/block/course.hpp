// One vector of flights in air: all that is kept from leg to leg, behind one pointer.
#pragma once

#include "block/ranges.hpp"
#include "block/status.hpp"
#include "math/leg.hpp"
#include "math/step_error.hpp"
#include "math/tick.hpp"

namespace volley::VOLLEY_TARGET {

/// Where a row's flight has got to. Lengths and speeds are the largest component, so never too
/// high.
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

/// A weaker damping does nothing in the longest flight.
template <class T>
inline constexpr T least_damping = 1 / flight_sizes<T>.high;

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
  Lanes<T> change, nearness;  // as `errors_of` takes them
  Stiffness<T> stiffness;
  Lanes<T> last_speed, last_airspeed;
  Lanes<T> last_drag;  // the factor of the airflow
  Lanes<T> next_step;  // without regard to the end

  Mask<T> accurate;  // the leg is within the tolerance
  Mask<T> settles;   // it ends at the body's terminal velocity
  Mask<T> settled;   // the rest of the flight is one straight leg
  Mask<T> flying;
  std::size_t at;  // the first row

  VOLLEY_INLINE Leg<T> leg(bool is_tick) const {
    return {flight.time,     flight.travel,
            flight.duration, vectors[mean_velocity],
            flight.knot,     {vectors[last_velocity], vectors[last_acceleration]},
            is_tick};
  }

  /// What a tick adds to the velocity, of which a last tick that is cut short takes its share.
  VOLLEY_INLINE Vec3<T> tick_change(Lanes<T> duration) const {
    return flight.knot.acceleration * (body.tick.velocity * duration) + vectors[velocity_carry];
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
  bool any_settled;
};

/// Works out and rates the next leg of each course.
template <class T>
void try_legs(const Fleet<T>& fleet);

/// Puts the `settles` lanes on their straight way to the end.
template <class T>
void settle(Course<T>& course, Mask<T> settles);

}  // namespace volley::VOLLEY_TARGET
