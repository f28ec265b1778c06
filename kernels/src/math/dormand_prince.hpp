// The weights of the Runge-Kutta pair RK5(4)7M (Dormand and Prince, 1980). A step has seven stages,
// and the last is the first of the next step.
#pragma once

#include "lanes/vec3.hpp"

namespace volley::VOLLEY_TARGET::dormand_prince {

inline constexpr int stage_count = 7;

struct Weights {
  double of_stage[stage_count];
};

/// For the velocity at each stage. The last row is the step's result, of fifth order.
inline constexpr Weights stages[stage_count] = {
    {},
    {{1.0 / 5}},
    {{3.0 / 40, 9.0 / 40}},
    {{44.0 / 45, -56.0 / 15, 32.0 / 9}},
    {{19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729}},
    {{9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656}},
    {{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}}};

/// The fifth-order velocity less the fourth-order one.
inline constexpr Weights velocity_error = {
    {71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}};

/// For the mean velocity over the step: the result's weights, applied to the stages' velocities.
inline constexpr Weights mean_velocity = {{35.0 / 384, 0, 50.0 / 159, 25.0 / 192, -243.0 / 6784}};

/// Reads only the accelerations that `weights`, a constant, uses.
template <class T>
VOLLEY_INLINE Vec3<T> weighted_sum(const Weights& weights, const Vec3<T>* accelerations) {
  Vec3<T> sum = accelerations[0] * Lanes<T>(weights.of_stage[0]);
#pragma GCC unroll 8
  for (int stage = 1; stage < stage_count; ++stage) {
    if (weights.of_stage[stage] != 0)
      sum = sum + accelerations[stage] * Lanes<T>(weights.of_stage[stage]);
  }
  return sum;
}

}  // namespace volley::VOLLEY_TARGET::dormand_prince
