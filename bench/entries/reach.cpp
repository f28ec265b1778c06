#include "bench/peers/fielding.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

std::unique_ptr<Contender> make_stepping_reach(Batches<float> batches) {
  const auto get = [&](std::string_view name) { return constant(batches, name); };
  return make_loop(batches, peers::stepping_reach,
                   peers::Ballpark{constant(batches, "gravity", 1), get("air_drag"),
                                   get("spin_drag"), get("magnus"), get("magnus_saturation"),
                                   get("player_reach"), get("min_height"), get("max_height")});
}

// Its ticks put the ball some 0.4 m off, which decides a close play.
const AddPeer<float> stepping_reach({"reach/fielders"}, {.name = "stepping",
                                                         .make = make_stepping_reach,
                                                         .tolerated_share = 0.1});

}  // namespace
}  // namespace volley::bench
