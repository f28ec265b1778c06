// The legs of flights that an engine steps: runs of its ticks.
#pragma once

#include "block/course.hpp"

namespace volley::VOLLEY_TARGET {

inline constexpr int most_air_ticks = 65536;

template <class T>
void plan_first_runs(const Fleet<T>& fleet);

/// Works out the next run of each course.
template <class T>
void try_runs(const Fleet<T>& fleet);

/// Returns the lanes that have taken the run and fly on.
template <class T>
Mask<T> take_run(const Fleet<T>& fleet, Course<T>& course, const LegVerdict<T>& verdict);

}  // namespace volley::VOLLEY_TARGET
