#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {

// Not written yet.
template <class T>
void solve_bat_ball(const Block& /*block*/) {}

template Solve solve_bat_ball<float>;
template Solve solve_bat_ball<double>;

}  // namespace volley::VOLLEY_TARGET
