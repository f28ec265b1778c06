#include "bench/peers/peers.hpp"

namespace volley::peers {
namespace {

// By value, so that the compiler knows that no store changes a pointer.
template <class T>
void move_bytes(const StreamColumns<T> columns, std::size_t count) {
  const auto& in = columns.inputs;
  const auto& out = columns.outputs;
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) {
    out[0][i] = in[0][i] + in[1][i] + in[2][i];
    out[1][i] = in[3][i] + in[4][i] + in[5][i];
    out[2][i] = in[6][i] + in[7][i] + in[8][i];
    out[3][i] = in[9][i] + in[10][i] + in[11][i];
    columns.status[i] = in[12][i] > 0;
  }
}

}  // namespace

void stream(const StreamColumns<float>& columns, std::size_t count) { move_bytes(columns, count); }
void stream(const StreamColumns<double>& columns, std::size_t count) { move_bytes(columns, count); }

}  // namespace volley::peers
