// What the judges of rows with air share. They follow each path in long double.
#pragma once

#include "scalar_ref/air/path.hpp"
#include "scalar_ref/contract/status.hpp"
#include "support/reference/in_air.hpp"
#include "tests/judge/suite.hpp"

namespace volley::judging {

/// The promise for one row.
class AirRules {
 public:
  using Fine = long double;
  using Vector = scalar_ref::Vec3<Fine>;
  using State = scalar_ref::AirState<Fine>;

  template <class T, class Row>
  static AirRules of(const scalar_ref::InAir<Row>& row) {
    AirRules rules;
    rules.eps = std::numeric_limits<T>::epsilon();
    rules.underflow = std::numeric_limits<T>::min();
    rules.range = scalar_ref::promised_range<T>;
    rules.tolerance = row.tolerance_or_default();
    rules.step = row.step;
    const double retention = scalar_ref::FlightModel<double>(row).retention();
    rules.is_well_formed = row.is_well_formed() && retention >= 0.01 - 4 * rules.eps;
    rules.air_is_promised = row.air().is_within(rules.range) && retention >= 0.01 + 4 * rules.eps;
    return rules;
  }

  static Vector fine(const scalar_ref::Vec3<double>& vector) {
    return scalar_ref::vec3_cast<Fine>(vector);
  }

  /// tol, with the rounding of a scene of the size `scale` for a path too short to cover that.
  Fine tol(const State& state, Fine scale) const {
    return tolerance * state.length + 32 * eps * scale + underflow;
  }
  Fine speed_tol(const State& state) const { return tolerance * state.top_speed + underflow; }

  /// Whether a solver may give up before it gets to `state`. A fifth-order method crosses about
  /// tolerance^(1/5) time constants in a step; a quarter of the 4,096 steps is left to its design.
  bool is_too_far(const scalar_ref::AirPath<Fine>& path, const State& state) const {
    if (state.length > range.high || state.top_speed > range.high) return true;
    if (step > 0) return path.start().time >= 65534 * Fine{step};
    return state.effort > 3072 * std::pow(tolerance, 0.2);
  }

  void check_position(const scalar_ref::Vec3<double>& output, const Vector& truth, Fine allowed,
                      std::string_view cause, Findings& findings) const {
    findings.expect_share(length(fine(output) - truth) - 2 * eps * length(truth), allowed, cause);
  }

  /// Between two ticks an engine's velocity is any blend of the two that it stores.
  void check_velocity(const scalar_ref::Vec3<double>& output, const State& state,
                      Findings& findings) const {
    Vector error = fine(output) - state.velocity;
    if (step > 0 && !is_zero(state.acceleration)) {
      const Fine since_tick = state.time - step * std::floor(state.time / step);
      const Fine lead =
          dot(error, state.acceleration) / dot(state.acceleration, state.acceleration);
      if (since_tick > 0) {
        error = error - state.acceleration * std::clamp(lead, -since_tick, step - since_tick);
      }
    }
    findings.expect_share(length(error), speed_tol(state), "wrong velocity");
  }

  double eps{};
  double underflow{};
  scalar_ref::PromisedRange range;
  double tolerance{};
  double step{};
  bool is_well_formed{};
  bool air_is_promised{};
};

/// Calls `judge_row` with each row that has air, its answer and its rules. A row for which that
/// returns true is closed to the judge of the closed form, which comes next.
template <class Answer, class Row, class T, class JudgeRow>
void judge_rows_in_air(const std::vector<Row>& rows, const Batch<T>& solved, Findings& findings,
                       JudgeRow judge_row) {
  const std::vector<Answer> answers = support::read_rows<Answer>(solved.outputs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].is_vacuum() || !findings.begin_row(i)) continue;
    const AirRules rules = AirRules::of<T>(rows[i]);
    if (!rules.is_well_formed) {
      findings.expect(answers[i].status == scalar_ref::Status::invalid, "a bad row is not invalid");
    } else if (!judge_row(rows[i], answers[i], rules, findings)) {
      continue;
    }
    findings.close_row();
  }
}

}  // namespace volley::judging
