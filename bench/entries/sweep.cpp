#include "bench/peers/grid.hpp"
#include "bench/timing/peer_contender.hpp"

namespace volley::bench {
namespace {

std::vector<peers::Body> bodies_of(const support::Columns<float>& columns) {
  struct Motion {
    peers::Vec position, velocity;
  };
  std::vector<peers::Body> bodies;
  for (const Motion& motion : as_structs<Motion>(columns))
    bodies.push_back({motion.position, motion.velocity});
  return bodies;
}

std::unique_ptr<Contender> make_grid(Batches<float> batches) {
  const float max_time = constant(batches, "max_time");
  const support::Batch<float>* batch = batches.data();
  // Called for each batch in turn.
  return make_peer<peers::Pick>(batches, [&](const support::Columns<float>& inputs) {
    const support::Columns<float>& targets = (batch++)->targets;
    peers::Grid grid;
    grid.build(bodies_of(targets), static_cast<float>(targets.get("target_radius", 0)));
    return [max_time, grid = std::move(grid), shots = bodies_of(inputs)](
               std::size_t first, peers::Pick* picks, std::size_t count) {
      grid.first_contacts({&shots[first], count}, max_time, picks);
    };
  });
}

const AddSizes crowds({"sweep/volleys"}, {10'000, 100'000});
const AddPeer<float> grid({"sweep/volleys"}, {.name = "grid",
                                              .make = make_grid,
                                              .sizes = {usual_rows, 10'000, 100'000}});

}  // namespace
}  // namespace volley::bench
