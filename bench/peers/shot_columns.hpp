// Loops over the columns of an intercept call, vectorised by the compiler.
#pragma once

#include "bench/peers/answers.hpp"

namespace volley::peers {

template <class T>
struct ShotColumns {
  const T* inputs[13];
  T* outputs[4];
  std::uint8_t* status;
};

/// Reads every input and writes every output, with no more arithmetic than keeps the reads alive.
VOLLEY_PEERS_EXPORT void stream(const ShotColumns<float>& columns, std::size_t count);
VOLLEY_PEERS_EXPORT void stream(const ShotColumns<double>& columns, std::size_t count);

/// The quadratic formula, with no branch and no check.
VOLLEY_PEERS_EXPORT void vectorised(const ShotColumns<float>& columns, std::size_t count);
VOLLEY_PEERS_EXPORT void vectorised(const ShotColumns<double>& columns, std::size_t count);

}  // namespace volley::peers
