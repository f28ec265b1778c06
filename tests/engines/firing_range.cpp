#include "tests/engines/firing_range.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include <volley/balls.hpp>

#include "support/batch/batch.hpp"

namespace volley::engines {
namespace {

using support::Batch;

constexpr Point gravity{0, -9.8125, 0};  // a float
constexpr float steps[] = {1.0F / 30, 1.0F / 60};
constexpr std::size_t shots = 200;

void set_integrator(Batch<float>& batch, Integrator integrator, double step) {
  batch.inputs.set_option("integrator", static_cast<double>(integrator));
  batch.inputs.set_option("step", integrator == Integrator::exact ? 0 : step);
}

/// Slow enough to stay under Box2D 2.4's cap of 2 m a step.
Batch<float> duels(bool is_flat) {
  support::Random random(7);
  const auto within = [&](double radius) {
    const Point point = random.within(radius);
    return Point{point.x, point.y, is_flat ? 0 : point.z};
  };
  Batch<float> batch("ballistic", shots);
  for (std::size_t row = 0; row < shots; ++row) {
    batch.inputs.set("shooter_position", row, within(5));
    batch.inputs.set("shooter_velocity", row, within(4));
    batch.inputs.set("target_position", row, within(10) + Point{25, 0, 0});
    batch.inputs.set("target_velocity", row, within(3));
    batch.inputs.set("speed", row, random.uniform(35, 45));
    batch.inputs.set("delay", row, random.uniform(0, 0.3));
    batch.inputs.set("barrel", row, random.uniform(0, 1));
    batch.inputs.set("gravity", row, gravity);
    batch.inputs.set("drag", row, row % 5 == 0 ? 0 : random.uniform(0.01, 0.35));
    batch.inputs.set("arc", row, static_cast<double>(row % 2));
  }
  return batch;
}

constexpr AirCoefficients baseball = air_of(balls::baseball);
constexpr double air_tolerance = 1e-4;  // the default

Batch<float> duels_in_air(bool is_flat) {
  support::Random random(8);
  Batch<float> batch = duels(is_flat);
  batch.inputs.set_all("air_drag", baseball.air_drag);
  batch.inputs.set_all("spin_drag", baseball.spin_drag);
  batch.inputs.set_all("magnus", baseball.magnus);
  batch.inputs.set_all("magnus_saturation", baseball.magnus_saturation);
  for (std::size_t row = 0; row < shots; ++row) {
    const Point wind = random.within(5);
    const Point spin = random.within(200);
    batch.inputs.set("wind", row, is_flat ? Point{wind.x, wind.y, 0} : wind);
    batch.inputs.set("spin", row, is_flat ? Point{0, 0, spin.z} : spin);
  }
  return batch;
}

/// The law, as a game would write it from the manual.
Point air_on_a_baseball(Point velocity, Point wind, Point spin) {
  const Point u = velocity - wind;
  return -(baseball.air_drag * length(u) + baseball.spin_drag * length(spin)) * u +
         baseball.magnus * cross(spin, u) /
             (1 + baseball.magnus_saturation * length(spin) / length(u));
}

double path_length(const std::vector<Point>& path) {
  double travelled = 0;
  for (std::size_t tick = 1; tick < path.size(); ++tick)
    travelled += length(path[tick] - path[tick - 1]);
  return travelled;
}

/// An engine that sums floats rounds its position and its velocity once a tick.
double engine_rounding(const std::vector<Point>& path) {
  const double travelled = length(path.front()) + path_length(path);
  return static_cast<double>(path.size() + 32) * std::numeric_limits<float>::epsilon() * travelled /
         2;
}

/// How far the shot is from its target at the returned time, as a share of what is allowed.
double miss_share(const Engine& engine, const Batch<float>& aimed, std::size_t row, double step) {
  const auto& inputs = aimed.inputs;
  const double time = aimed.outputs.get("time", row);
  const double delay = inputs.get("delay", row);
  const Point muzzle = inputs.point("shooter_position", row) +
                       inputs.point("shooter_velocity", row) * delay +
                       aimed.outputs.point("direction", row) * inputs.get("barrel", row);
  Launch launch{muzzle, aimed.outputs.point("velocity", row), gravity, inputs.get("drag", row),
                step};
  const bool in_air = inputs.has("air_drag");
  if (in_air) {
    launch.air = [wind = inputs.point("wind", row), spin = inputs.point("spin", row)](
                     Point velocity) { return air_on_a_baseball(velocity, wind, spin); };
  }
  const double ticks = std::floor(time / step);
  const std::vector<Point> path = engine.fly(launch, static_cast<int>(ticks) + 1);
  const Point before = path[path.size() - 2];
  const Point shot = before + (path.back() - before) * (time / step - ticks);
  const Point target =
      inputs.point("target_position", row) + inputs.point("target_velocity", row) * (delay + time);

  if (in_air)
    return length(shot - target) / (air_tolerance * path_length(path) + engine_rounding(path));
  // Between ticks the engine moves on a chord. The acceleration is largest at the launch, and no
  // integrator damps faster than Bullet's.
  const double damping = -std::log1p(-launch.drag);
  const double acceleration = length(gravity) + damping * length(launch.velocity);
  return length(shot - target) / (acceleration * step * step / 8 + engine_rounding(path));
}

void expect_hits(const Engine& engine, const Batch<float>& rows) {
  for (const float step : steps) {
    Batch<float> aimed = rows;
    Batch<float> naive = aimed;
    set_integrator(aimed, engine.integrator, step);
    aimed.run();
    naive.run();
    std::size_t naive_misses = 0;
    for (std::size_t row = 0; row < shots; ++row) {
      ASSERT_EQ(aimed.outputs.get("status", row), VOLLEY_HIT) << "row " << row;
      ASSERT_EQ(naive.outputs.get("status", row), VOLLEY_HIT) << "row " << row;
      EXPECT_LE(miss_share(engine, aimed, row, step), 1) << "row " << row << ", step " << step;
      naive_misses += miss_share(engine, naive, row, step) > 1 ? 1 : 0;
    }
    EXPECT_GE(naive_misses, shots * 9 / 10);
  }
}

}  // namespace

void expect_shots_to_hit(const Engine& engine) { expect_hits(engine, duels(engine.is_flat)); }

void expect_shots_in_air_to_hit(const Engine& engine) {
  expect_hits(engine, duels_in_air(engine.is_flat));
}

void expect_flight_to_follow(const Engine& engine) {
  constexpr std::size_t ticks = 120;
  for (const float step : steps) {
    for (const float drag : {0.0F, 0.001F, 0.1F, 0.8F}) {
      const Launch launch{{1, 2, 0}, {20, 15, engine.is_flat ? 0.0 : -5.0}, gravity, drag, step};
      Batch<float> batch("flight", ticks + 1);
      set_integrator(batch, engine.integrator, step);
      for (std::size_t tick = 0; tick <= ticks; ++tick) {
        batch.inputs.set("position", tick, launch.position);
        batch.inputs.set("velocity", tick, launch.velocity);
        batch.inputs.set("gravity", tick, gravity);
        batch.inputs.set("drag", tick, drag);
        batch.inputs.set("time", tick, static_cast<double>(tick) * step);
      }
      batch.run();
      const std::vector<Point> path = engine.fly(launch, ticks);
      for (std::size_t tick = 0; tick <= ticks; ++tick) {
        ASSERT_LE(length(batch.outputs.point("position", tick) - path[tick]), engine_rounding(path))
            << "tick " << tick << ", step " << step << ", drag " << drag;
      }
    }
  }
}

}  // namespace volley::engines
