#include <numbers>

#include "scalar_ref/aim/select_target.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

Batch<double> battle(std::size_t rows, Random& random) {
  Batch<double> batch("select_target", rows, rows);
  constexpr double speed = 100;
  constexpr double max_time = 1;
  constexpr double targets_in_reach = 100;
  constexpr double area_in_reach = std::numbers::pi * speed * max_time * speed * max_time;
  const double side =
      std::sqrt(static_cast<double>(batch.targets.rows()) * area_in_reach / targets_in_reach);
  const auto position = [&] { return in_level_square(random, side / 2); };
  const auto velocity = [&] { return random.within(10); };
  fill(batch.inputs, "shooter_position", position);
  fill(batch.inputs, "shooter_velocity", velocity);
  fill(batch.targets, "target_position", position);
  fill(batch.targets, "target_velocity", velocity);
  batch.inputs.set_all("speed", speed);
  batch.inputs.set_all("max_time", max_time);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::select_target>::workloads() {
  return {{"select_target", "battle", battle, true}};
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
