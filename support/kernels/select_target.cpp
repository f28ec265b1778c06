#include "scalar_ref/aim/select_target.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/battlefield.hpp"

namespace volley::support {
namespace {

/// With no limit on range.
Batch<double> armies(std::size_t rows, Random& random) {
  Batch<double> batch("select_target", rows, rows);
  deploy(batch.inputs, "shooter_position", "shooter_velocity", random);
  deploy(batch.targets, "target_position", "target_velocity", random);
  batch.inputs.set_all("speed", battle_shot_speed);
  return batch;
}

Batch<double> battle(std::size_t rows, Random& random) {
  return with(armies(rows, random), "max_time", 1);
}

Batch<double> turrets(std::size_t rows, Random& random) {
  Batch<double> batch = battle(rows, random);
  fill(batch.inputs, "facing", [&] { return level_heading(random); });
  batch.inputs.set_all("half_arc", std::numbers::pi / 3);
  batch.inputs.set_all("up", y_up);
  batch.inputs.set_all("time_spread", 0.1);
  for (std::size_t row = 0; row < rows; ++row)
    batch.inputs.set("spread_seed", row, static_cast<double>(row));
  fill(batch.targets, "target_bias", [&] { return random.uniform(0, 0.2); });
  return batch;
}

/// The targets fly along x at `pace` times the shot's speed, from a start of so many field sides.
Batch<double> formation(std::size_t rows, Random& random, Point start, double pace) {
  Batch<double> batch = armies(rows, random);
  const double side = battlefield_side(rows);
  fill(batch.targets, "target_position",
       [&] { return start * side + in_level_square(random, side / 2); });
  fill(batch.targets, "target_velocity", [&] { return Point{pace * battle_shot_speed, 0, 0}; });
  return batch;
}

Batch<double> leaving(std::size_t rows, Random& random) {
  return formation(rows, random, {1, 0, 0}, 0.99);
}

Batch<double> passing(std::size_t rows, Random& random) {
  return formation(rows, random, {-2, 0, 1}, 3);
}

Batch<double> clump(std::size_t rows, Random& random) {
  Batch<double> batch = with(armies(rows, random), "speed", schema::infinity);
  fill(batch.targets, "target_position", [] { return Point{3, 0, 4}; });
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::select_target>::workloads() {
  return {{"select_target", "battle", battle, true},
          {"select_target", "turrets", turrets},
          {"select_target", "leaving", leaving},
          {"select_target", "passing", passing},
          {"select_target", "clump", clump}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::select_target>::reference(
    const Batch<T>& batch) {
  using Row = scalar_ref::SelectTargetRow<T>;
  return row_by_row<T>(read_rows<Row>(batch.inputs),
                       [targets = read_rows<scalar_ref::Target<T>>(batch.targets)](const Row& row) {
                         return scalar_ref::select_target(row, targets);
                       });
}

VOLLEY_INSTANTIATE_REFERENCE(select_target);

}  // namespace volley::support
