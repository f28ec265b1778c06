#include "support/reference_solvers.hpp"

namespace volley::support {

template <class T>
std::unique_ptr<ReferenceSolver<T>> make_flight_solver(const Batch<T>& /*batch*/) {
  return nullptr;
}

template std::unique_ptr<ReferenceSolver<float>> make_flight_solver(const Batch<float>&);
template std::unique_ptr<ReferenceSolver<double>> make_flight_solver(const Batch<double>&);

}  // namespace volley::support
