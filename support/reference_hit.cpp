#include "support/hit_members.hpp"
#include "support/reference_solvers.hpp"

namespace volley::support {

template <class T>
std::unique_ptr<ReferenceSolver<T>> make_hit_solver(const Batch<T>& batch) {
  if (&batch.kernel() == &schema::intercept) {
    return row_by_row<T>(read_aimed_rows<T>(batch.inputs), [](const AimedRow<T>& aimed) {
      return aimed.has_target ? scalar_ref::intercept(aimed.row)
                              : scalar_ref::intercept_nothing(aimed.row);
    });
  }
  if (&batch.kernel() == &schema::bat_ball) {
    using Row = scalar_ref::BatBallRow<T>;
    return row_by_row<T>(read_rows<Row>(batch.inputs),
                         [](const Row& row) { return scalar_ref::bat_ball(row); });
  }
  if (&batch.kernel() == &schema::select_target) {
    using Row = scalar_ref::SelectTargetRow<T>;
    return row_by_row<T>(read_rows<Row>(batch.inputs),
                         [targets = read_rows<scalar_ref::Target<T>>(batch.targets)](
                             const Row& row) { return scalar_ref::select_target(row, targets); });
  }
  return nullptr;
}

template std::unique_ptr<ReferenceSolver<float>> make_hit_solver(const Batch<float>&);
template std::unique_ptr<ReferenceSolver<double>> make_hit_solver(const Batch<double>&);

}  // namespace volley::support
