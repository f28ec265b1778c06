// launch's rows, whose goal is whichever input the call gives.
#pragma once

#include "scalar_ref/play/launch.hpp"
#include "support/batch/rows.hpp"

namespace volley::support {

template <class T>
std::vector<scalar_ref::LaunchRow> launch_rows(const Columns<T>& inputs) {
  using enum scalar_ref::Goal;
  scalar_ref::Goal goal = least_speed;
  if (inputs.has("flight_time")) goal = flight_time;
  if (inputs.has("apex")) goal = apex;
  if (inputs.has("elevation")) goal = elevation;
  if (inputs.has("over")) goal = over;
  std::vector<scalar_ref::LaunchRow> rows = read_rows<scalar_ref::LaunchRow>(inputs);
  for (scalar_ref::LaunchRow& row : rows) row.goal = goal;
  return rows;
}

}  // namespace volley::support
