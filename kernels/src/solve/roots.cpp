#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_roots(const Block& /*block*/) {}

template Solve solve_roots<float>;
template Solve solve_roots<double>;

}  // namespace volley::VOLLEY_TARGET
