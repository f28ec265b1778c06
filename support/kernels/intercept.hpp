// The rows of intercept for scalar_ref, with `target_index` looked up.
#pragma once

#include "scalar_ref/aim/intercept.hpp"
#include "support/batch/rows.hpp"

namespace volley::support {

/// An intercept's row with the target that its `target_index` names.
template <class Number>
struct AimedRow {
  scalar_ref::InterceptRow<Number> row;
  bool has_target = true;
};

template <class Number, class T>
std::vector<AimedRow<Number>> read_aimed_rows(const Columns<T>& inputs) {
  using Row = scalar_ref::InterceptRow<Number>;
  const std::vector<Row> rows = read_rows<Row>(inputs);
  const bool indexed = inputs.has("target_index");
  const std::vector<double> indices = read_column(inputs, "target_index");
  std::vector<AimedRow<Number>> aimed(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto index = static_cast<std::int32_t>(indices[i]);
    aimed[i].row = indexed ? scalar_ref::with_target_of<Row>(rows[i], rows, index) : rows[i];
    aimed[i].has_target = !indexed || index != -1;
  }
  return aimed;
}

}  // namespace volley::support
