#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_select_target(const Block& /*block*/) {}

template Solve solve_select_target<float>;
template Solve solve_select_target<double>;

}  // namespace volley::VOLLEY_TARGET
