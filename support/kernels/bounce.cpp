#include "scalar_ref/contact/bounce.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"
#include "support/workloads/swings.hpp"

namespace volley::support {
namespace {

/// Spinning pitches that meet a wooden bat, from square on to glancing. Some grip, some slide.
Batch<double> contacts(std::size_t rows, Random& random) {
  Batch<double> batch("bounce", rows);
  Columns<double>& inputs = batch.inputs;
  fill(inputs, "velocity", [&] { return Point{-38, -3, 0} + random.within(6); });
  fill(inputs, "spin", [&] { return random.within(260); });
  fill(inputs, "normal", [&] {
    const Point towards = Point{1, 0, 0} + random.within(1.1);
    return towards * (1 / length(towards));
  });
  fill(inputs, "surface_velocity", [&] { return Point{30, 5, 0} + random.within(6); });
  fill(inputs, "along", [&] { return random.uniform(0.5, 1); });
  inputs.set_all("radius", swing_ball_radius);
  inputs.set_all("restitution", 0.5);
  inputs.set_all("friction", 0.3);
  inputs.set_all("grip", 0.3);
  inputs.set_all("inertia", 0.4);
  inputs.set_all("mass_ratio", 0.165);
  inputs.set_all("balance", 0.68);
  inputs.set_all("gyration", 0.27);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::bounce>::workloads() {
  return {{"bounce", "contacts", contacts, true}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::bounce>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::BounceRow<T>;
  return row_by_row<T>(read_rows<Row>(batch.inputs),
                       [](const Row& row) { return scalar_ref::bounce(row); });
}

VOLLEY_INSTANTIATE_REFERENCE(bounce);

}  // namespace volley::support
