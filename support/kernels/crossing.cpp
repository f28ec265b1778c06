#include "scalar_ref/air/flight.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/in_air.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

Batch<double> throws(std::size_t rows, Random& random) {
  Batch<double> batch = balls_over_a_court("crossing", rows, random);
  batch.inputs.set_all("gravity", earth_gravity);
  batch.inputs.set_all("plane_point", Point{});
  batch.inputs.set_all("plane_normal", y_up);
  batch.inputs.set_all("radius", 0.105);
  return batch;
}

Batch<double> throws_drag(std::size_t rows, Random& random) {
  return with(throws(rows, random), "drag", usual_drag);
}

Batch<double> fly_balls(std::size_t rows, Random& random) {
  Batch<double> batch = fly_balls_for("crossing", rows, random);
  batch.inputs.set_all("plane_point", Point{});
  batch.inputs.set_all("plane_normal", y_up);
  batch.inputs.set_all("radius", balls::baseball.radius);
  batch.inputs.set_option("sense", VOLLEY_SENSE_AGAINST);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::crossing>::workloads() {
  return {{"crossing", "throws", throws, true},
          {"crossing", "throws_drag", throws_drag},
          {"crossing", "fly_balls", fly_balls},
          {"crossing", "fly_balls_ticks", in_ticks<fly_balls>}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::crossing>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::CrossingRow<T>;
  auto vacuum = row_by_row<T>(read_rows<Row>(batch.inputs),
                              [](const Row& row) { return scalar_ref::crossing(row); });
  if (!has_air(batch.inputs)) return vacuum;
  return with_air(std::move(vacuum), read_rows<scalar_ref::AirCrossingRow>(batch.inputs),
                  [](const auto& row) {
                    return std::optional(crossing_in_air(row, scalar_ref::promised_range<T>));
                  });
}

VOLLEY_INSTANTIATE_REFERENCE(crossing);

}  // namespace volley::support
