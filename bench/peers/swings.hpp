// A bat and a ball.
#pragma once

#include <memory>

#include "bench/peers/answers.hpp"

namespace volley::peers {

struct Swing {
  Vec knob_from, knob_to, tip_from, tip_to, ball_from, ball_to;
};

/// What all swings have in common.
struct Equipment {
  float ball_radius{}, bat_radius{}, duration{};
};

/// Conservative advancement for a bat whose ends move on straight lines.
VOLLEY_PEERS_EXPORT void advancement(const Swing* swings, Answer* answers, std::size_t count,
                                     Equipment equipment);

// Defined with VOLLEY_PEER_BULLET.

/// Swings as Bullet's shapes and transforms.
class BulletSwings {
 public:
  virtual ~BulletSwings() = default;
  /// Writes `answers[0]` for swing `first`, and so on.
  virtual void sweep(std::size_t first, Answer* answers, std::size_t count) = 0;
};

/// There is at least one swing, and all have a bat of the same length.
VOLLEY_PEERS_EXPORT std::unique_ptr<BulletSwings> make_bullet_swings(const Swing* swings,
                                                                     std::size_t count,
                                                                     Equipment equipment);

}  // namespace volley::peers
