// The bounds on a step's error are fitted, so they are checked against the reference on new steps.
#include <gtest/gtest.h>

#include <algorithm>

#include "block/course.hpp"
#include "scalar_ref/air/path.hpp"
#include "support/batch/random.hpp"

namespace volley::stepped {
namespace {

using support::Point;
using support::Random;
using Vector = scalar_ref::Vec3<double>;

constexpr int step_count = 20000;
constexpr double rounding = 1e-13;  // of speeds near 1

Vector vector_of(Point a) { return {a.x, a.y, a.z}; }
Vec3<double> lanes_of(const Vector& a) { return {a.x, a.y, a.z}; }

double value_of(Lanes<double> lanes) {
  double value = 0;
  lanes.store(&value);
  return value;
}

double distance(const Vec3<double>& a, const Vector& b) {
  return value_of(length(a - lanes_of(b)));
}

/// A step that lasts 1 and starts at an airspeed of 1.
struct Step {
  scalar_ref::Medium<double> medium;
  scalar_ref::Air<double> air;
  Vector velocity;
};

Step draw_step(Random& random) {
  const auto strength = [&](double most) {
    return random.chance(0.3) ? 0 : random.log_uniform(1e-3, most);
  };
  Step step;
  const Point airflow = random.direction();
  // Gravity that opposes the airflow leads through the law's kink.
  const Point aside = random.direction();
  const Point down = random.chance(0.3) ? unit(aside * strength(1) - airflow) : aside;
  step.medium.gravity = vector_of(down * random.log_uniform(1e-2, 30));
  step.medium.drag = strength(2);
  step.air.air_drag = strength(1);
  step.air.spin_drag = strength(2);
  step.air.magnus = strength(4);
  step.air.magnus_saturation = strength(30);
  step.air.spin = vector_of(random.direction());
  step.air.wind = vector_of(random.within(2));
  step.velocity = vector_of(airflow) + step.air.wind;
  return step;
}

void try_step(const Step& step, Course<double>& course) {
  const AirLaw<double> law{lanes_of(step.medium.gravity),
                           lanes_of(step.air.wind),
                           lanes_of(step.air.spin * step.air.magnus),
                           step.medium.drag,
                           step.air.air_drag,
                           step.air.spin_drag,
                           max(Lanes<double>(step.air.magnus_saturation), smallest_normal<double>)};
  const AirTerms terms{.drag = true, .lift = true};
  const Vec3<double> velocity = lanes_of(step.velocity);
  course.body.law = law;
  course.turn_rate = step.air.magnus;
  course.flight.knot = {velocity,
                        acceleration_at<double>(law, terms, velocity, velocity - law.wind, 1)};
  course.flight.airspeed = course.flight.duration = course.end = 1;
  Course<double>* const courses[] = {&course};
  try_steps(Fleet<double>{courses, courses + 1, terms, Integrator::exact, 0, Seen::throughout,
                          Legs::any, false});
}

TEST(AirStep, ItsErrorsKeepToTheirBounds) {
  Random random(12);
  double worst_at_end = 0;
  double worst_within = 0;
  for (int tried = 0; tried < step_count;) {
    const Step step = draw_step(random);
    Course<double> course{};
    try_step(step, course);
    const Leg<double> leg = course.leg(false);
    const auto size = StepSize<double>::of(course.body.law, course.turn_rate,
                                           length(leg.last.velocity - leg.first.velocity), 1,
                                           course.last_airspeed);
    const double effort = value_of(size.stiffness.all());
    if (!(effort <= longest_step)) continue;
    ++tried;
    const auto bounds = errors_of<double>(size, 1);
    const double share_of_flight = std::clamp(value_of(size.nearness) + effort / 4, 0.02, 1.0);

    scalar_ref::AirPath<double> path(step.medium, step.air, step.velocity);
    for (int eighth = 1; eighth <= 8; ++eighth) {
      const double time = eighth / 8.0;
      const auto truth = path.fly_to(time);
      ASSERT_TRUE(truth) << "step " << tried;
      const auto point = leg.at(time);
      const double of_velocity = distance(point.velocity, truth->velocity) - rounding;
      const double of_mean = distance(point.travel, truth->travel) / time - rounding;
      if (eighth < 8) {
        worst_within =
            std::max(worst_within, std::max(of_velocity, of_mean) / value_of(bounds.within));
      } else {
        const double carried = of_velocity / share_of_flight;
        worst_at_end = std::max(worst_at_end,
                                std::max(carried, of_mean + carried / 2) / value_of(bounds.at_end));
      }
    }
  }
  EXPECT_LE(worst_at_end, 1);
  EXPECT_LE(worst_within, 1);
  // A bound that is never neared costs steps.
  EXPECT_GE(worst_at_end, 0.3);
  EXPECT_GE(worst_within, 0.3);
}

}  // namespace
}  // namespace volley::stepped
