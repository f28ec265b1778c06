// Every stepped integrator against a plain loop in the order of its engine.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "support/batch/batch.hpp"
#include "tests/engines/firing_range.hpp"

namespace volley::engines {
namespace {

Point next_velocity(Integrator integrator, Point velocity, const Launch& launch) {
  const Point gained = (launch.gravity + launch.air(velocity)) * launch.step;
  const double loss = launch.drag * launch.step;
  switch (integrator) {
    case Integrator::physx:
    case Integrator::unity_physics:
      return (velocity + gained) * (1 - loss);
    case Integrator::godot:
    case Integrator::euler:
      return velocity * (1 - loss) + gained;
    case Integrator::box2d_2:
      return (velocity + gained) / (1 + loss);
    case Integrator::box2d_3:
      return velocity / (1 + loss) + gained;
    default:
      return velocity * std::pow(1 - launch.drag, launch.step) + gained;
  }
}

/// The velocity with which the body moves during a tick.
Point moving_velocity(Integrator integrator, Point velocity, const Launch& launch) {
  if (integrator == Integrator::euler) return velocity;
  if (integrator != Integrator::unity_physics) return next_velocity(integrator, velocity, launch);
  return velocity + (launch.gravity + launch.air(velocity)) * launch.step;
}

Engine plain_loop(Integrator integrator) {
  return {
      integrator, false, [integrator](const Launch& launch, int ticks) {
        std::vector<Point> path{launch.position};
        Point velocity = launch.velocity;
        for (int tick = 0; tick < ticks; ++tick) {
          path.push_back(path.back() + moving_velocity(integrator, velocity, launch) * launch.step);
          velocity = next_velocity(integrator, velocity, launch);
        }
        return path;
      }};
}

class PlainLoop : public testing::TestWithParam<Integrator> {};

TEST_P(PlainLoop, ShotsHitMovingTargets) { expect_shots_to_hit(plain_loop(GetParam())); }
TEST_P(PlainLoop, ShotsHitThroughAir) { expect_shots_in_air_to_hit(plain_loop(GetParam())); }
TEST_P(PlainLoop, FlightPassesThroughEveryTick) { expect_flight_to_follow(plain_loop(GetParam())); }

TEST_P(PlainLoop, FlightReportsTheEnginesVelocity) {
  const Launch launch{{}, {20, 15, -5}, {0, -9.81, 0}, 0.5, 1.0 / 30};
  constexpr std::size_t ticks = 90;
  support::Batch<double> batch("flight", ticks);
  batch.inputs.set_option("integrator", static_cast<double>(GetParam()));
  batch.inputs.set_option("step", launch.step);
  batch.inputs.add("position");
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    batch.inputs.set("velocity", tick, launch.velocity);
    batch.inputs.set("gravity", tick, launch.gravity);
    batch.inputs.set("drag", tick, launch.drag);
    batch.inputs.set("time", tick, static_cast<double>(tick) * launch.step);
  }
  batch.run();
  Point velocity = launch.velocity;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    EXPECT_LE(length(batch.outputs.point("velocity", tick) - velocity), 1e-12) << "tick " << tick;
    velocity = next_velocity(GetParam(), velocity, launch);
  }
}

INSTANTIATE_TEST_SUITE_P(Integrators, PlainLoop,
                         testing::Values(Integrator::physx, Integrator::godot, Integrator::box2d_2,
                                         Integrator::box2d_3, Integrator::bullet_physics,
                                         Integrator::euler, Integrator::unity_physics),
                         [](const auto& parameter) {
                           return schema::integrator_words[static_cast<int>(parameter.param)];
                         });

/// Where a polyline first passes a plane through the origin, and how fast. Time is infinite if
/// never.
struct PolylinePass {
  double time = std::numeric_limits<double>::infinity();
  Point point;
  double normal_speed{};
};

PolylinePass first_pass(const std::vector<Point>& path, Point normal, double step) {
  for (std::size_t tick = 0; tick + 1 < path.size(); ++tick) {
    const double from = dot(path[tick], normal);
    const double to = dot(path[tick + 1], normal);
    if ((from > 0) == (to > 0)) continue;
    const double share = from / (from - to);
    return {(static_cast<double>(tick) + share) * step,
            path[tick] + (path[tick + 1] - path[tick]) * share, std::abs(to - from) / step};
  }
  return {};
}

// Games step a polyline and intersect its segments with the plane. A segment is within
// |gravity|·h²/8 of the curve, so the times differ by that distance over the speed of the pass.
TEST(Crossing, AgreesWithASteppedPolyline) {
  constexpr std::size_t rows = 2000;
  constexpr int ticks = 200;
  constexpr double step = 0.02;
  constexpr Point gravity{0, -9.81, 0};
  support::Random random(11);
  support::Batch<double> batch("crossing", rows);
  batch.inputs.set_option("integrator", VOLLEY_INTEGRATOR_PHYSX);
  batch.inputs.set_option("step", step);
  batch.inputs.add("plane_point");
  for (std::size_t row = 0; row < rows; ++row) {
    batch.inputs.set("position", row, random.within(8));
    batch.inputs.set("velocity", row, random.within(20));
    batch.inputs.set("gravity", row, gravity);
    batch.inputs.set("plane_normal", row, row % 2 == 0 ? Point{0, 1, 0} : random.direction());
    batch.inputs.set("max_time", row, ticks * step);
  }
  batch.run();

  const double sag = length(gravity) * step * step / 8;
  std::size_t compared = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const Launch launch{batch.inputs.point("position", row), batch.inputs.point("velocity", row),
                        gravity, 0, step};
    const Point normal = batch.inputs.point("plane_normal", row);
    const PolylinePass pass =
        first_pass(plain_loop(Integrator::physx).fly(launch, ticks), normal, step);
    const double time = batch.outputs.get("time", row);
    if (std::isinf(pass.time)) {
      // Only a graze between two ticks escapes the polyline.
      const double normal_speed = std::abs(dot(batch.outputs.point("velocity", row), normal));
      EXPECT_TRUE(std::isinf(time) || normal_speed <= length(gravity) * step) << "row " << row;
      continue;
    }
    const double lag = sag / pass.normal_speed + 1e-12;
    const double top_speed = length(launch.velocity) + length(gravity) * (time + step);
    EXPECT_NEAR(time, pass.time, lag) << "row " << row;
    EXPECT_LE(length(batch.outputs.point("position", row) - pass.point), sag + lag * top_speed);
    ++compared;
  }
  EXPECT_GE(compared, rows / 2);
}

}  // namespace
}  // namespace volley::engines
