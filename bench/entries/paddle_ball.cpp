#include "bench/peers/strokes.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

#if defined(VOLLEY_PEER_BULLET)
std::unique_ptr<Contender> make_bullet_cylinder(Batches<float> batches) {
  const peers::Disc disc{constant(batches, "corner_radius"), constant(batches, "half_size", 2),
                         constant(batches, "ball_radius"), constant(batches, "duration")};
  return make_peer<peers::Answer>(batches, [&](const support::Columns<float>& inputs) {
    const auto strokes = as_structs<peers::Stroke>(inputs);
    return [bullet = peers::make_bullet_strokes(strokes.data(), strokes.size(), disc)](
               std::size_t first, peers::Answer* answers, std::size_t count) {
      bullet->sweep(first, answers, count);
    };
  });
}

// It stops 1 mm short of contact, and passes over a ball that touches as it leaves.
const AddPeer<float> bullet_cylinder({"paddle_ball"},
                                     {.name = "bullet",
                                      .make = make_bullet_cylinder,
                                      .leniency = {.slack = 2e-3, .may_ignore_overlap = true},
                                      .tolerated_share = 0.15,
                                      .is_compared = true});
#else
const SkipPeer bullet_cylinder("bullet");
#endif

}  // namespace
}  // namespace volley::bench
