// The quadratic formula for a straight shot, as a game would paste it.
#pragma once

#include "bench/peers/answers.hpp"

namespace volley::peers {

struct Shot {
  Vec shooter_position, shooter_velocity, target_position, target_velocity;
  float speed{};
};

struct Vec2 {
  float x{}, y{};
};

/// It shoots from `gun`, and is shot at where its `body` is.
struct FlatUnit {
  Vec2 gun_position, gun_velocity, body_position, body_velocity;
  float speed{};
  std::int32_t target{};
};

struct FlatAnswer {
  Status status = Status::miss;
  float time = never;
  Vec2 direction{};
};

VOLLEY_PEERS_EXPORT void textbook(const Shot* shots, Answer* answers, std::size_t count);
VOLLEY_PEERS_EXPORT void textbook_2d(const FlatUnit* units, FlatAnswer* answers, std::size_t count);

}  // namespace volley::peers
