#include "support/kernels/ballistic.hpp"

#include "scalar_ref/air/aim.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/in_air.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

Batch<double> lobs(std::size_t rows, Random& random) {
  Batch<double> batch("ballistic", rows);
  Columns<double>& in = batch.inputs;
  Writer shooters(in, "shooter_position");
  Writer targets(in, "target_position");
  for (std::size_t row = 0; row < in.rows(); ++row) {
    const Point shooter = in_level_square(random, 100);
    const Point heading = unit(in_level_disc(random, 1));
    const double distance = random.uniform(10, 400);
    shooters.push(shooter);
    targets.push(shooter + heading * distance + y_up * random.uniform(-20, 20));
  }
  fill(in, "target_velocity", [&] { return in_level_disc(random, 15); });
  fill(in, "speed", [&] { return random.uniform(30, 120); });
  in.set_all("gravity", earth_gravity);
  return batch;
}

Batch<double> lobs_drag(std::size_t rows, Random& random) {
  return with(lobs(rows, random), "drag", usual_drag);
}

Batch<double> lobs_high(std::size_t rows, Random& random) {
  return with(lobs(rows, random), "arc", VOLLEY_ARC_HIGH);
}

Batch<double> lobs_air(std::size_t rows, Random& random) {
  Batch<double> batch = lobs(rows, random);
  fill(batch.inputs, "air_drag", [&] { return random.uniform(0.001, 0.005); });
  fill(batch.inputs, "wind", [&] { return random.within(8); });
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::ballistic>::workloads() {
  return {{"ballistic", "lobs", lobs, true},
          {"ballistic", "lobs_drag", lobs_drag},
          {"ballistic", "lobs_high", lobs_high},
          {"ballistic", "lobs_air", lobs_air},
          {"ballistic", "lobs_air_ticks", in_ticks<lobs_air>}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::ballistic>::reference(const Batch<T>& batch) {
  auto vacuum = row_by_row<T>(read_ballistic_rows<T>(batch.inputs),
                              [](const auto& row) { return scalar_ref::ballistic(row); });
  if (!has_air(batch.inputs)) return vacuum;
  return with_air(
      std::move(vacuum), read_ballistic_rows<double, scalar_ref::AirBallisticRow>(batch.inputs),
      [](const auto& row) {
        return row.is_well_formed() && needs_no_flight(row)
                   ? std::nullopt
                   : std::optional(ballistic_in_air(row, scalar_ref::promised_range<T>));
      });
}

VOLLEY_INSTANTIATE_REFERENCE(ballistic);

}  // namespace volley::support
