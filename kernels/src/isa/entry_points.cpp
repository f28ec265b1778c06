// Compiled once for each instruction set.
#include "isa/entry_points.hpp"

#include "lanes/lanes.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
constexpr EntryPoints entry_points_in = {solves<T>, lane_count<T>, run_stage<T>};

}  // namespace

extern const IsaEntryPoints entry_points;
constinit const IsaEntryPoints entry_points = {entry_points_in<float>, entry_points_in<double>};

}  // namespace volley::VOLLEY_TARGET
