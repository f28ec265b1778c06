// The judge of flight, which has a formula to compare with.
#include "scalar_ref/flight/flight.hpp"
#include "tests/judge/flight_rules.hpp"
#include "tests/kernels/flight/air.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using scalar_ref::Status;

template <class T, class Wide = Wider<T>>
void judge_flight_row(const FlightRow<Wide>& row, const FlightAnswer<Wide>& answer,
                      Findings& findings) {
  using Rules = FlightRules<T>;
  const FlightModel<Wide> model(row);
  const Moment<Wide> now = row.moment(model);
  if (!Rules::check_validity(answer.status, row.is_well_formed(), row.is_within(Rules::range, now),
                             model, findings)) {
    return;
  }
  findings.expect(answer.status == Status::hit, "a valid row is not a hit");
  const Wide allowance =
      row.time < Wide(0) ? Rules::exponent_allowance(model, now.time, findings.solver) : Wide(1);
  const Wide underflow =
      Wide(4 * Rules::eps * Rules::smallest_normal) *
      (1 + min(length(row.velocity) + length(row.gravity), Wide(8 * Rules::range.high)));
  findings.expect_gap(length(answer.position - row.position_at(now)) - underflow,
                      row.scale(now) * allowance, Rules::allowed(row), "wrong position");
  Rules::check_velocity(answer.velocity, row, model, now, findings);
}

}  // namespace

template <>
template <class T>
void Suite<&schema::flight>::judge(const Batch<T>& solved, Findings& findings) {
  judge_flight_in_air(solved, findings);
  judge_each<FlightAnswer<Wider<T>>>(support::read_rows<FlightRow<Wider<T>>>(solved.inputs), solved,
                                     findings, judge_flight_row<T>);
}

VOLLEY_INSTANTIATE_JUDGE(flight);

}  // namespace volley::judging
