// The PyPI package ballistic-solver, through its C interface. It has z up and computes in double.
#include <ballistic_solver_c_api.h>

#include "bench/peers/air.hpp"

namespace volley::peers {
namespace {

void put_z_up(double* to, Vec from) {
  to[0] = from.x;
  to[1] = from.z;
  to[2] = from.y;
}

}  // namespace

void ballistic_solver_aim(const LobInAir* lobs, Answer* answers, std::size_t count, float gravity) {
  BallisticInputs inputs;
  ballistic_inputs_init(&inputs);
  ballistic_inputs_apply_preset(&inputs, 0);  // "Fast"
  inputs.g = gravity;
  inputs.dt = 0.25;    // its default is far slower, and no more accurate on these rows
  inputs.maxIter = 4;  // more go almost only into targets that are out of reach
  for (std::size_t i = 0; i < count; ++i) {
    const LobInAir& lob = lobs[i];
    put_z_up(inputs.relPos0, lob.target_position - lob.shooter_position);
    put_z_up(inputs.relVel, lob.target_velocity);
    put_z_up(inputs.wind, lob.wind);
    inputs.v0 = lob.speed;
    inputs.kDrag = lob.air_drag;
    BallisticOutputs shot;
    answers[i] = {};
    if (ballistic_solve(&inputs, &shot) != 0 || shot.success == 0) continue;
    const auto elevation = static_cast<float>(shot.theta);
    const auto bearing = static_cast<float>(shot.phi);
    answers[i] = {Status::hit,
                  static_cast<float>(shot.tStar),
                  {std::cos(elevation) * std::cos(bearing), std::sin(elevation),
                   std::cos(elevation) * std::sin(bearing)}};
  }
}

}  // namespace volley::peers
