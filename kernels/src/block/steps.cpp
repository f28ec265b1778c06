// Tries a Runge-Kutta step of flights in air. Compiled once for each instruction set, and shared by
// all kernels.
//
// Each stage waits for a square root and a division, so up to four courses take it side by side.
#include "block/course.hpp"

#include "math/runge_kutta.hpp"
#include "math/step_error.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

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
  course.step.last_drag = grip.drag;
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
      course.step.change = sqrt(length_squared(change));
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
    const AirGrip<T> grip{airspeeds[i], law.drag_factor(airspeeds[i]), Lift ? shares[i] : 0};
    if constexpr (Stage == all) {
      end_forces(course, terms, airflows[i], grip);
    } else {
      acceleration_of(course, Stage) =
          acceleration_at(law, terms, acceleration_of(course, Stage), airflows[i], grip);
    }
  });
}

template <std::size_t Count, bool Drag, bool Lift, class T>
VOLLEY_NOINLINE void run_stages_of(Course<T>* const* courses) {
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
VOLLEY_NOINLINE void run_stages(const Fleet<T>& fleet) {
  Course<T>* const* next = fleet.first;
  for (; fleet.end - next >= 4; next += 4) run_stages_of<4, Drag, Lift>(next);
  if (fleet.end - next == 3) run_stages_of<3, Drag, Lift>(next);
  if (fleet.end - next == 2) run_stages_of<2, Drag, Lift>(next);
  if (fleet.end - next == 1) run_stages_of<1, Drag, Lift>(next);
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Lanes<T> airspeeds = course.flight.airspeed + course.last_airspeed;
    course.step.nearness = min(course.step.change / airspeeds, 1);
    course.step.stiffness = Stiffness<T>::of(course.body.law, course.turn_rate, airspeeds);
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
    const StepErrors<T> errors =
        errors_of(course.step.stiffness, span, course.step.change, course.step.nearness);
    const Lanes<T> damping = course.step.last_drag + course.body.law.drag;
    const Lanes<T> fading =
        Where == Seen::throughout ? damping : max(damping, 1 / abs(course.end - from.time));
    const Lanes<T> allowed = course.tolerance * course.scale(fading);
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
    course.settles = course.ends_settled(allowed, damping);
    constexpr double caution = Where == Seen::throughout ? 0.96 : 0.93;
    course.step.next_step =
        min(span * clamp(caution * accuracy.room, 0.2, select(accuracy.suffices, 5, 0.85)),
            max(longest_step / course.step.stiffness.all, 0.2 * span));
  });
}

}  // namespace

template <class T>
void try_steps(const Fleet<T>& fleet) {
  if (fleet.terms.drag) {
    fleet.terms.lift ? run_stages<true, true>(fleet) : run_stages<true, false>(fleet);
  } else {
    fleet.terms.lift ? run_stages<false, true>(fleet) : run_stages<false, false>(fleet);
  }
  if (fleet.any_settled) go_straight(fleet);
  fleet.seen == Seen::throughout ? rate_steps<Seen::throughout>(fleet)
                                 : rate_steps<Seen::at_ends_of_legs>(fleet);
}

template void try_steps(const Fleet<float>&);
template void try_steps(const Fleet<double>&);

}  // namespace volley::VOLLEY_TARGET
