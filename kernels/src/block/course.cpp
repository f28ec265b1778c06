// Tries a leg of flights in air: a Runge-Kutta step, or an engine's tick. Compiled once for each
// instruction set, and shared by all kernels.
//
// Each stage waits for a square root and a division, so up to four courses take it side by side.
#include "block/course.hpp"

#include "math/runge_kutta.hpp"
#include "math/step_error.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T, class Visit>
VOLLEY_INLINE void each_course(const Fleet<T>& fleet, Visit visit) {
  Course<T>* const* course = fleet.first;
  Course<T>* const* const end = fleet.end;
  do visit(**course);
  while (++course != end);
}

/// Stage 6 takes the place of stage 1, which no later stage uses.
template <class T>
VOLLEY_INLINE Vec3<T>& acceleration_of(Course<T>& course, int stage) {
  return stage == 0 ? course.flight.knot.acceleration : course.vectors[(stage - 1) % 5];
}

template <int Count, class T>
VOLLEY_INLINE Vec3<T> change_by(const runge_kutta::Weights& weights, Course<T>& course) {
  return runge_kutta::change_by<Count>(weights, course.flight.duration,
                                       [&](int stage) VOLLEY_INLINE_LAMBDA -> const Vec3<T>& {
                                         return acceleration_of(course, stage);
                                       });
}

template <class T>
VOLLEY_INLINE void end_leg(Course<T>& course, const Vec3<T>& mean, const Vec3<T>& last) {
  course.vectors[course.mean_velocity] = mean;
  course.vectors[course.last_velocity] = last;
  course.last_speed = largest_magnitude(last);
}

template <class T>
VOLLEY_INLINE void end_forces(Course<T>& course, AirTerms terms, const Vec3<T>& airflow,
                              const AirGrip<T>& grip) {
  course.last_airspeed = grip.airspeed;
  course.last_drag = grip.drag;
  course.vectors[course.last_acceleration] =
      acceleration_at(course.body.law, terms, course.vectors[course.last_velocity], airflow, grip);
}

template <std::size_t Count, class Visit>
VOLLEY_INLINE void each_of(Visit visit) {
  [&]<std::size_t... I>(std::index_sequence<I...>) VOLLEY_INLINE_LAMBDA { (visit(I), ...); }
  (std::make_index_sequence<Count>{});
}

/// The stage after the last ends the leg. A course's division is started one course later than its
/// square root, as both use one unit and the division would hold up the next root.
template <std::size_t Count, int Stage, bool Drag, bool Lift, class T>
VOLLEY_INLINE void run_stage(Course<T>* const* group, Vec3<T>* first_airflows) {
  static constexpr AirTerms terms{.drag = Drag, .lift = Lift};
  constexpr int all = runge_kutta::stage_count;
  Vec3<T> airflows[Count];
  Lanes<T> airspeeds[Count], shares[Count];
  each_of<Count>([&](std::size_t i) VOLLEY_INLINE_LAMBDA {
    Course<T>& course = *group[i];
    const Vec3<T>& velocity = course.flight.knot.velocity;
    if constexpr (Stage == 1) first_airflows[i] = velocity - course.body.law.wind;
    const Vec3<T> change = change_by<Stage>(runge_kutta::stages[Stage], course);
    if constexpr (Stage == all) {
      course.change = sqrt(length_squared(change));
      const Vec3<T> last = velocity + change;
      end_leg(course, velocity + change_by<all>(runge_kutta::mean_velocity, course), last);
      airflows[i] = last - course.body.law.wind;
    } else {
      airflows[i] = first_airflows[i] + change;
      if (Drag) acceleration_of(course, Stage) = velocity + change;  // kept there for the law
    }
    airspeeds[i] = sqrt(length_squared(airflows[i]));
    if (i > 0 && Lift) shares[i - 1] = group[i - 1]->body.law.lift_share(airspeeds[i - 1]);
  });
  each_of<Count>([&](std::size_t i) VOLLEY_INLINE_LAMBDA {
    Course<T>& course = *group[i];
    const AirLaw<T>& law = course.body.law;
    if (i == (Count > 2 ? 1 : 0) && Lift)
      shares[Count - 1] = group[Count - 1]->body.law.lift_share(airspeeds[Count - 1]);
    const AirGrip<T> grip{airspeeds[i], law.air_drag * airspeeds[i] + law.spin_drag,
                          Lift ? shares[i] : 0};
    if constexpr (Stage == all) {
      end_forces(course, terms, airflows[i], grip);
    } else {
      acceleration_of(course, Stage) =
          acceleration_at(law, terms, acceleration_of(course, Stage), airflows[i], grip);
    }
  });
}

