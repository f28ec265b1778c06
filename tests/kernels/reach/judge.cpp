// The judge of reach. It halves the window until each piece is clear, so it sees any play that is
// deeper than tol, however brief.
#include "scalar_ref/play/reach.hpp"
#include "tests/judge/air_rules.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::ReachRow;
using Answer = scalar_ref::ReachAnswer;
using Fine = AirRules::Fine;
using Chase = scalar_ref::Chase<Fine>;
using Sighting = scalar_ref::Sighting<Fine>;
using scalar_ref::Status;

constexpr double allowed = 256;

bool check_form(const Row& row, const Answer& answer, Findings& findings) {
  if (answer.status == Status::miss) {
    return findings.expect(answer.time == schema::infinity && is_zero(answer.position) &&
                               is_zero(answer.velocity) && is_zero(answer.direction),
                           "a miss is not blank");
  }
  return findings.expect((answer.status == Status::overlap) == (answer.time == 0),
                         "wrong status") &&
         findings.expect(
             answer.time >= 0 && answer.time <= row.max_time && std::isfinite(answer.time),
             "time is outside the window");
}

void check_play(const Row& row, const Answer& answer, const Sighting& seen, bool in_air,
                const AirRules& rules, Findings& findings) {
  const Fine tol = allowed * rules.eps * seen.scale + rules.underflow +
                   (in_air ? rules.tolerance * seen.ball.length : 0);
  const auto expect_small = [&](Fine error, std::string_view cause) {
    in_air ? findings.expect_share(error, tol, cause)
           : findings.expect_gap(error, tol / (allowed * rules.eps), allowed, cause);
  };
  expect_small(seen.gap(), "false hit");
  const AirRules::Vector position = AirRules::fine(row.position) + seen.ball.travel;
  expect_small(
      length(AirRules::fine(answer.position) - position) - 2 * rules.eps * length(position),
      "wrong position");
  if (in_air) {
    rules.check_velocity(answer.velocity, seen.ball, findings);
  } else {
    findings.expect_within(length(AirRules::fine(answer.velocity) - seen.ball.velocity),
                           seen.ball.top_speed + rules.underflow, allowed, "wrong velocity");
  }
  const AirRules::Vector direction = AirRules::fine(answer.direction);
  expect_small(length(direction * length(seen.way) - seen.way) / 2, "wrong direction");
  if (is_zero(direction)) return;
  findings.expect_within(std::abs(length(direction) - 1), Fine{1}, 8, "direction is not unit");
  findings.expect_within(std::abs(dot(direction, unit(AirRules::fine(row.up)))), Fine{1}, 8,
                         "direction is not level");
}

void judge_row(const Row& row, const Answer& answer, const AirRules& rules, Findings& findings) {
  const bool is_invalid = answer.status == Status::invalid;
  if (!rules.is_well_formed) {
    findings.expect(is_invalid, "a bad row is not invalid");
    return;
  }
  if (is_invalid ? !(rules.air_is_promised && row.is_within(rules.range))
                 : !check_form(row, answer, findings)) {
    return;
  }
  Chase chase(row);
  const bool in_air = chase.is_in_air();
  const Fine longest = in_air ? rules.range.high : rules.range.horizon();
  const Fine end = std::min<Fine>(std::min(answer.time, row.max_time), longest);
  const std::optional<Sighting> play = chase.first_play(
      {-allowed * rules.eps, in_air ? -rules.tolerance : 0}, end, rules.range.high);
  if (is_invalid) {
    // The judge's own flight ends with the range, which may be just short of a limit.
    const bool is_too_far =
        in_air && (chase.gave_out() || chase.path().start().length > rules.range.high / 2 ||
                   rules.is_too_far(chase.path(), chase.path().start()));
    findings.expect(is_too_far, "a row within the limits is invalid");
    return;
  }
  const bool plays = answer.status != Status::miss;
  const bool is_earlier = play && play->gap() < -rules.underflow && play->ball.time < answer.time;
  if (!findings.expect(!is_earlier, plays ? "missed an earlier play" : "missed play") || !plays) {
    return;
  }
  if (const std::optional<Sighting> seen = chase.at(answer.time)) {
    check_play(row, answer, *seen, in_air, rules, findings);
  }
}

}  // namespace

template <>
template <class T>
void Suite<&schema::reach>::judge(const Batch<T>& solved, Findings& findings) {
  const std::vector<Row> rows = support::read_rows<Row>(solved.inputs);
  const std::vector<Answer> answers = support::read_rows<Answer>(solved.outputs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (findings.begin_row(i)) judge_row(rows[i], answers[i], AirRules::of<T>(rows[i]), findings);
  }
}

VOLLEY_INSTANTIATE_JUDGE(reach);

}  // namespace volley::judging
