#include "support/workloads/worst_rows.hpp"

namespace volley::support {

const std::vector<WorstRow>& worst_rows() {
  static const std::vector<WorstRow> rows{
#include "support/workloads/worst_rows.inc"
  };
  return rows;
}

Batch<double> copies_of(const WorstRow& row, std::size_t rows) {
  const Batch<double> baseline =
      make_workload<double>(row.kernel, row.baseline, worst_row_targets, worst_row_seed);
  Batch<double> batch(baseline.kernel().name, rows);
  batch.targets = baseline.targets;
  LoneRow::parse(batch.kernel().inputs, row.inputs).copy_into(batch.inputs);
  return batch;
}

}  // namespace volley::support
