#include "bench/peers/swings.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

peers::Equipment equipment(Batches<float> batches) {
  return {constant(batches, "ball_radius"), constant(batches, "bat_radius"),
          constant(batches, "duration")};
}

std::unique_ptr<Contender> make_advancement(Batches<float> batches) {
  return make_loop(batches, peers::advancement, equipment(batches));
}

const AddPeer<float> advancement({"bat_ball"}, {.name = "advancement",
                                                .make = make_advancement,
                                                .sizes = {1, 16, usual_rows}});

#if defined(VOLLEY_PEER_BULLET)
std::unique_ptr<Contender> make_bullet(Batches<float> batches) {
  return make_peer<peers::Answer>(batches, [&](const support::Columns<float>& inputs) {
    const auto swings = as_structs<peers::Swing>(inputs);
    return [bullet = peers::make_bullet_swings(swings.data(), swings.size(), equipment(batches))](
               std::size_t first, peers::Answer* answers, std::size_t count) {
      bullet->sweep(first, answers, count);
    };
  });
}

// It stops 1 mm short of contact, and passes over a ball that touches as it leaves. It has only
// rigid motion. The hard bats differ in length, and its capsule is made once.
const AddPeer<float> bullet({"bat_ball_rigid/near", "bat_ball_rigid/far"},
                            {.name = "bullet",
                             .make = make_bullet,
                             .sizes = {1, usual_rows},
                             .leniency = {.slack = 2e-3, .may_ignore_overlap = true},
                             .tolerated_share = 0.01,
                             .is_compared = true});
// Its rigid bat is up to 2 cm from the linear one.
const AddPeer<float> bullet_on_linear({"bat_ball/near", "bat_ball/far"},
                                      {.name = "bullet",
                                       .make = make_bullet,
                                       .sizes = {1, usual_rows},
                                       .leniency = {.slack = 2e-3, .may_ignore_overlap = true},
                                       .tolerated_share = 0.25});
#else
const SkipPeer bullet("bullet");
#endif

}  // namespace
}  // namespace volley::bench