template <std::size_t Count, bool Drag, bool Lift, class T>
VOLLEY_NOINLINE void try_steps_of(Course<T>* const* courses) {
  Course<T>* group[Count];
  Vec3<T> first_airflows[Count];
  each_of<Count>([&](std::size_t i) VOLLEY_INLINE_LAMBDA { group[i] = courses[i]; });
  run_stage<Count, 1, Drag, Lift>(group, first_airflows);
  run_stage<Count, 2, Drag, Lift>(group, first_airflows);
  run_stage<Count, 3, Drag, Lift>(group, first_airflows);
  run_stage<Count, 4, Drag, Lift>(group, first_airflows);
  run_stage<Count, 5, Drag, Lift>(group, first_airflows);
  run_stage<Count, 6, Drag, Lift>(group, first_airflows);
  run_stage<Count, 7, Drag, Lift>(group, first_airflows);
}

template <bool Drag, bool Lift, class T>
VOLLEY_NOINLINE void try_steps(const Fleet<T>& fleet) {
  Course<T>* const* next = fleet.first;
  for (; fleet.end - next >= 4; next += 4) try_steps_of<4, Drag, Lift>(next);
  if (fleet.end - next == 3) try_steps_of<3, Drag, Lift>(next);
  if (fleet.end - next == 2) try_steps_of<2, Drag, Lift>(next);
  if (fleet.end - next == 1) try_steps_of<1, Drag, Lift>(next);
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Lanes<T> airspeeds = course.flight.airspeed + course.last_airspeed;
    course.nearness = min(course.change / airspeeds, 1);
    course.stiffness = Stiffness<T>::of(course.body.law, course.turn_rate, airspeeds);
  });
}

template <class T>
VOLLEY_NOINLINE void try_ticks(const Fleet<T>& fleet) {
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Vec3<T> first = course.flight.knot.velocity;
    const Vec3<T> chord = fleet.integrator == Integrator::euler
                              ? first
                              : (first + course.tick_change(fleet.step)) * course.body.tick.chord;
    end_leg(course, chord, first + course.tick_change(course.flight.duration));
    const AirLaw<T>& law = course.body.law;
    const Vec3<T> airflow = course.vectors[course.last_velocity] - law.wind;
    end_forces(course, fleet.terms, airflow, grip_at(law, fleet.terms, length(airflow)));
  });
}

/// Replaces the legs of the rows that have settled.
template <class T>
VOLLEY_NOINLINE void go_straight(const Fleet<T>& fleet) {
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

/// The speed that the error at a leg's end is held to. An error that has not long to move the body,
/// before the air damps it away or the flight ends, may be larger, up to a share of the top speed.
template <class T>
VOLLEY_INLINE Lanes<T> scale_of(const Course<T>& course, Lanes<T> fading) {
  const Flight<T>& from = course.flight;
  return min(max(from.speed, course.last_speed) + from.path_length * fading,
             max(from.top_speed, course.last_speed));
}

/// `allowed` is the error of speed that matters.
template <class T>
VOLLEY_INLINE Mask<T> ends_settled(const Course<T>& course, Lanes<T> allowed, Lanes<T> damping) {
  const Lanes<T> negligible =
      0.1 * allowed + 8 * epsilon<T> * (course.last_speed + course.last_airspeed);
  return sum_of_magnitudes(course.vectors[course.last_acceleration]) <=
         negligible * max(damping, least_damping<T>);
}

template <class T>
VOLLEY_NOINLINE void rate_ticks(const Fleet<T>& fleet) {
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Lanes<T> damping = course.body.law.damping(course.last_airspeed);
    course.accurate = is_finite(course.last_airspeed);
    course.settles = ends_settled(course, course.tolerance * scale_of(course, damping), damping);
  });
}

