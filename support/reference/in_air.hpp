// A Reference for a kernel that has both a closed form and air.
#pragma once

#include <optional>

#include "scalar_ref/air/air.hpp"
#include "support/reference/row_by_row.hpp"

namespace volley::support {

/// Whether a call has any of the columns of air.
template <class T>
bool has_air(const Columns<T>& inputs) {
  bool any = false;
  each_member<scalar_ref::Air<double>>([&](const char* name, auto /*member*/) {
    any = any || (inputs.table().find(name) != nullptr && inputs.has(name));
  });
  return any;
}

/// The answers of `vacuum`, but for the rows to which `solve_row` gives one of its own.
template <class T, class Row, class SolveRow>
std::unique_ptr<ReferenceSolver<T>> with_air(std::unique_ptr<ReferenceSolver<T>> vacuum,
                                             std::vector<Row> rows, SolveRow solve_row) {
  using Answer = typename std::invoke_result_t<SolveRow, const Row&>::value_type;
  class Solver final : public ReferenceSolver<T> {
   public:
    Solver(std::unique_ptr<ReferenceSolver<T>> given_vacuum, std::vector<Row> given_rows,
           SolveRow given_solve)
        : vacuum_(std::move(given_vacuum)),
          rows_(std::move(given_rows)),
          answers_(rows_.size()),
          solve_(std::move(given_solve)) {}
    void solve() override {
      vacuum_->solve();
      for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (!rows_[i].is_vacuum()) answers_[i] = solve_(rows_[i]);
      }
    }
    void write(Batch<T>& batch) const override {
      vacuum_->write(batch);
      std::vector<Answer> merged = read_rows<Answer>(batch.outputs);
      for (std::size_t i = 0; i < merged.size(); ++i) merged[i] = answers_[i].value_or(merged[i]);
      write_outputs(merged, batch.outputs);
    }

   private:
    std::unique_ptr<ReferenceSolver<T>> vacuum_;
    std::vector<Row> rows_;
    std::vector<std::optional<Answer>> answers_;
    SolveRow solve_;
  };
  return std::make_unique<Solver>(std::move(vacuum), std::move(rows), std::move(solve_row));
}

}  // namespace volley::support
