// The judge of one shot, which select_target shares.
#pragma once

#include "support/kernels/intercept.hpp"
#include "tests/judge/hit_rules.hpp"

namespace volley::judging {

/// One row of T, held in double.
template <class T>
void judge_shot(const support::AimedRow<double>& aimed,
                const scalar_ref::InterceptAnswer<double>& answer, Findings& findings);

template <class Number>
scalar_ref::InterceptRow<Number> widen(const scalar_ref::InterceptRow<double>& row) {
  using scalar_ref::vec3_cast;
  return {vec3_cast<Number>(row.shooter_position),
          vec3_cast<Number>(row.shooter_velocity),
          vec3_cast<Number>(row.target_position),
          vec3_cast<Number>(row.target_velocity),
          row.speed,
          row.inherit,
          row.delay,
          row.barrel,
          row.max_time};
}

/// An intercept's S at time zero.
template <class Number>
Number scale_at_launch(const scalar_ref::InterceptRow<Number>& row) {
  return length(row.target_position - row.shooter_position) +
         (length(row.target_velocity) + length(row.shooter_velocity)) * row.delay + row.barrel;
}

}  // namespace volley::judging
