// A round paddle and a ball.
#pragma once

#include <memory>

#include "bench/peers/swings.hpp"

namespace volley::peers {

struct Quaternion {
  float x{}, y{}, z{}, w{};
};

struct Stroke {
  Vec paddle_from, paddle_to;
  Quaternion rotation_from, rotation_to;
  Vec ball_from, ball_to;
};

/// What all strokes have in common.
struct Disc {
  float radius{}, half_thickness{}, ball_radius{}, duration{};
};

/// Defined with VOLLEY_PEER_BULLET.
VOLLEY_PEERS_EXPORT std::unique_ptr<BulletSwings> make_bullet_strokes(const Stroke* strokes,
                                                                      std::size_t count, Disc disc);

}  // namespace volley::peers
