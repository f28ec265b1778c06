#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_target_set(const Block& /*block*/) {}

template Solve solve_target_set<float>;
template Solve solve_target_set<double>;

}  // namespace volley::VOLLEY_TARGET
