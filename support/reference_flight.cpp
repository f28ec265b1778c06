#include "support/flight_rows.hpp"
#include "support/reference_solvers.hpp"

namespace volley::support {

template <class T>
std::unique_ptr<ReferenceSolver<T>> make_flight_solver(const Batch<T>& batch) {
  namespace ref = scalar_ref;
  const std::string_view kernel = batch.kernel().name;
  if (kernel == "flight") {
    return row_by_row<T>(read_rows<ref::FlightRow<T>>(batch.inputs),
                         [](const auto& row) { return ref::flight(row); });
  }
  if (kernel == "ballistic") {
    return row_by_row<T>(read_ballistic_rows<T>(batch.inputs),
                         [](const auto& row) { return ref::ballistic(row); });
  }
  if (kernel == "crossing") {
    return row_by_row<T>(read_rows<ref::CrossingRow<T>>(batch.inputs),
                         [](const auto& row) { return ref::crossing(row); });
  }
  if (kernel == "approach") {
    return row_by_row<T>(read_rows<ref::ApproachRow<T>>(batch.inputs),
                         [](const auto& row) { return ref::approach(row); });
  }
  if (kernel == "roots") {
    return row_by_row<T>(read_rows<ref::RootsRow<T>>(batch.inputs),
                         [](const auto& row) { return ref::roots(row); });
  }
  return nullptr;
}

template std::unique_ptr<ReferenceSolver<float>> make_flight_solver(const Batch<float>&);
template std::unique_ptr<ReferenceSolver<double>> make_flight_solver(const Batch<double>&);

}  // namespace volley::support
