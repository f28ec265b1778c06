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

}  // namespace

template <>
std::vector<Workload> Support<&schema::intercept>::workloads() {
  return {{"intercept", "shots", shots, true}};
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
