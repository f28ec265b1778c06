// Aims with Volley and lets an engine fly the shots.
#pragma once

#include <functional>
#include <vector>

#include <volley/integrator.hpp>

#include "support/batch/random.hpp"

namespace volley::engines {

using support::Point;

struct Launch {
  Point position;
  Point velocity;
  Point gravity;
  double drag{};
  double step{};
  /// The acceleration at a velocity, which the game applies as a force before each step.
  std::function<Point(Point velocity)> air = [](Point) { return Point{}; };
};

struct Engine {
  Integrator integrator{};
  bool is_flat{};  // has no z
  /// A body's position at the launch and after each of `ticks` steps.
  std::function<std::vector<Point>(const Launch& launch, int ticks)> fly;
};

/// Fires `ballistic`'s velocity at moving targets on both arcs, with damping, at 30 and 60 Hz.
/// Every shot must hit, while nearly all that are aimed with the `exact` law must miss.
void expect_shots_to_hit(const Engine& engine);

/// The same with spinning balls in wind. Nearly all that are aimed with `exact` must miss.
void expect_shots_in_air_to_hit(const Engine& engine);

/// `flight` must pass through the engine's position at every tick.
void expect_flight_to_follow(const Engine& engine);

}  // namespace volley::engines
