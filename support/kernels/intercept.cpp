#include "support/kernels/intercept.hpp"

#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

Batch<double> shots(std::size_t rows, Random& random) {
  Batch<double> batch("intercept", rows);
  Columns<double>& in = batch.inputs;
  fill(in, "shooter_position", [&] { return random.in_cube(1000); });
  fill(in, "shooter_velocity", [&] { return random.within(100); });
  fill(in, "target_position", [&] { return random.in_cube(1000); });
  fill(in, "target_velocity", [&] { return random.within(100); });
  fill(in, "speed", [&] { return random.uniform(50, 400); });
  return batch;
}

/// `shots` in 2D, each at the target of a random row.
Batch<double> flat(std::size_t rows, Random& random) {
  Batch<double> batch("intercept", rows);
  Columns<double>& in = batch.inputs;
  const auto fill_2d = [&](const char* name, auto draw, double size) {
    in.add(name, 2);
    for (std::size_t row = 0; row < rows; ++row) {
      const Point level = draw(random, size);
      in.set(name, row, Point{level.x, level.z, 0});
    }
  };
  fill_2d("shooter_position", in_level_square, 1000);
  fill_2d("shooter_velocity", in_level_disc, 100);
  fill_2d("target_position", in_level_square, 1000);
  fill_2d("target_velocity", in_level_disc, 100);
  fill(in, "speed", [&] { return random.uniform(50, 400); });
  for (std::size_t row = 0; row < rows; ++row)
    in.set("target_index", row, static_cast<double>(random.below(rows)));
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::intercept>::workloads() {
  return {{"intercept", "shots", shots, true}, {"intercept", "flat", flat}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::intercept>::reference(const Batch<T>& batch) {
  return row_by_row<T>(read_aimed_rows<T>(batch.inputs), [](const AimedRow<T>& aimed) {
    return aimed.has_target ? scalar_ref::intercept(aimed.row)
                            : scalar_ref::intercept_nothing(aimed.row);
  });
}

VOLLEY_INSTANTIATE_REFERENCE(intercept);

}  // namespace volley::support