/// How a leg's error compares with what it may be.
template <class T>
struct Accuracy {
  Mask<T> suffices;
  Lanes<T> room;  // about how many times longer the leg could have been

  VOLLEY_INLINE static Accuracy of(Lanes<T> error, Lanes<T> allowed) {
    return {error <= min(allowed, largest<T>), rough_sixth_root(allowed, min(error, infinity<T>))};
  }
};

template <Seen Where, class T>
VOLLEY_NOINLINE void rate_steps(const Fleet<T>& fleet) {
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Flight<T>& from = course.flight;
    const Lanes<T> span = abs(from.duration);
    const StepErrors<T> errors = errors_of(course.stiffness, span, course.change, course.nearness);
    const Lanes<T> damping = course.last_drag + course.body.law.drag;
    const Lanes<T> fading =
        Where == Seen::throughout ? damping : max(damping, 1 / abs(course.end - from.time));
    const Lanes<T> allowed = course.tolerance * scale_of(course, fading);
    // Errors add up, so the more legs there have been, the less each may make.
    Accuracy<T> accuracy =
        Accuracy<T>::of(errors.at_end, allowed * (0.7 * 16 / (16 + course.legs)));
    if constexpr (Where == Seen::throughout) {
      // An error within a leg is not carried on, so it is held only to the promise: by the top
      // speed and the path's length a third of the way through, where it peaks.
      const Lanes<T> early_speed = max(from.speed, 0.3 * course.last_speed);
      const Lanes<T> promised =
          min(1.5 * from.path_length / span + early_speed, max(from.top_speed, early_speed));
      const auto within = Accuracy<T>::of(errors.within, course.tolerance * 0.75 * promised);
      accuracy = {accuracy.suffices & within.suffices, min(accuracy.room, within.room)};
    }
    course.accurate = accuracy.suffices | course.settled;
    course.settles = ends_settled(course, allowed, damping);
    constexpr double caution = Where == Seen::throughout ? 0.96 : 0.93;
    course.next_step =
        min(span * clamp(caution * accuracy.room, 0.2, select(accuracy.suffices, 5, 0.85)),
            max(longest_step / course.stiffness.all, 0.2 * span));
  });
}

}  // namespace

template <class T>
void try_legs(const Fleet<T>& fleet) {
  if (fleet.integrator != Integrator::exact) {
    try_ticks(fleet);
    if (fleet.any_settled) go_straight(fleet);
    return rate_ticks(fleet);
  }
  if (fleet.terms.drag) {
    fleet.terms.lift ? try_steps<true, true>(fleet) : try_steps<true, false>(fleet);
  } else {
    fleet.terms.lift ? try_steps<false, true>(fleet) : try_steps<false, false>(fleet);
  }
  if (fleet.any_settled) go_straight(fleet);
  fleet.seen == Seen::throughout ? rate_steps<Seen::throughout>(fleet)
                                 : rate_steps<Seen::at_ends_of_legs>(fleet);
}

template <class T>
void settle(Course<T>& course, Mask<T> settles) {
  Flight<T>& flight = course.flight;
  const AirLaw<T>& law = course.body.law;
  const Vec3<T> terminal = terminal_velocity(law, flight.airspeed);
  // Without damping, a body settles only if nothing moves it.
  const Mask<T> is_damped =
      is_finite(terminal) & (law.damping(flight.airspeed) >= least_damping<T>);
  flight.knot = {select(settles & is_damped, terminal, flight.knot.velocity),
                 select(settles, Vec3<T>::zero(), flight.knot.acceleration)};
  flight.speed = largest_magnitude(flight.knot.velocity);
  flight.duration = select(settles, course.end - flight.time, flight.duration);
  course.settled |= settles;
}

template void try_legs(const Fleet<float>&);
template void try_legs(const Fleet<double>&);
template void settle(Course<float>&, Mask<float>);
template void settle(Course<double>&, Mask<double>);

}  // namespace volley::VOLLEY_TARGET
