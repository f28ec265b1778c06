// One row of any kernel, apart from a batch: what the search for slow rows changes and records.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/batch/batch.hpp"

namespace volley::support {

/// The inputs that a row gives, and the per-call options. Vectors have all their axes.
struct LoneRow {
  struct Input {
    const schema::Field* field;
    std::vector<double> axes;  // one value for an option
  };
  std::vector<Input> inputs;

  /// Row `row` of `columns`, without `target_index`.
  template <class T>
  static LoneRow from(const Columns<T>& columns, std::size_t row);

  /// Reads `name=value name=x,y,z`. An unknown name throws std::invalid_argument.
  static LoneRow parse(const schema::Table& table, std::string_view text);
  std::string text() const;

  /// Null if the row does not give it.
  const Input* find(std::string_view name) const;

  /// Adds the inputs to `columns`, the same in every row.
  template <class T>
  void copy_into(Columns<T>& columns) const;
};

}  // namespace volley::support
