#include "bench/peers/shot_columns.hpp"

#include <cmath>

namespace volley::peers {
namespace {

// By value, so that the compiler knows that no store changes a pointer.
template <class T>
void move_bytes(const ShotColumns<T> columns, std::size_t count) {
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

template <class T>
void aim_all(const ShotColumns<T> columns, std::size_t count) {
  const auto& in = columns.inputs;
  const auto& out = columns.outputs;
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) {
    const T x = in[6][i] - in[0][i];
    const T y = in[7][i] - in[1][i];
    const T z = in[8][i] - in[2][i];
    const T vx = in[9][i] - in[3][i];
    const T vy = in[10][i] - in[4][i];
    const T vz = in[11][i] - in[5][i];
    const T speed = in[12][i];
    const T a = vx * vx + vy * vy + vz * vz - speed * speed;
    const T half_b = x * vx + y * vy + z * vz;
    const T c = x * x + y * y + z * z;
    const T time = c / (std::sqrt(half_b * half_b - a * c) - half_b);
    const bool hit = time > 0;
    const T per_path = 1 / (speed * time);
    out[0][i] = hit ? time : T{never};
    out[1][i] = (x + vx * time) * per_path;
    out[2][i] = (y + vy * time) * per_path;
    out[3][i] = (z + vz * time) * per_path;
    columns.status[i] = hit;
  }
}

}  // namespace

void vectorised(const ShotColumns<float>& columns, std::size_t count) { aim_all(columns, count); }
void vectorised(const ShotColumns<double>& columns, std::size_t count) { aim_all(columns, count); }

void stream(const ShotColumns<float>& columns, std::size_t count) { move_bytes(columns, count); }
void stream(const ShotColumns<double>& columns, std::size_t count) { move_bytes(columns, count); }

}  // namespace volley::peers
