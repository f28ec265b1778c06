// What a game would use for balls and shells in air.
#pragma once

#include "bench/peers/vec.hpp"

namespace volley::peers {

struct FlyBall {
  Vec position, velocity, spin;
};

/// What all fly balls have in common.
struct Ballpark {
  Vec gravity;
  float air_drag{}, spin_drag{}, magnus{}, magnus_saturation{};
};

/// The acceleration of one ball, with all that its velocity does not change worked out once.
class BallForces {
 public:
  BallForces(const Ballpark& park, Vec spin)
      : gravity_(park.gravity),
        turning_(spin * park.magnus),
        quadratic_(park.air_drag),
        linear_(park.spin_drag * length(spin)),
        saturation_(park.magnus_saturation * length(spin)) {}

  Vec operator()(Vec v) const {
    const float speed = length(v);
    const Vec lift{turning_.y * v.z - turning_.z * v.y, turning_.z * v.x - turning_.x * v.z,
                   turning_.x * v.y - turning_.y * v.x};
    return gravity_ - v * (quadratic_ * speed + linear_) + lift * (speed / (speed + saturation_));
  }

 private:
  Vec gravity_, turning_;
  float quadratic_, linear_, saturation_;
};

struct BallState {
  Status status = Status::hit;
  Vec position, velocity;
};

struct Landing {
  Status status = Status::miss;
  float time = never;
  Vec position, velocity;
};

struct LobInAir {
  Vec shooter_position, target_position, target_velocity;
  float speed{}, air_drag{};
  Vec wind;
};

/// A game's own loop: semi-implicit Euler at 60 Hz, until the centre sinks to the height `floor`.
VOLLEY_PEERS_EXPORT void step_to_the_floor(const FlyBall* balls, Landing* landings,
                                           std::size_t count, Ballpark park, float floor);

/// Boost.Odeint's adaptive dopri5. Defined with VOLLEY_PEER_BOOST.
VOLLEY_PEERS_EXPORT void odeint_flight(const FlyBall* balls, BallState* states, std::size_t count,
                                       Ballpark park, float time);

/// The low arc, with y up. Defined with VOLLEY_PEER_BALLISTIC_SOLVER.
VOLLEY_PEERS_EXPORT void ballistic_solver_aim(const LobInAir* lobs, Answer* answers,
                                              std::size_t count, float gravity);

}  // namespace volley::peers
