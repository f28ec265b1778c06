// The judge of bounce, which has a formula to compare with.
#include "scalar_ref/contact/bounce.hpp"
#include "tests/judge/flight_rules.hpp"

namespace volley::judging {
namespace {

template <class T, class Wide = scalar_ref::Wider<T>>
void judge_bounce_row(const scalar_ref::BounceRow<Wide>& row,
                      const scalar_ref::BounceAnswer<Wide>& answer, Findings& findings) {
  using Rules = FlightRules<T>;
  using scalar_ref::max;
  using scalar_ref::Status;
  constexpr double allowed = 256;
  const bool well_formed = row.is_well_formed();
  if (!Rules::check_validity(answer.status, well_formed, well_formed && row.is_within(Rules::range),
                             findings)) {
    return;
  }
  findings.expect(answer.status != Status::overlap, "a bounce is no overlap");

  // S, and what numbers below the smallest normal one lose.
  const auto relative = row.velocity - row.surface_velocity;
  const Wide scale = length(relative) + row.radius * length(row.spin) +
                     Wide(Rules::smallest_normal) * (Wide(1) + row.radius);
  const Wide closing_speed = -dot(relative, unit(row.normal, {}));
  if (answer.status == Status::miss) {
    findings.expect(answer.velocity == row.velocity && answer.spin == row.spin,
                    "a miss changed the ball");
    findings.expect_gap(closing_speed, scale, allowed, "a ball that moves in is a miss");
    return;
  }
  findings.expect(!is_zero(row.normal), "a hit without a normal");
  findings.expect_gap(-closing_speed, scale, allowed, "a ball that leaves is a hit");

  // Friction multiplies an error in the closing speed, and a small inertia one in the rub.
  const auto truth = scalar_ref::bounce_unchecked(row);
  const Wide velocity_scale = scale * max(Wide(1), row.friction);
  findings.expect_gap(Rules::error_beyond_rounding(answer.velocity, truth.velocity), velocity_scale,
                      allowed, "wrong velocity");
  if (row.radius == Wide(0)) {
    findings.expect(answer.spin == row.spin, "a ball without a radius changed its spin");
    return;
  }
  const Wide underflow = Wide(4 * Rules::eps * Rules::smallest_normal) / row.inertia;
  findings.expect_gap(row.radius * length(answer.spin - truth.spin) - underflow,
                      scale * max(Wide(1), row.friction / row.inertia), allowed, "wrong spin");
}

}  // namespace

template <>
template <class T>
void Suite<&schema::bounce>::judge(const Batch<T>& solved, Findings& findings) {
  using Wide = scalar_ref::Wider<T>;
  judge_each<scalar_ref::BounceAnswer<Wide>>(
      support::read_rows<scalar_ref::BounceRow<Wide>>(solved.inputs), solved, findings,
      judge_bounce_row<T>);
}

VOLLEY_INSTANTIATE_JUDGE(bounce);

}  // namespace volley::judging
