// A seeded hill climb towards the row that takes a kernel longest.
#pragma once

#include <vector>

#include "support/workloads/worst_rows.hpp"

namespace volley::worst {

/// Each kernel's usual workload, and its first in air if it has one.
std::vector<support::Workload> baselines();

struct Finding {
  support::WorstRow row;
  double baseline_ns{};
  double ns{};  // for each of many copies
  bool invalid{};
};

/// Starts from the hard families and the recorded row. The seed fixes the changes that are tried;
/// which are kept depends on the clock.
template <class T>
Finding find_slowest_row(const support::Workload& baseline, double seconds, std::uint64_t seed);

}  // namespace volley::worst
