#include <algorithm>

#include "bench/peers/swings.hpp"
#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

constexpr float close_enough = 1e-5F;

Answer advance(const Swing& swing, Equipment equipment) {
  // Seen from the knob.
  const Vec ball_from = swing.ball_from - swing.knob_from;
  const Vec ball_travel = swing.ball_to - swing.knob_to - ball_from;
  const Vec tip_from = swing.tip_from - swing.knob_from;
  const Vec tip_travel = swing.tip_to - swing.knob_to - tip_from;
  const float radius = equipment.ball_radius + equipment.bat_radius;

  for (float time = 0; time <= 1;) {
    const Vec ball = ball_from + ball_travel * time;
    const Vec tip = tip_from + tip_travel * time;
    const float along = std::clamp(dot(ball, tip) / std::max(dot(tip, tip), 1e-30F), 0.0F, 1.0F);
    const Vec apart = ball - tip * along;
    const float distance = length(apart);
    const float gap = distance - radius;
    if (gap <= close_enough) {
      return {time == 0 && gap <= 0 ? Status::overlap : Status::hit, time * equipment.duration,
              apart * (1 / std::max(distance, 1e-30F))};
    }
    // Along the separating direction, no point of the bat closes faster than one of its ends.
    const float closing = std::max(dot(tip_travel, apart), 0.0F) - dot(ball_travel, apart);
    if (closing <= 0) break;
    time += gap * distance / closing;
  }
  return {};
}

}  // namespace

void advancement(const Swing* swings, Answer* answers, std::size_t count, Equipment equipment) {
  for (std::size_t i = 0; i < count; ++i) answers[i] = advance(swings[i], equipment);
}

}  // namespace volley::peers
