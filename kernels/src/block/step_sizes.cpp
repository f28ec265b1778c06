// Rates the Runge-Kutta steps of flights in air, and chooses how long they are. Compiled once for
// each instruction set, and shared by all kernels.
//
// Each job is a pass over the courses, so that their square roots and divisions overlap.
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
  double boldness;       // the effort of a first guess, over the fifth root of the tolerance
  double fading;         // the mean acceleration over that guess, as a share of the first
  double first_caution;  // the share that is tried of the first step that seems possible
  double caution;        // and of a later one
  double stretch;        // how much longer a later one may be, if that ends the flight
};

template <Seen Where>
constexpr Pacing pacing = Where == Seen::throughout ? Pacing{6, 0.8, 0.92, 0.95, 1.1}
                                                    : Pacing{7.2, 0.68, 0.83, 0.88, 1.25};

/// How a leg's error compares with what it may be.
template <class T>
struct Accuracy {
  Mask<T> suffices;
  Lanes<T> room;  // about how many times longer the leg could have been

  VOLLEY_INLINE static Accuracy of(Lanes<T> error, Lanes<T> allowed) {
    return {error <= min(allowed, largest<T>), rough_fifth_root(allowed, min(error, infinity<T>))};
  }
  VOLLEY_INLINE Accuracy and_also(const Accuracy& other) const {
    return {suffices & other.suffices, min(room, other.room)};
  }
};

template <class T>
VOLLEY_INLINE void measure_step(Course<T>& course) {
  const Lanes<T> airspeeds = course.flight.airspeed + course.last_airspeed;
  course.step.nearness = min(course.step.change / airspeeds, 1);
  course.step.stiffness = Stiffness<T>::of(course.body.law, course.turn_rate, airspeeds);
}

template <class T>
VOLLEY_INLINE Lanes<T> grown(Lanes<T> span, Lanes<T> growth, const Stiffness<T>& stiffness) {
  return max(min(span * growth, longest_step / stiffness.all()), 0.2 * span);
}

template <Seen Where, class T>
VOLLEY_INLINE void rate_step(Course<T>& course) {
  const Flight<T>& from = course.flight;
  const Lanes<T> span = abs(from.duration);
  const StepErrors<T> errors =
      errors_of(course.step.stiffness, span, course.step.change, course.step.nearness);
  const Lanes<T> damping = course.body.law.damping(course.last_airspeed);
  const Lanes<T> rest = abs(course.end - from.time);
  const Lanes<T> fading = Where == Seen::throughout ? damping : max(damping, 1 / rest);
  const Lanes<T> allowed = course.tolerance * course.scale(fading);
  // Errors add up, so the more legs there have been, the less each may make. And a step near the
  // kink may cover only half the path that its speed suggests.
  const Lanes<T> weight = (16 + course.legs) * (1 + square(square(course.step.nearness)));
  Accuracy<T> accuracy = Accuracy<T>::of(errors.at_end * weight, allowed * (16 * share_at_end));
  if constexpr (Where == Seen::throughout) {
    // An error within a leg is not carried on, so it is held only to the promise: by the top
    // speed and the path's length about a quarter of the way through, where it weighs most. Both
    // are less for a body that turns back.
    const Mask<T> turns_back = course.step.change > max(from.speed, course.last_speed);
    const Lanes<T> early_speed =
        max(from.speed, 0.23 * course.last_speed) * select(turns_back, 0.6, 1);
    const Lanes<T> promised =
        min(1.5 * from.path_length / span + early_speed, max(from.top_speed, early_speed));
    accuracy = accuracy.and_also(
        Accuracy<T>::of(errors.within, course.tolerance * share_within * promised));
  }
  course.accurate = accuracy.suffices | course.settled;
  course.settles = course.ends_settled(allowed, damping);
  const Lanes<T> growth =
      min(pacing<Where>.caution * accuracy.room, select(accuracy.suffices, 5, 0.85));
  const Lanes<T> step = grown(span, growth, course.step.stiffness);
  const Lanes<T> stretched = pacing<Where>.stretch * step;
  course.step.next_step = select(accuracy.suffices & (rest - span <= stretched), stretched, step);
}

