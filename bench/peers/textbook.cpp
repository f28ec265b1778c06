#include <algorithm>
#include <cmath>

#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

/// The smallest positive root of a t^2 + 2 half_b t + c.
float first_root(float a, float half_b, float c) {
  if (std::abs(a) < 1e-6F) {
    if (half_b >= 0) return never;
    return -c / (2 * half_b);
  }
  const float discriminant = half_b * half_b - a * c;
  if (discriminant < 0) return never;
  const float root = std::sqrt(discriminant);
  const float one = (-half_b - root) / a;
  const float other = (-half_b + root) / a;
  const float earlier = std::min(one, other);
  const float time = earlier > 0 ? earlier : std::max(one, other);
  if (time <= 0) return never;
  return time;
}

Answer aim(const Shot& shot) {
  const Vec offset = shot.target_position - shot.shooter_position;
  const Vec velocity = shot.target_velocity - shot.shooter_velocity;
  const float time = first_root(dot(velocity, velocity) - shot.speed * shot.speed,
                                dot(offset, velocity), dot(offset, offset));
  if (time == never) return {};
  // The shot's path is speed * time long, which spares a square root.
  return {Status::hit, time, (offset + velocity * time) * (1 / (shot.speed * time))};
}

}  // namespace

void textbook(const Shot* shots, Answer* answers, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) answers[i] = aim(shots[i]);
}

}  // namespace volley::peers
