#include "scalar_ref/contact/sweep.hpp"

#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/battlefield.hpp"

namespace volley::support {
namespace {

/// One frame of level shots among as many targets.
Batch<double> volleys(std::size_t rows, Random& random) {
  Batch<double> batch("sweep", rows, rows);
  deploy(batch.targets, "target_position", "target_velocity", random);
  batch.targets.set_all("target_radius", battle_unit_radius);
  const double side = battlefield_side(rows);
  fill(batch.inputs, "position", [&] { return in_level_square(random, side / 2); });
  fill(batch.inputs, "velocity", [&] { return level_heading(random) * battle_shot_speed; });
  batch.inputs.set_all("max_time", battle_frame_time);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::sweep>::workloads() {
  return {{"sweep", "volleys", volleys, true}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::sweep>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::SweepRow<T>;
  return row_by_row<T>(read_rows<Row>(batch.inputs),
                       [targets = read_rows<scalar_ref::Target<T>>(batch.targets)](const Row& row) {
                         return scalar_ref::sweep(row, targets);
                       });
}

VOLLEY_INSTANTIATE_REFERENCE(sweep);

}  // namespace volley::support
