#include "scalar_ref/flight/approach.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

Batch<double> throws(std::size_t rows, Random& random) {
  Batch<double> batch = balls_over_a_court("approach", rows, random);
  fill(batch.inputs, "observer", [&] { return in_level_square(random, 9); });
  batch.inputs.set_all("up", y_up);
  batch.inputs.set_all("min_alignment", 0.7);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::approach>::workloads() {
  return {{"approach", "throws", throws, true}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::approach>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::ApproachRow<T>;
  return row_by_row<T>(read_rows<Row>(batch.inputs),
                       [](const Row& row) { return scalar_ref::approach(row); });
}

VOLLEY_INSTANTIATE_REFERENCE(approach);

}  // namespace volley::support
