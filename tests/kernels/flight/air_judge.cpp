// The judge of flight in air.
#include "scalar_ref/air/flight.hpp"
#include "tests/judge/air_rules.hpp"
#include "tests/kernels/flight/air.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::AirFlightRow;
using Answer = scalar_ref::FlightAnswer<double>;
using Fine = AirRules::Fine;

// Flown backwards, an error grows e-fold in each time constant. After this many, it blows up.
constexpr double longest_rewind = 2;

bool judge_row(const Row& row, const Answer& answer, const AirRules& rules, Findings& findings) {
  const bool is_invalid = answer.status == scalar_ref::Status::invalid;
  const bool rewinds = row.time < 0;
  if (rewinds && row.step > 0) {
    findings.expect(is_invalid, "a stepped rewind is not invalid");
    return true;
  }
  const bool is_promised = rules.air_is_promised && row.is_within(rules.range, {});
  if (is_invalid && !is_promised) return true;

  scalar_ref::AirPath<Fine> path(row, row, row.velocity, {.rewinds = rewinds});
  const std::optional<AirRules::State> end = path.fly_to(std::abs(row.time));
  if (is_invalid) {
    findings.expect(
        !end || rules.is_too_far(path, *end) || (rewinds && end->effort > longest_rewind),
        "a row within the limits is invalid");
  } else if (end) {
    findings.expect(answer.status == scalar_ref::Status::hit, "a valid row is not a hit");
    rules.check_position(answer.position, AirRules::fine(row.position) + end->travel,
                         rules.tol(*end, 0), "wrong position", findings);
    rules.check_velocity(answer.velocity, *end, findings);
  } else {
    findings.expect(!rewinds || !is_promised, "a rewind that blows up is not invalid");
  }
  return true;
}

}  // namespace

template <class T>
void judge_flight_in_air(const Batch<T>& solved, Findings& findings) {
  if (!support::has_air(solved.inputs)) return;
  judge_rows_in_air<Answer>(support::read_rows<Row>(solved.inputs), solved, findings, judge_row);
}

template void judge_flight_in_air(const Batch<float>&, Findings&);
template void judge_flight_in_air(const Batch<double>&, Findings&);

}  // namespace volley::judging
