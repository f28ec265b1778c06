#include "bench/peers/fielding.hpp"

#include <algorithm>

#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

Answer step_until_caught(const FlyBallChase& chase, const Ballpark& park) {
  constexpr float step = 1.0F / 60;
  const float spin_rate = length(chase.spin);
  const float spin_drag = park.spin_drag * spin_rate;
  const float saturation = park.magnus_saturation * spin_rate;
  const Vec magnus = chase.spin * park.magnus;
  Vec ball = chase.position - chase.player_position;
  Vec velocity = chase.velocity;
  for (int tick = 0; ball.y >= park.min_height; ++tick) {
    if (ball.y <= park.max_height) {
      const float time = static_cast<float>(tick) * step;
      const float range =
          park.player_reach + chase.player_speed * std::max(time - chase.reaction, 0.0F);
      const Vec way{ball.x, 0, ball.z};
      if (dot(way, way) <= range * range)
        return {tick == 0 ? Status::overlap : Status::hit, time, way * (1 / length(way))};
    }
    const float speed = length(velocity);
    const Vec damped = velocity * (1 - step * (park.air_drag * speed + spin_drag));
    velocity = damped + Vec{0, step * park.gravity, 0} +
               cross(magnus, velocity) * (step * speed / (speed + saturation));
    ball = ball + velocity * step;
  }
  return {};
}

}  // namespace

void stepping_reach(const FlyBallChase* chases, Answer* answers, std::size_t count, Ballpark park) {
  for (std::size_t i = 0; i < count; ++i) answers[i] = step_until_caught(chases[i], park);
}

}  // namespace volley::peers
