// The rows of ballistic for scalar_ref, with `target_index` looked up.
#pragma once

#include "scalar_ref/aim/ballistic.hpp"
#include "support/batch/rows.hpp"

namespace volley::support {

/// Each row with the target that its `target_index` names.
template <class Number, class Row = scalar_ref::BallisticRow<Number>, class T>
std::vector<Row> read_ballistic_rows(const Columns<T>& inputs) {
  std::vector<Row> rows = read_rows<Row>(inputs);
  if (!inputs.has("target_index")) return rows;
  const std::vector<Row> targets = rows;
  const std::vector<double> indices = read_column(inputs, "target_index");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row target;
    target.target_position = rows[i].shooter_position;
    if (indices[i] >= 0 && indices[i] < static_cast<double>(targets.size())) {
      target = targets[static_cast<std::size_t>(indices[i])];
    } else {
      rows[i].lookup = indices[i] == -1 ? scalar_ref::TargetLookup::none
                                        : scalar_ref::TargetLookup::out_of_range;
    }
    rows[i].target_position = target.target_position;
    rows[i].target_velocity = target.target_velocity;
    rows[i].target_acceleration = target.target_acceleration;
  }
  return rows;
}

}  // namespace volley::support
