#include "support/reference.hpp"

#include <stdexcept>
#include <string>

#include "support/reference_solvers.hpp"

namespace volley::support {

template <class T>
Reference<T>::Reference(const Batch<T>& batch) : solver_(make_hit_solver(batch)) {
  if (!solver_) solver_ = make_flight_solver(batch);
  if (!solver_) throw std::invalid_argument(std::string("no reference for ") + batch.kernel().name);
}

template class Reference<float>;
template class Reference<double>;

}  // namespace volley::support
