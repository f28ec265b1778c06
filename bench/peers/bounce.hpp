// The law of a bounce as a game writes it.
#pragma once

#include "bench/peers/answers.hpp"

namespace volley::peers {

struct BatContact {
  Vec velocity, spin, normal, surface_velocity;  // the normal is a unit vector
  float along{};
};

/// What all contacts have in common.
struct BatAndBall {
  float radius{}, restitution{}, friction{}, grip{}, inertia{}, mass_ratio{}, balance{}, gyration{};
};

struct Rebound {
  Status status = Status::miss;
  Vec velocity{}, spin{};
};

VOLLEY_PEERS_EXPORT void textbook_bounce(const BatContact* contacts, Rebound* rebounds,
                                         std::size_t count, BatAndBall pair);

}  // namespace volley::peers
