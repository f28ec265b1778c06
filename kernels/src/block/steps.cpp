// Works out a Runge-Kutta step of flights in air. Compiled once for each instruction set, and
// shared by all kernels.
//
// Each stage waits for a square root and then a division, so it is two passes over the courses. The
// last has twice the sums, so it is three.
// Unrolling them over several courses is no faster, as that code outgrows a core's decoded cache.
#include "block/course.hpp"

#include "math/runge_kutta.hpp"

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

template <AirTerms Terms, class T>
VOLLEY_INLINE Vec3<T> acceleration_in(const Course<T>& course, const Vec3<T>& velocity,
                                      const Vec3<T>& airflow) {
  return acceleration_at(course.body.law, Terms, velocity, airflow, held(course.last_airspeed));
}

/// Between the passes, the stage's own place holds its airflow, or what gives its velocity too.
template <int Stage, AirTerms Terms, class T, class Each>
VOLLEY_INLINE void run_stage(Each each) {
  each([](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    if (Stage == 1) course.first_airflow = course.flight.knot.velocity - course.body.law.wind;
    const Vec3<T> change = change_by<Stage>(runge_kutta::stages[Stage], course);
    const Vec3<T> airflow = course.first_airflow + change;
    acceleration_of(course, Stage) = Terms.drag ? change : airflow;
    course.last_airspeed = length(airflow);
  });
  each([](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    Vec3<T>& place = acceleration_of(course, Stage);
    place = acceleration_in<Terms>(course, course.flight.knot.velocity + place,
                                   Terms.drag ? course.first_airflow + place : place);
  });
}

template <AirTerms Terms, class T, class Each>
VOLLEY_INLINE void end_legs(Each each) {
  constexpr int all = runge_kutta::stage_count;
  each([](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    course.whole_change = change_by<all>(runge_kutta::stages[all], course);
  });
  each([](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Vec3<T> first = course.flight.knot.velocity;
    const Vec3<T> change = course.whole_change;
    const Vec3<T> last = first + change;
    course.last_airspeed = length(last - course.body.law.wind);
    course.vectors[course.mean_velocity] =
        first + change_by<all>(runge_kutta::mean_velocity, course);
    course.vectors[course.last_velocity] = last;
    course.step.size.change = length(change);
  });
  each([](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Vec3<T> last = course.vectors[course.last_velocity];
    course.vectors[course.last_acceleration] =
        acceleration_in<Terms>(course, last, last - course.body.law.wind);
  });
}

template <AirTerms Terms, class T, class Each>
VOLLEY_NOINLINE void run_stages_of(Each each) {
  run_stage<1, Terms, T>(each);
  run_stage<2, Terms, T>(each);
  run_stage<3, Terms, T>(each);
  run_stage<4, Terms, T>(each);
  run_stage<5, Terms, T>(each);
  run_stage<6, Terms, T>(each);
  end_legs<Terms, T>(each);
}

template <bool Drag, bool Lift, class T>
VOLLEY_INLINE void run_stages(const Fleet<T>& fleet) {
  constexpr AirTerms terms{.drag = Drag, .lift = Lift};
  // A lone course has nothing to hide its waits behind, so it keeps its stages in registers.
  if (fleet.end - fleet.first == 1) {
    return run_stages_of<terms, T>([course = *fleet.first](auto visit)
                                       VOLLEY_INLINE_LAMBDA { visit(*course); });
  }
  run_stages_of<terms, T>([&](auto visit) VOLLEY_INLINE_LAMBDA { each_course(fleet, visit); });
}

}  // namespace

template <class T>
void try_steps(const Fleet<T>& fleet) {
  if (fleet.terms.drag) {
    fleet.terms.lift ? run_stages<true, true>(fleet) : run_stages<true, false>(fleet);
  } else {
    fleet.terms.lift ? run_stages<false, true>(fleet) : run_stages<false, false>(fleet);
  }
  rate_steps(fleet);
}

template void try_steps(const Fleet<float>&);
template void try_steps(const Fleet<double>&);

}  // namespace volley::VOLLEY_TARGET
