// The list of benchmarks.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bench/contender.hpp"
#include "bench/referee.hpp"
#include "support/workloads/workloads.hpp"

namespace volley::bench {

/// The size at which implementations are compared.
inline constexpr std::size_t usual_rows = 4096;

template <class T>
struct Implementation {
  std::string name;
  std::function<std::unique_ptr<Contender>(Batches<T>)> make;
  bool gives_answers = true;
  Leniency leniency = Leniency::usual;
};

template <class T>
struct Case {
  support::Workload workload;
  Implementation<T> implementation;
  std::size_t rows{};  // in one call

  /// KERNEL/WORKLOAD/IMPLEMENTATION/ROWS
  std::string name() const {
    return std::string(workload.kernel) + "/" + std::string(workload.name) + "/" +
           implementation.name + "/" + std::to_string(rows);
  }
};

/// The cases in precision T that this build and this CPU can run.
template <class T>
std::vector<Case<T>> cases_of(const support::Workload& workload);

/// The names of the peers that were not installed at build time, separated by spaces.
std::string skipped_peers();

}  // namespace volley::bench
