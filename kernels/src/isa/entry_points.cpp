// Compiled once for each instruction set.
#include "isa/entry_points.hpp"

#include "lanes/lanes.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
constexpr EntryPoints entry_points_in = {
    .lane_count = lane_count<T>,
    .transposes = &transposes_in<T>,
    .intercept = solve_intercept<T>,
    .ballistic = solve_ballistic<T>,
    .bat_ball = solve_bat_ball<T>,
    .flight = solve_flight<T>,
    .crossing = solve_crossing<T>,
    .approach = solve_approach<T>,
    .select_target = solve_select_target<T>,
    .roots = solve_roots<T>,
};

}  // namespace

extern const IsaEntryPoints entry_points;
constinit const IsaEntryPoints entry_points = {entry_points_in<float>, entry_points_in<double>};

}  // namespace volley::VOLLEY_TARGET
