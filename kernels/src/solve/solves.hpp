// One solve for each kernel, instantiated in its own file for float and double.
#pragma once

#include "block/block.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
void solve_intercept(const Block& block);
template <class T>
void solve_ballistic(const Block& block);
template <class T>
void solve_bat_ball(const Block& block);
template <class T>
void solve_flight(const Block& block);
template <class T>
void solve_crossing(const Block& block);
template <class T>
void solve_approach(const Block& block);
template <class T>
void solve_select_target(const Block& block);
template <class T>
void solve_roots(const Block& block);

}  // namespace volley::VOLLEY_TARGET
