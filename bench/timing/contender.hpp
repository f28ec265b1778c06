// One implementation of a kernel, set up on some batches so that its solving alone can be timed.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <volley/call.hpp>

#include "support/batch/batch.hpp"

namespace volley::bench {

/// Batches of one workload and one size, with the timed outputs. They outlive their contenders.
template <class T>
using Batches = std::span<support::Batch<T>>;

class Contender {
 public:
  virtual ~Contender() = default;
  /// Solves `count` rows of a batch, starting at `first`, and allocates nothing.
  virtual void solve(std::size_t batch, std::size_t first, std::size_t count) = 0;
  /// Brings the answers to the batch's outputs, if `solve` left them elsewhere.
  virtual void publish(std::size_t /*batch*/) {}
};

struct CallStyle {
  Isa isa{};
  int threads{};
  bool strided{};  // inputs in one array of structs, and outputs in another
};

/// Volley's C++ call, after a build of the target set for select_target.
template <class T>
std::unique_ptr<Contender> make_volley(Batches<T> batches, CallStyle style);

/// It solves whole batches only.
template <class T>
std::unique_ptr<Contender> make_scalar_ref(Batches<T> batches);

}  // namespace volley::bench
