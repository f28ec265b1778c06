// What the judges of the flight kernels share.
#pragma once

#include "scalar_ref/flight/flight.hpp"
#include "scalar_ref/math/double_double.hpp"
#include "support/batch/rows.hpp"
#include "tests/judge/suite.hpp"

namespace volley::judging {

/// The rules for rows of T, applied in the wider type.
template <class T>
struct FlightRules {
  using Wide = scalar_ref::Wider<T>;
  using Vector = scalar_ref::Vec3<Wide>;

  static constexpr double eps = std::numeric_limits<T>::epsilon();
  static constexpr double largest = std::numeric_limits<T>::max();
  static constexpr double smallest_normal = std::numeric_limits<T>::min();
  static constexpr scalar_ref::PromisedRange range = scalar_ref::promised_range<T>;

  /// tol, in units of eps·S.
  static double allowed(const scalar_ref::Medium<Wide>& medium) {
    return medium.drag > Wide(0) ? 256 : 32;
  }

  /// The S at which the window ends. A row that starts well above the range still has a window.
  static Wide ceiling(const Wide& first_scale) {
    if (first_scale <= Wide(range.high * 1.01)) return range.high;
    return scalar_ref::min(first_scale * Wide(1024), Wide(largest));
  }

  /// How far an output is from the truth, beyond a few roundings of its own size.
  static Wide error_beyond_rounding(const Vector& output, const Vector& truth) {
    return length(output - truth) - Wide(2 * eps) * length(truth) - Wide(4 * eps * smallest_normal);
  }

  /// Checks that a row is `invalid` if it must be, and not if it is promised an answer. True if
  /// there is an answer to judge.
  static bool check_validity(scalar_ref::Status status, bool well_formed, bool promised,
                             Findings& findings) {
    if (status != scalar_ref::Status::invalid) {
      return findings.expect(well_formed, "a bad row is not invalid");
    }
    findings.expect(!well_formed || !promised, "a row within the promised range is invalid");
    return false;
  }

  /// The same with a flight model. Whether r reaches 0.01 is open within the rounding of 1 - c·h.
  static bool check_validity(scalar_ref::Status status, bool well_formed, bool promised,
                             const scalar_ref::FlightModel<Wide>& model, Findings& findings) {
    return check_validity(status, well_formed && model.retention() >= Wide(0.01 - 4 * eps),
                          promised && model.retention() >= Wide(0.01 + 4 * eps), findings);
  }

  /// The kernels keep to tol however large x is in exp(x). The reference rounds x, which costs
  /// |x|/2 eps or more, so its tol grows with |x| beyond 32.
  static Wide exponent_allowance(const scalar_ref::FlightModel<Wide>& model, const Wide& time,
                                 Solver solver) {
    using scalar_ref::abs;
    if (solver == Solver::kernel) return 1;
    return scalar_ref::clamp(abs(model.decay_rate() * time) / Wide(32), Wide(1), Wide(32));
  }

  /// S for a velocity is |v|·rⁿ + |gravity|·|its factor|, where rⁿ may underflow.
  static void check_velocity(const Vector& output, const scalar_ref::Ball<Wide>& ball,
                             const scalar_ref::FlightModel<Wide>& model,
                             const scalar_ref::Moment<Wide>& now, Findings& findings) {
    using scalar_ref::abs;
    const Wide speed = length(ball.velocity);
    const Wide scale = speed * now.decay + length(ball.gravity) * abs(now.fall);
    const Wide underflow = Wide(4 * smallest_normal) * (speed + Wide(1));
    findings.expect_within(length(output - ball.velocity_at(now)) - underflow,
                           scale * exponent_allowance(model, now.time, findings.solver),
                           allowed(ball), "wrong velocity");
  }
};

/// Calls `judge_row` with each row that is not faulty yet, and its answer.
template <class Answer, class Row, class T, class JudgeRow>
void judge_each(const std::vector<Row>& rows, const Batch<T>& solved, Findings& findings,
                JudgeRow judge_row) {
  const std::vector<Answer> answers = support::read_rows<Answer>(solved.outputs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (findings.begin_row(i)) judge_row(rows[i], answers[i], findings);
  }
}

}  // namespace volley::judging
