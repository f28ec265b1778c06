// The start of a flight in air, and its straight end once the body has settled at its terminal
// velocity.
#include "block/course.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
void find_first_forces(const Fleet<T>& fleet) {
  const AirTerms terms = fleet.terms;
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const AirLaw<T>& law = course.body.law;
    course.flight.airspeed = length(course.flight.knot.velocity - law.wind);
    course.turn_rate = terms.lift ? length(law.magnus) : 0;
  });
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const AirLaw<T>& law = course.body.law;
    Flight<T>& flight = course.flight;
    const Vec3<T> velocity = flight.knot.velocity;
    flight.knot.acceleration =
        acceleration_at(law, terms, velocity, velocity - law.wind, flight.airspeed);
    // The square of a very low speed underflows.
    flight.top_speed = flight.speed =
        max(speed_of(velocity, flight.airspeed, terms), largest_magnitude(velocity));
  });
}

template <class T>
VOLLEY_INLINE void settle_lanes(Course<T>& course, Mask<T> settles) {
  Flight<T>& flight = course.flight;
  const AirLaw<T>& law = course.body.law;
  const Vec3<T> terminal = terminal_velocity(law, flight.airspeed, settles, course.tolerance);
  // Without damping, a body settles only if nothing moves it.
  const Mask<T> is_damped =
      is_finite(terminal) & (law.damping(flight.airspeed) >= least_damping<T>);
  flight.knot = {select(settles & is_damped, terminal, flight.knot.velocity),
                 select(settles, Vec3<T>::zero(), flight.knot.acceleration)};
  flight.speed = select(settles, largest_magnitude(flight.knot.velocity), flight.speed);
  flight.duration = select(settles, course.end - flight.time, flight.duration);
  course.settled |= settles;
}

template <class T>
void settle(Fleet<T>& fleet) {
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    // Backwards, a body leaves its terminal velocity.
    if (any(course.settles)) settle_lanes(course, course.settles & (course.end > 0));
  });
  fleet.any_settled = true;
}

template <class T>
void go_straight(const Fleet<T>& fleet) {
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const auto replace = [&](auto& tried, const auto& straight) VOLLEY_INLINE_LAMBDA {
      tried = select(course.settled, straight, tried);
    };
    const Flight<T>& from = course.flight;
    replace(course.vectors[course.mean_velocity], from.knot.velocity * course.body.tick.chord);
    replace(course.vectors[course.last_velocity], from.knot.velocity);
    replace(course.vectors[course.last_acceleration], Vec3<T>::zero());
    replace(course.last_airspeed, from.airspeed);
    replace(course.last_speed, from.speed);
  });
}

template void find_first_forces(const Fleet<float>&);
template void find_first_forces(const Fleet<double>&);
template void settle(Fleet<float>&);
template void settle(Fleet<double>&);
template void go_straight(const Fleet<float>&);
template void go_straight(const Fleet<double>&);

}  // namespace volley::VOLLEY_TARGET
