// The field on which select_target and sweep are timed.
#pragma once

#include <numbers>

#include "support/workloads/scene.hpp"

namespace volley::support {

inline constexpr double battle_shot_speed = 100;
inline constexpr double battle_unit_speed = 10;
inline constexpr double battle_frame_time = 1.0 / 30;
inline constexpr double battle_unit_radius = 0.5;

/// Of a level square on which a hundred of the targets are within a second's flight.
inline double battlefield_side(std::size_t targets) {
  constexpr double area_in_reach = std::numbers::pi * battle_shot_speed * battle_shot_speed;
  return std::sqrt(static_cast<double>(targets) * area_in_reach / 100);
}

/// Spreads units evenly over the field, moving any way.
inline void deploy(Columns<double>& units, std::string_view position, std::string_view velocity,
                   Random& random) {
  const double side = battlefield_side(units.rows());
  fill(units, position, [&] { return in_level_square(random, side / 2); });
  fill(units, velocity, [&] { return random.within(battle_unit_speed); });
}

/// Of length 1.
inline Point level_heading(Random& random) {
  const Point point = in_level_disc(random, 1);
  return point * (1 / length(point));
}

}  // namespace volley::support
