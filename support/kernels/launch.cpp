#include "support/kernels/launch.hpp"

#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

/// From the hand to a team-mate who runs, within 30 on a level field.
Batch<double> gentle_passes(std::size_t rows, Random& random) {
  Batch<double> batch("launch", rows);
  Writer shooters(batch.inputs, "shooter_position");
  Writer targets(batch.inputs, "target_position");
  for (std::size_t row = 0; row < rows; ++row) {
    const Point feet = in_level_square(random, 50);
    shooters.push(feet + y_up * random.uniform(1, 2));
    const Point mate = feet + in_level_disc(random, 30);
    targets.push(mate + y_up * random.uniform(0, 2.5));
  }
  fill(batch.inputs, "target_velocity", [&] { return in_level_disc(random, 8); });
  batch.inputs.set_all("gravity", earth_gravity);
  return batch;
}

Batch<double> passes(std::size_t rows, Random& random) {
  Batch<double> batch = gentle_passes(rows, random);
  fill(batch.inputs, "apex", [&] { return random.uniform(1, 8); });
  return batch;
}

/// Topspin tennis strokes from one baseline into the other court, 0.3 to 1.5 over the net.
Batch<double> drives_air(std::size_t rows, Random& random) {
  Batch<double> batch("launch", rows);
  Columns<double>& in = batch.inputs;
  const auto within = [&](Point low, Point high) {
    return [&random, low, high] {
      return Point{random.uniform(low.x, high.x), random.uniform(low.y, high.y),
                   random.uniform(low.z, high.z)};
    };
  };
  fill(in, "shooter_position", within({-13, 0.6, -4}, {-10, 1.4, 4}));
  fill(in, "target_position", within({5, 0, -4}, {11, 0, 4}));
  fill(in, "over", within({0, 1.2, 0}, {0, 2.4, 0}));
  fill(in, "spin", within({0, -30, -300}, {0, 30, -50}));
  constexpr AirCoefficients air = air_of(balls::tennis);
  in.set_all("gravity", earth_gravity);
  in.set_all("air_drag", air.air_drag);
  in.set_all("spin_drag", air.spin_drag);
  in.set_all("magnus", air.magnus);
  in.set_all("magnus_saturation", air.magnus_saturation);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::launch>::workloads() {
  return {{"launch", "passes", passes, true},
          {"launch", "gentle_passes", gentle_passes},
          {"launch", "drives_air", drives_air}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::launch>::reference(const Batch<T>& batch) {
  return row_by_row<T>(launch_rows(batch.inputs), [](const scalar_ref::LaunchRow& row) {
    return scalar_ref::launch(row, scalar_ref::promised_range<T>);
  });
}

VOLLEY_INSTANTIATE_REFERENCE(launch);

}  // namespace volley::support
