#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_ballistic(const Block& /*block*/) {}

template Solve solve_ballistic<float>;
template Solve solve_ballistic<double>;

}  // namespace volley::VOLLEY_TARGET
