// The judge of approach, which has a formula to compare with.
#include "scalar_ref/flight/approach.hpp"
#include "tests/judge/flight_rules.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using scalar_ref::Status;

/// a × up, and how many times its length the products are that cancelled in it.
template <class Wide>
struct LevelPart {
  Vec3<Wide> vector;
  Wide cancellation;
};

template <class T, class Wide>
LevelPart<Wide> level_part(const Vec3<Wide>& any_size, const Vec3<Wide>& up) {
  const Vec3<Wide> a = near_unit(any_size);
  const Vec3<Wide> products{abs(a.y * up.z) + abs(a.z * up.y), abs(a.z * up.x) + abs(a.x * up.z),
                            abs(a.x * up.y) + abs(a.y * up.x)};
  // A level part below eps² of the whole may underflow.
  const Vec3<Wide> vector = cross(a, up);
  return {vector, (length(products) + Wide(FlightRules<T>::eps)) / length(vector)};
}

template <class T, class Wide = Wider<T>>
void judge_approach_row(const ApproachRow<Wide>& row, const ApproachAnswer<Wide>& answer,
                        Findings& findings) {
  using Rules = FlightRules<T>;
  if (!Rules::check_validity(answer.status, row.is_well_formed(), row.is_within(Rules::range),
                             findings)) {
    return;
  }
  findings.expect(abs(answer.alignment) <= Wide(1), "alignment is no cosine");
  findings.expect(
      answer.status == (answer.alignment > row.min_alignment ? Status::hit : Status::miss),
      "status disagrees with alignment");

  Vec3<Wide> sight = row.observer - row.position;
  if (!is_finite(sight)) sight = row.observer * Wide(0.25) - row.position * Wide(0.25);
  const Vec3<Wide> up = near_unit(row.up);
  const LevelPart<Wide> course = level_part<T>(row.velocity, up);
  const LevelPart<Wide> bearing = level_part<T>(sight, up);
  const bool sight_is_exact = vec3_cast<Wide>(vec3_cast<T>(sight)) == sight;
  if (is_zero(course.vector) || is_zero(bearing.vector)) {
    findings.expect(answer.alignment == Wide(0) || !(is_zero(course.vector) || sight_is_exact),
                    "alignment is not 0 without a level part");
    return;
  }
  const Wide cancellation = course.cancellation + bearing.cancellation;
  if (!isfinite(cancellation)) return;
  findings.expect_gap(abs(answer.alignment - dot(unit(course.vector), unit(bearing.vector))),
                      cancellation, 32, "wrong alignment");
}

}  // namespace

template <>
template <class T>
void Suite<&schema::approach>::judge(const Batch<T>& solved, Findings& findings) {
  judge_each<ApproachAnswer<Wider<T>>>(support::read_rows<ApproachRow<Wider<T>>>(solved.inputs),
                                       solved, findings, judge_approach_row<T>);
}

VOLLEY_INSTANTIATE_JUDGE(approach);

}  // namespace volley::judging
