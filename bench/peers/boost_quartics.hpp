// Boost.Math's quartic_roots. Defined with VOLLEY_PEER_BOOST.
#pragma once

#include "bench/peers/answers.hpp"

namespace volley::peers {

struct Lob {
  Vec shooter_position, target_position, target_velocity;
  float speed{};
};

struct Quartic {
  float c4{}, c3{}, c2{}, c1{}, c0{};
};

struct Roots {
  Status status = Status::miss;
  std::int32_t count{};
  float values[4]{never, never, never, never};
};

/// The low arc.
VOLLEY_PEERS_EXPORT void boost_aim(const Lob* lobs, Answer* answers, std::size_t count,
                                   Vec gravity);
VOLLEY_PEERS_EXPORT void boost_roots(const Quartic* quartics, Roots* roots, std::size_t count,
                                     float lower, float upper);

}  // namespace volley::peers
