// The seeded rows on which speed is measured. docs/performance.md describes each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "support/batch/batch.hpp"

namespace volley::support {

struct Workload {
  std::string_view kernel;  // a kernel's name, or that of a mode of it, such as "bat_ball_rigid"
  std::string_view name;
  Batch<double> (*make)(std::size_t rows, Random& random){};
  bool usual{};  // each kernel has one: what stands for it in a table or a frame budget
};

std::span<const Workload> workloads();

/// The name of a kernel's usual workload. An unknown kernel throws std::invalid_argument.
std::string_view usual_workload(std::string_view kernel);

/// Inputs only; a query gets as many targets as rows. Both precisions round the same
/// numbers. An unknown name throws std::invalid_argument.
template <class T>
Batch<T> make_workload(std::string_view kernel, std::string_view workload, std::size_t rows,
                       std::uint64_t seed);

/// Adds the outputs that a timed call asks for: the answer, without the points derived from it.
template <class T>
void add_timed_outputs(Batch<T>& batch);

}  // namespace volley::support
