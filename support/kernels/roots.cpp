#include "scalar_ref/math/roots.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"
#include "support/workloads/swings.hpp"

namespace volley::support {
namespace {

Batch<double> near_quartics(std::size_t rows, Random& random) {
  Batch<double> batch("roots", rows);
  Columns<double>& in = batch.inputs;
  Writer coefficients[] = {{in, "c0"}, {in, "c1"}, {in, "c2"}, {in, "c3"}, {in, "c4"}};
  for (std::size_t row = 0; row < in.rows(); ++row) {
    Writer* writer = coefficients;
    for (const double value : side_quartic(passing_swing(random, near_pass))) {
      (writer++)->push(value);
    }
  }
  in.set_all("lower", 0);
  in.set_all("upper", 1);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::roots>::workloads() {
  return {{"roots", "near", near_quartics, true}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::roots>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::RootsRow<T>;
  return row_by_row<T>(read_rows<Row>(batch.inputs),
                       [](const Row& row) { return scalar_ref::roots(row); });
}

VOLLEY_INSTANTIATE_REFERENCE(roots);

}  // namespace volley::support
