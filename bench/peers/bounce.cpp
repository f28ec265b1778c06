#include "bench/peers/bounce.hpp"

#include <algorithm>

#include "bench/peers/vec.hpp"

namespace volley::peers {

void textbook_bounce(const BatContact* contacts, Rebound* rebounds, std::size_t count,
                     BatAndBall pair) {
  const float per_gyration = 1 / pair.gyration;
  const float per_inertia = 1 / pair.inertia;
  const float spin_per_rub = per_inertia / pair.radius;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [velocity, spin, normal, surface_velocity, along] = contacts[i];
    const Vec relative = velocity - surface_velocity;
    const float closing_speed = -dot(relative, normal);
    if (closing_speed <= 0) {
      rebounds[i] = {Status::miss, velocity, spin};
      continue;
    }
    const float lever = (along - pair.balance) * per_gyration;
    const float give = 1 + pair.mass_ratio * (1 + lever * lever);
    const float push = (1 + pair.restitution) * closing_speed / give;
    const Vec slip = relative + normal * closing_speed - cross(spin, normal) * pair.radius;
    const float share = std::min(pair.friction * push / std::max(length(slip), 1e-12F),
                                 (1 + pair.grip) / (give + per_inertia));
    rebounds[i] = {Status::hit, velocity + normal * push - slip * share,
                   spin + cross(normal, slip) * (share * spin_per_rub)};
  }
}

}  // namespace volley::peers
