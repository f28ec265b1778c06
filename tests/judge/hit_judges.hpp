// The judges of intercept, bat_ball and select_target.
#pragma once

#include <limits>

#include "scalar_ref/math/double_double.hpp"
#include "support/hit_members.hpp"
#include "tests/judge/suite.hpp"

namespace volley::judging {

/// For rows outside the promised range, whose products overflow scalar_ref::Wider. A long double
/// has 15 bits of exponent and at least 11 more of precision on both x86-64 and Arm Linux.
template <class T>
using Vaster = std::conditional_t<std::is_same_v<T, float>, double, long double>;

/// The scale that lets a position carry two roundings of its own size, denormal or not, on top of
/// `allowed`·eps·`scale`.
template <class T, class Number>
Number position_scale(const scalar_ref::Vec3<Number>& position, Number scale, double allowed) {
  return scale + length(position) * Number(2 / allowed) + Number(std::numeric_limits<T>::min());
}

template <class Number>
bool expect_unit(const scalar_ref::Vec3<Number>& vector, Findings& findings,
                 std::string_view cause) {
  using scalar_ref::abs;
  constexpr double allowed = 8;  // a normalisation rounds by 3 eps at most
  return findings.expect_within(abs(length(vector) - Number(1)), Number(1), allowed, cause);
}

/// One row of T, held in double.
template <class T>
void judge_shot(const support::AimedRow<double>& aimed,
                const scalar_ref::InterceptAnswer<double>& answer, Findings& findings);

template <class T>
void judge_intercept(const Batch<T>& solved, Findings& findings);
template <class T>
void judge_bat_ball(const Batch<T>& solved, Findings& findings);
template <class T>
void judge_select_target(const Batch<T>& solved, Findings& findings);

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
