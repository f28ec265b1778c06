#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_intercept(const Block& /*block*/) {}

template Solve solve_intercept<float>;
template Solve solve_intercept<double>;

}  // namespace volley::VOLLEY_TARGET
