#include "bench/peers/air.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

peers::Ballpark ballpark(Batches<float> batches) {
  const auto gravity = [&](std::size_t axis) { return constant(batches, "gravity", axis); };
  return {{gravity(0), gravity(1), gravity(2)},
          constant(batches, "air_drag"),
          constant(batches, "spin_drag"),
          constant(batches, "magnus"),
          constant(batches, "magnus_saturation")};
}

std::unique_ptr<Contender> make_stepping(Batches<float> batches) {
  return make_loop(batches, peers::step_to_the_floor, ballpark(batches),
                   constant(batches, "radius"));
}
// Ticks of 1/60 s are off by a hundred times Volley's tolerance.
const AddPeer<float> stepping({"crossing/fly_balls"}, {.name = "stepping",
                                                       .make = make_stepping,
                                                       .leniency = {.slack = 0.01}});

#if defined(VOLLEY_PEER_BOOST)
std::unique_ptr<Contender> make_odeint(Batches<float> batches) {
  return make_loop(batches, peers::odeint_flight, ballpark(batches), constant(batches, "time"));
}
const AddPeer<float> odeint({"flight/fly_balls"}, {.name = "odeint", .make = make_odeint});
#else
const SkipPeer odeint("odeint");
#endif

#if defined(VOLLEY_PEER_BALLISTIC_SOLVER)
std::unique_ptr<Contender> make_ballistic_solver(Batches<float> batches) {
  return make_loop(batches, peers::ballistic_solver_aim, -constant(batches, "gravity", 1));
}
// It stops within 5 cm of the target, which may be only 10 m away.
const AddPeer<float> ballistic_solver({"ballistic/lobs_air"}, {.name = "ballistic_solver",
                                                               .make = make_ballistic_solver,
                                                               .leniency = {.slack = 0.005},
                                                               .tolerated_share = 0.1});
#else
const SkipPeer ballistic_solver("ballistic_solver");
#endif

}  // namespace
}  // namespace volley::bench
