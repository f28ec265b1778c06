// The list of benchmarks: Volley on every workload, and what bench/entries adds.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bench/referee/referee.hpp"
#include "bench/timing/contender.hpp"

namespace volley::bench {

/// The size at which implementations are compared.
inline constexpr std::size_t usual_rows = 4096;

/// Numbers of rows in a call.
using Sizes = std::vector<std::size_t>;

template <class T>
struct Implementation {
  std::string name;
  std::function<std::unique_ptr<Contender>(Batches<T>)> make;
  Sizes sizes{usual_rows};
  bool gives_answers = true;
  Leniency leniency{};
  double tolerated_share{};  // of wrong answers. Above it a test calls it broken, not inexact.
  bool is_compared{};        // counts the rows on which it and Volley disagree, and who is right
};

/// A constant of this type enters an implementation for some workloads.
template <class T>
struct AddPeer {
  AddPeer(const Workloads& workloads, const Implementation<T>& peer);
};

/// One of this type has Volley timed at more sizes, in every layout and on threads.
struct AddSizes {
  AddSizes(const Workloads& workloads, const Sizes& sizes);
};

/// One of this type names a peer that was not installed at build time.
struct SkipPeer {
  explicit SkipPeer(const char* name);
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

/// Copies of each of the slowest rows found in precision T.
template <class T>
std::vector<Case<T>> worst_row_cases();

/// Separated by spaces.
std::string skipped_peers();

}  // namespace volley::bench
