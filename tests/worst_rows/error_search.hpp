// A seeded hill climb towards the row in air whose error comes nearest to its tolerance.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace volley::worst {

struct ErrorPlan {
  std::string_view kernel;
  double tolerance{};
  std::uint64_t trials{};
  std::uint64_t seed{};
};

struct WorstError {
  double drawn{};    // the largest share of the tolerance among the rows that it started from
  double climbed{};  // and at the end
  bool is_fault{};
  std::string report;  // how to repeat the row, after the cause of a fault
};

/// Under the exact law. It stops at the first row that the judge faults.
template <class T>
WorstError find_worst_error(const ErrorPlan& plan);

}  // namespace volley::worst
