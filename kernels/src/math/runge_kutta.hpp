// The weights of Bogacki and Shampine's Runge-Kutta method of order 5 (1996), which has seven
// stages. For one stage more than Dormand and Prince's, it takes steps nearly twice as long.
#pragma once

#include "lanes/vec3.hpp"

namespace volley::VOLLEY_TARGET::runge_kutta {

inline constexpr int stage_count = 7;

struct Weights {
  double of_stage[stage_count];
};

/// For the velocity at each stage. The last row is the step's result.
inline constexpr Weights stages[stage_count + 1] = {
    {},
    {{1.0 / 6}},
    {{2.0 / 27, 4.0 / 27}},
    {{183.0 / 1372, -162.0 / 343, 1053.0 / 1372}},
    {{68.0 / 297, -4.0 / 11, 42.0 / 143, 1960.0 / 3861}},
    {{597.0 / 22528, 81.0 / 352, 63099.0 / 585728, 58653.0 / 366080, 4617.0 / 20480}},
    {{174197.0 / 959244, -30942.0 / 79937, 8152137.0 / 19744439, 666106.0 / 1039181,
      -29421.0 / 29068, 482048.0 / 414219}},
    {{587.0 / 8064, 0, 4440339.0 / 15491840, 24353.0 / 124800, 387.0 / 44800, 2152.0 / 5985,
      7267.0 / 94080}}};

/// For the mean velocity over the step: the result's weights, applied to the stages' velocities.
inline constexpr Weights mean_velocity = {
    {587.0 / 8064, 0, 493371.0 / 2213120, 3479.0 / 31200, 129.0 / 44800, 538.0 / 5985}};

/// `duration` times the weighted sum of the first `Count` of `acceleration(stage)`. `weights` is a
/// constant, whose first is taken out of the sum to save a product in each axis.
template <int Count, class T, class Acceleration>
VOLLEY_INLINE Vec3<T> change_by(const Weights& weights, Lanes<T> duration,
                                Acceleration acceleration) {
  Vec3<T> sum = acceleration(0);
#pragma GCC unroll 8
  for (int stage = 1; stage < Count; ++stage) {
    if (weights.of_stage[stage] != 0)
      sum = sum + acceleration(stage) * Lanes<T>(weights.of_stage[stage] / weights.of_stage[0]);
  }
  return sum * (duration * weights.of_stage[0]);
}

}  // namespace volley::VOLLEY_TARGET::runge_kutta
