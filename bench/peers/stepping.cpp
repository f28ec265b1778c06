#include "bench/peers/air.hpp"

namespace volley::peers {

void step_to_the_floor(const FlyBall* balls, Landing* landings, std::size_t count, Ballpark park,
                       float floor) {
  constexpr float step = 1.0F / 60;
  constexpr int most_ticks = 3600;
  for (std::size_t i = 0; i < count; ++i) {
    const BallForces acceleration(park, balls[i].spin);
    Vec position = balls[i].position;
    Vec velocity = balls[i].velocity;
    landings[i] = {};
    for (int ticks = 1; ticks <= most_ticks; ++ticks) {
      velocity = velocity + acceleration(velocity) * step;
      position = position + velocity * step;
      if (position.y > floor) continue;
      const float overrun = (position.y - floor) / velocity.y;
      landings[i] = {Status::hit, static_cast<float>(ticks) * step - overrun,
                     position - velocity * overrun, velocity};
      break;
    }
  }
}

}  // namespace volley::peers
