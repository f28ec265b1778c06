// The parts of Reference, one source file for each group of kernels.
#pragma once

#include <utility>

#include "support/reference.hpp"
#include "support/rows.hpp"

namespace volley::support {

/// Null for a kernel of another group. Intercept, bat_ball and select_target:
template <class T>
std::unique_ptr<ReferenceSolver<T>> make_hit_solver(const Batch<T>& batch);
/// Flight, ballistic, crossing, approach and roots:
template <class T>
std::unique_ptr<ReferenceSolver<T>> make_flight_solver(const Batch<T>& batch);

/// Applies `solve_row` to each of `rows`. Its answers have a specialisation of Members.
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
