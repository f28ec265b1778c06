// Rates the Runge-Kutta steps of flights in air, and chooses how long they are. Compiled once for
// each instruction set, and shared by all kernels.
//
// Each job is a pass over the courses, so that their square roots and divisions overlap.
#include "block/assert.hpp"
#include "block/course.hpp"
#include "math/step_error.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

constexpr double loosest_step_tolerance = 5e-3;

/// The shares of the tolerance that a step may use up, at its end and on its way.
constexpr double share_at_end = 0.7;
constexpr double share_within = 0.75;

/// Fitted so that about the fewest steps are tried on thrown and batted balls. They only choose the
/// step that is tried; its error is rated all the same.
struct Pacing {
  double probe;          // the share of a first guess that is rated
  double fading;         // the mean acceleration over that, as a multiple of the first
  double first_caution;  // the multiple that is tried of the first step that seems possible
  double caution;        // and of a later one
  double stretch;        // how much longer a later one may be, if that ends the flight
};

template <Seen Where>
constexpr Pacing pacing = Where == Seen::throughout ? Pacing{0.3, 1.75, 1.53, 0.96, 1.15}
                                                    : Pacing{0.76, 0.93, 0.92, 0.86, 1.2};

/// The effort of a first guess, over the fifth root of the tolerance.
template <Seen Where>
constexpr double boldness = Where == Seen::throughout ? 6 : 7.2;

template <class T>
VOLLEY_INLINE void measure_step(Course<T>& course) {
  course.step.size = StepSize<T>::of(course.body.law, course.turn_rate, course.step.size.change,
                                     course.flight.airspeed, course.last_airspeed);
}

template <class T>
VOLLEY_INLINE Lanes<T> grown(Lanes<T> span, Lanes<T> growth, Lanes<T> stiffness) {
  return max(min(span * growth, longest_step / stiffness), 0.2 * span);
}

template <Seen Where, class T>
VOLLEY_INLINE void rate_step(Course<T>& course) {
  const Flight<T>& from = course.flight;
  const Lanes<T> span = abs(from.duration);
  const StepErrors<T> errors = errors_of(course.step.size, span);
  const Lanes<T> stiffness = course.step.size.stiffness.all();
  // Quadratic drag weakens as it slows the body, so it counts for less.
  const Lanes<T> damping = course.body.law.damping(0.25 * course.last_airspeed);
  const Lanes<T> fading =
      Where == Seen::throughout ? damping : max(damping, 1 / abs(course.end - from.time));
  // Errors add up, so the more legs there have been, the less each may make.
  const Lanes<T> weight = 1 / share_at_end + course.legs * (1 / share_at_end / 16);
  // A body that starts, stops or turns back covers only about half the path that its speed
  // suggests.
  const Lanes<T> speed = max(from.speed, course.last_speed);
  const Lanes<T> pace = max(min(1.8 * speed - course.step.size.change, speed), 0.55 * speed);
  const Allowance<T> at_end{errors.at_end * weight, course.tolerance * course.scale(pace, fading)};
  Mask<T> suffices = at_end.is_kept();
  if constexpr (Where == Seen::throughout) {
    // An error within a leg is not carried on, so it is held only to the promise: by the top
    // speed and the path's length about a quarter of the way through, where it weighs most. Both
    // are less for a body that turns back.
    const Mask<T> turns_back = course.step.size.change > speed;
    const Lanes<T> early_speed =
        max(from.speed, 0.23 * course.last_speed) * select(turns_back, 0.6, 1);
    const Lanes<T> promised =
        min(1.5 * from.path_length / span + early_speed, max(from.top_speed, early_speed));
    const Allowance<T> within{errors.within, course.tolerance * share_within * promised};
    suffices &= within.is_kept();
    course.rating.within = within;
  }
  course.rating.at_end = at_end;
  course.rating.stiffness = stiffness;
  course.accurate = suffices | course.settled;
}

template <Seen Where, class T>
VOLLEY_INLINE void plan_next_step(Course<T>& course) {
  Flight<T>& flight = course.flight;
  const StepRating<T>& rating = course.rating;
  const Lanes<T> span = abs(flight.duration);
  const Lanes<T> rest = course.end - flight.time;
  Lanes<T> room = rating.at_end.room();
  if constexpr (Where == Seen::throughout) room = min(room, rating.within.room());
  const Lanes<T> growth = min(pacing<Where>.caution * room, select(course.accurate, 5, 0.85));
  const Lanes<T> step = select(course.halves, 0.5 * span, grown(span, growth, rating.stiffness));
  const Mask<T> moved_on = course.accurate & !course.halves;
  const Mask<T> is_last = abs(rest) <= step * select(moved_on, pacing<Where>.stretch, 1);
  // Rounded as the clock will round it, so that no error builds up in the time.
  const Lanes<T> duration =
      select(is_last, rest, (flight.time + times_sign(step, course.end)) - flight.time);
  course.flying &= abs(duration) > 0;
  VOLLEY_ASSERT_WHERE(course.flying, abs(flight.time) < abs(course.end));
  flight.duration = select(course.flying, duration, flight.duration);
  course.settles = course.flying & moved_on & course.ends_settled(rating.at_end.allowed);
}

