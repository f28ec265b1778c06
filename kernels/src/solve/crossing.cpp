#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_crossing(const Block& /*block*/) {}

template Solve solve_crossing<float>;
template Solve solve_crossing<double>;

}  // namespace volley::VOLLEY_TARGET
