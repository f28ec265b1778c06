// A fielder's chance as a game works it out: step the ball, and test each tick.
#pragma once

#include "bench/peers/answers.hpp"

namespace volley::peers {

struct FlyBallChase {
  Vec position, velocity, player_position;
  float player_speed{}, reaction{};
  Vec spin;
};

/// What all chases have in common. Up is y.
struct Ballpark {
  float gravity{};
  float air_drag{}, spin_drag{}, magnus{}, magnus_saturation{};
  float player_reach{}, min_height{}, max_height{};
};

/// Semi-implicit Euler at 60 Hz, until the ball is caught or has dropped below `min_height`.
VOLLEY_PEERS_EXPORT void stepping_reach(const FlyBallChase* chases, Answer* answers,
                                        std::size_t count, Ballpark park);

}  // namespace volley::peers
