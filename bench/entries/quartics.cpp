#include "bench/peers/boost_quartics.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

#if defined(VOLLEY_PEER_BOOST)
std::unique_ptr<Contender> make_boost_roots(Batches<float> batches) {
  return make_loop(batches, peers::boost_roots, constant(batches, "lower"),
                   constant(batches, "upper"));
}

std::unique_ptr<Contender> make_boost_aim(Batches<float> batches) {
  const auto gravity = [&](std::size_t axis) { return constant(batches, "gravity", axis); };
  return make_loop(batches, peers::boost_aim, peers::Vec{gravity(0), gravity(1), gravity(2)});
}

const AddPeer<float> boost_roots({"roots/near"}, {.name = "boost",
                                                  .make = make_boost_roots,
                                                  .tolerated_share = 0.05});
const AddPeer<float> boost_aim({"ballistic/lobs"},
                               {.name = "boost", .make = make_boost_aim, .tolerated_share = 0.05});
#else
const SkipPeer boost("boost");
#endif

}  // namespace
}  // namespace volley::bench
