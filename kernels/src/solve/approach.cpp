#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_approach(const Block& /*block*/) {}

template Solve solve_approach<float>;
template Solve solve_approach<double>;

}  // namespace volley::VOLLEY_TARGET
