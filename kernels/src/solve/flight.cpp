#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_flight(const Block& /*block*/) {}

template Solve solve_flight<float>;
template Solve solve_flight<double>;

}  // namespace volley::VOLLEY_TARGET
