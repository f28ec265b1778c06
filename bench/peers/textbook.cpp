// One square root and two divisions a row, with no branch and no check. On a miss the direction
// means nothing.
#include "bench/peers/textbook.hpp"

#include <cmath>

#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

template <class Result, class Vector>
Result aim(Vector offset, Vector velocity, float speed) {
  const float a = dot(velocity, velocity) - speed * speed;
  const float half_b = dot(offset, velocity);
  const float c = dot(offset, offset);
  // In this form it is the first positive root if there is one, whatever the sign of `a`.
  const float time = c / (std::sqrt(half_b * half_b - a * c) - half_b);
  const bool hit = time > 0;
  // A look-up, since compilers turn a choice between floats into a branch.
  const float times[] = {never, time};
  // The shot's path is speed * time long, which spares a square root.
  return {static_cast<Status>(hit), times[hit], (offset + velocity * time) * (1 / (speed * time))};
}

}  // namespace

void textbook(const Shot* shots, Answer* answers, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Shot& shot = shots[i];
    answers[i] = aim<Answer>(shot.target_position - shot.shooter_position,
                             shot.target_velocity - shot.shooter_velocity, shot.speed);
  }
}

void textbook_2d(const FlatUnit* units, FlatAnswer* answers, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const FlatUnit& shooter = units[i];
    const FlatUnit& target = units[shooter.target];
    answers[i] = aim<FlatAnswer>(target.body_position - shooter.gun_position,
                                 target.body_velocity - shooter.gun_velocity, shooter.speed);
  }
}

}  // namespace volley::peers