template <Seen Where, class T>
VOLLEY_INLINE void guess_first_step(Course<T>& course) {
  Lanes<T> tolerance = min(course.tolerance, loosest_step_tolerance);
  if (const Mask<T> loops = may_loop(course.turn_rate, course.end); any(loops))
    tolerance = select(
        loops, tolerance / loop_factor(course.body.law, course.turn_rate, course.end), tolerance);
  course.tolerance = tolerance;
  const Lanes<T> effort = min(boldness<Where> * rough_fifth_root<T>(tolerance, 1), longest_step);
  course.step.guess = effort / course.coming_stiffness();
}

/// Such a flight, as over one frame, is tried whole.
template <class T>
VOLLEY_INLINE Mask<T> is_brief(const Course<T>& course) {
  return course.step.guess >= 4 * abs(course.end);
}

template <Seen Where, class T>
VOLLEY_INLINE Lanes<T> probe_of(const Course<T>& course) {
  return min(pacing<Where>.probe * course.step.guess, abs(course.end));
}

/// Where the probe would end under the forces at its start.
template <Seen Where, class T>
VOLLEY_INLINE void foresee_first_step(Course<T>& course) {
  const Knot<T>& first = course.flight.knot;
  const Vec3<T> change =
      first.acceleration * times_sign(pacing<Where>.fading * probe_of<Where>(course), course.end);
  course.step.size.change = length(change);
  course.last_airspeed = length(first.velocity + change - course.body.law.wind);
}

/// Rating a probe costs far less than a step that is too short or too long.
template <Seen Where, class T>
VOLLEY_INLINE void correct_first_step(Course<T>& course) {
  const Lanes<T> probe = probe_of<Where>(course);
  const StepErrors<T> errors = errors_of(course.step.size, probe);
  const Lanes<T> allowed =
      course.tolerance * max(course.flight.speed, 0.25 * course.step.size.change);
  const Allowance<T> allowance = Where == Seen::throughout
                                     ? Allowance<T>{errors.within, allowed * share_within}
                                     : Allowance<T>{errors.at_end, allowed * share_at_end};
  const Lanes<T> growth = min(pacing<Where>.first_caution * allowance.room(), 5);
  course.step.guess = select(is_brief(course), course.step.guess,
                             grown(probe, growth, course.step.size.stiffness.all()));
}

template <class T>
VOLLEY_INLINE void adopt_first_step(Course<T>& course) {
  const Lanes<T> guess = min(course.step.guess, abs(course.end));
  course.flight.duration = times_sign(min(guess, course.flight.duration), course.end);
}

template <Seen Where, class T>
VOLLEY_NOINLINE void plan_first_steps_seen(const Fleet<T>& fleet) {
  Mask<T> is_long = Mask<T>::of(false);
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    guess_first_step<Where>(course);
    is_long |= course.flying & !is_brief(course);
  });
  if (fleet.legs == Legs::mild || !any(is_long)) {
    return each_course(fleet,
                       [](Course<T>& course) VOLLEY_INLINE_LAMBDA { adopt_first_step(course); });
  }
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    foresee_first_step<Where>(course);
    measure_step(course);
  });
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    correct_first_step<Where>(course);
    adopt_first_step(course);
  });
}

template <Seen Where, class T>
VOLLEY_NOINLINE void rate_steps_seen(const Fleet<T>& fleet) {
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA { rate_step<Where>(course); });
}

template <Seen Where, class T>
VOLLEY_NOINLINE Mask<T> plan_next_steps_seen(const Fleet<T>& fleet) {
  Mask<T> settles = Mask<T>::of(false);
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    plan_next_step<Where>(course);
    settles |= course.settles;
  });
  return settles;
}

}  // namespace

template <class T>
void plan_next_steps(Fleet<T>& fleet) {
  const Mask<T> settles = fleet.seen == Seen::throughout
                              ? plan_next_steps_seen<Seen::throughout>(fleet)
                              : plan_next_steps_seen<Seen::at_ends_of_legs>(fleet);
  if (any(settles)) settle(fleet);
}

template <class T>
void plan_first_steps(const Fleet<T>& fleet) {
  fleet.seen == Seen::throughout ? plan_first_steps_seen<Seen::throughout>(fleet)
                                 : plan_first_steps_seen<Seen::at_ends_of_legs>(fleet);
}

template <class T>
void rate_steps(const Fleet<T>& fleet) {
  const AirTerms terms = fleet.terms;
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    measure_step(course);
    course.last_speed = speed_of(course.vectors[course.last_velocity], course.last_airspeed, terms);
  });
  if (fleet.any_settled) go_straight(fleet);
  fleet.seen == Seen::throughout ? rate_steps_seen<Seen::throughout>(fleet)
                                 : rate_steps_seen<Seen::at_ends_of_legs>(fleet);
}

template void plan_first_steps(const Fleet<float>&);
template void plan_first_steps(const Fleet<double>&);
template void plan_next_steps(Fleet<float>&);
template void plan_next_steps(Fleet<double>&);
template void rate_steps(const Fleet<float>&);
template void rate_steps(const Fleet<double>&);

}  // namespace volley::VOLLEY_TARGET
