#include "scalar_ref/air/flight.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/in_air.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

Batch<double> throws(std::size_t rows, Random& random) {
  Batch<double> batch = balls_over_a_court("flight", rows, random);
  batch.inputs.set_all("gravity", earth_gravity);
  fill(batch.inputs, "time", [&] { return random.uniform(0, 2); });
  return batch;
}

Batch<double> throws_drag(std::size_t rows, Random& random) {
  return with(throws(rows, random), "drag", usual_drag);
}

Batch<double> fly_balls(std::size_t rows, Random& random) {
  return with(fly_balls_for("flight", rows, random), "time", 5);
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::flight>::workloads() {
  return {{"flight", "throws", throws, true},
          {"flight", "throws_drag", throws_drag},
          {"flight", "fly_balls", fly_balls},
          {"flight", "fly_balls_ticks", in_ticks<fly_balls>}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::flight>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::FlightRow<T>;
  auto vacuum = row_by_row<T>(read_rows<Row>(batch.inputs),
                              [](const Row& row) { return scalar_ref::flight(row); });
  if (!has_air(batch.inputs)) return vacuum;
  return with_air(std::move(vacuum), read_rows<scalar_ref::AirFlightRow>(batch.inputs),
                  [](const auto& row) {
                    return std::optional(flight_in_air(row, scalar_ref::promised_range<T>));
                  });
}

VOLLEY_INSTANTIATE_REFERENCE(flight);

}  // namespace volley::support
