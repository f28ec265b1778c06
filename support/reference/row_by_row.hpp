// A Reference that solves one row after another.
#pragma once

#include <utility>

#include "support/batch/rows.hpp"
#include "support/reference/reference.hpp"

namespace volley::support {

/// Applies `solve_row` to each of `rows`.
template <class T, class Row, class SolveRow>
std::unique_ptr<ReferenceSolver<T>> row_by_row(std::vector<Row> rows, SolveRow solve_row) {
  class Solver final : public ReferenceSolver<T> {
   public:
    Solver(std::vector<Row> given_rows, SolveRow given_solve)
        : rows_(std::move(given_rows)), answers_(rows_.size()), solve_(std::move(given_solve)) {}
    void solve() override {
      for (std::size_t i = 0; i < rows_.size(); ++i) answers_[i] = solve_(rows_[i]);
    }
    void write(Batch<T>& batch) const override { write_outputs(answers_, batch.outputs); }

   private:
    std::vector<Row> rows_;
    std::vector<std::invoke_result_t<SolveRow, const Row&>> answers_;
    SolveRow solve_;
  };
  return std::make_unique<Solver>(std::move(rows), std::move(solve_row));
}

}  // namespace volley::support
