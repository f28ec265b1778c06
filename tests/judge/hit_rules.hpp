// What the judges of first contacts share.
#pragma once

#include <limits>

#include "scalar_ref/math/double_double.hpp"
#include "support/batch/rows.hpp"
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

}  // namespace volley::judging
