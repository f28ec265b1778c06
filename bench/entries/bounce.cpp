#include "bench/peers/bounce.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

std::unique_ptr<Contender> make_textbook_bounce(Batches<float> batches) {
  const auto get = [&](std::string_view name) { return constant(batches, name); };
  return make_loop(
      batches, peers::textbook_bounce,
      peers::BatAndBall{get("radius"), get("restitution"), get("friction"), get("grip"),
                        get("inertia"), get("mass_ratio"), get("balance"), get("gyration")});
}

const AddPeer<float> textbook_bounce({"bounce/contacts"},
                                     {.name = "textbook", .make = make_textbook_bounce});

}  // namespace
}  // namespace volley::bench