template <Seen Where, class T>
VOLLEY_INLINE void guess_first_step(Course<T>& course, AirTerms terms) {
  Lanes<T> tolerance = min(course.tolerance, loosest_step_tolerance);
  if (terms.lift) {
    const Lanes<T> damping = course.body.law.damping(course.flight.airspeed);
    tolerance = tolerance / loop_factor(course.turn_rate, damping, course.end);
  }
  course.tolerance = tolerance;
  const Lanes<T> effort =
      min(pacing<Where>.boldness * rough_fifth_root<T>(tolerance, 1), longest_step);
  course.step.next_step = effort / course.coming_stiffness();
}

/// Such a flight, as over one frame, is tried whole.
template <class T>
VOLLEY_INLINE Mask<T> is_brief(const Course<T>& course) {
  return course.step.next_step >= 4 * abs(course.end);
}

template <class T>
VOLLEY_INLINE Lanes<T> guess_of(const Course<T>& course) {
  return min(course.step.next_step, abs(course.end));
}

/// Where the guess would end under the forces at its start.
template <Seen Where, class T>
VOLLEY_INLINE void foresee_first_step(Course<T>& course) {
  const Knot<T>& first = course.flight.knot;
  const Vec3<T> change =
      first.acceleration * times_sign(pacing<Where>.fading * guess_of(course), course.end);
  course.step.change = length(change);
  course.last_airspeed = length(first.velocity + change - course.body.law.wind);
}

/// Rating the guess costs far less than a step that is too short or too long.
template <Seen Where, class T>
VOLLEY_INLINE void correct_first_step(Course<T>& course) {
  const Lanes<T> guess = guess_of(course);
  const StepErrors<T> errors =
      errors_of(course.step.stiffness, guess, course.step.change, course.step.nearness);
  const Lanes<T> allowed = course.tolerance * max(course.flight.speed, 0.25 * course.step.change);
  const Accuracy<T> accuracy = Where == Seen::throughout
                                   ? Accuracy<T>::of(errors.within, allowed * share_within)
                                   : Accuracy<T>::of(errors.at_end, allowed * share_at_end);
  const Lanes<T> growth = min(pacing<Where>.first_caution * accuracy.room, 5);
  course.step.next_step =
      select(is_brief(course), course.step.next_step, grown(guess, growth, course.step.stiffness));
}

template <class T>
VOLLEY_INLINE void adopt_first_step(Course<T>& course) {
  course.flight.duration = times_sign(min(guess_of(course), course.flight.duration), course.end);
}

template <Seen Where, class T>
VOLLEY_NOINLINE void plan_first_steps_seen(const Fleet<T>& fleet) {
  const AirTerms terms = fleet.terms;
  Mask<T> is_long = Mask<T>::of(false);
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    guess_first_step<Where>(course, terms);
    is_long |= course.flying & !is_brief(course);
  });
  if (fleet.legs == Legs::mild || !any(is_long)) {
    return each_course(fleet,
                       [](Course<T>& course) VOLLEY_INLINE_LAMBDA { adopt_first_step(course); });
  }
  each_course(fleet,
              [](Course<T>& course) VOLLEY_INLINE_LAMBDA { foresee_first_step<Where>(course); });
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA { measure_step(course); });
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    correct_first_step<Where>(course);
    adopt_first_step(course);
  });
}

template <Seen Where, class T>
VOLLEY_NOINLINE void rate_steps_seen(const Fleet<T>& fleet) {
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA { rate_step<Where>(course); });
}

}  // namespace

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
template void rate_steps(const Fleet<float>&);
template void rate_steps(const Fleet<double>&);

}  // namespace volley::VOLLEY_TARGET
