#include "tests/kernels/intercept/judge.hpp"
#include "scalar_ref/contact/bat_shape.hpp"
#include "support/kernels/intercept.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using Answer = InterceptAnswer<double>;
using scalar_ref::Status;

constexpr double allowed = 32;
constexpr Vec3<double> plus_x{1, 0, 0};

template <class T>
bool is_promised(const InterceptRow<double>& row) {
  const double shooter_speed = length(row.shooter_velocity);
  const double inherited_speed = abs(row.inherit) * shooter_speed;
  return in_range<T>(scale_at_launch(row)) && in_range<T>(shooter_speed) &&
         in_range<T>(length(row.target_velocity)) && in_range<T>(inherited_speed) &&
         (inherited_speed > 0) == (row.inherit != 0 && shooter_speed != 0) &&
         in_range<T>(row.delay) && (!isfinite(row.speed) || in_range<T>(row.speed)) &&
         (!isfinite(row.max_time) || in_range<T>(row.max_time));
}

template <class T, class Number>
class ShotJudge {
 public:
  ShotJudge(const InterceptRow<double>& row, const Answer& answer, Findings& findings)
      : row_(widen<Number>(row)),
        answer_(answer),
        findings_(findings),
        offset_(offset_at_launch(row_)),
        velocity_(relative_velocity(row_)),
        direction_(vec3_cast<Number>(answer.direction)),
        scale_(scale_at_launch(row_)) {}

  void judge() {
    const Number gap = length(offset_) - row_.barrel;
    if (answer_.status == Status::overlap) {
      findings_.expect_gap(gap, scale_, allowed, "false overlap");
      return judge_fallback(0);
    }
    if (!findings_.expect(scale_ > Number(0), "missed overlap") ||
        !findings_.expect_gap(-gap, scale_, allowed, "missed overlap")) {
      return;
    }
    if (!isfinite(row_.speed)) {
      findings_.expect(answer_.status == Status::hit, "a beam misses");
      return judge_fallback(0);
    }
    if (answer_.status == Status::hit) return judge_hit();
    judge_window(row_.max_time, "missed hit");
    judge_fallback(infinity<double>);
  }

 private:
  /// S grows by this much per unit of time.
  Number scale_rate() const {
    return length(row_.target_velocity) + length(row_.shooter_velocity) * abs(row_.inherit) +
           row_.speed;
  }

  /// (D + W·t, barrel + speed·t) over S(t) runs along a straight segment, with a finite end even
  /// for an endless window. The least gap over S is thus a point's gap from a tapered capsule.
  void judge_window(Number end, std::string_view cause) {
    const Number rate = scale_rate();
    if (rate == Number(0)) return;
    const Number limit(range_high<T>);
    if (scale_ <= limit) end = min(end, (limit - scale_) / rate);
    const Number start_weight = isfinite(end) ? Number(1) / (scale_ + rate * end) : Number(0);
    const Number rate_weight = isfinite(end) ? end * start_weight : Number(1) / rate;
    const Vec3<Number> first = offset_ / scale_;
    const Vec3<Number> last = offset_ * start_weight + velocity_ * rate_weight;
    const Radii<Number> reach{row_.barrel / scale_,
                              row_.barrel * start_weight + row_.speed * rate_weight};
    const Number least = Nearest<Number>({first, first - last}, reach).gap();
    findings_.expect_gap(-least, Number(1), allowed, cause);
  }

  void judge_hit() {
    const Number time(answer_.time);
    if (!findings_.expect(time > Number(0) && time <= row_.max_time && isfinite(time),
                          "time is outside the window")) {
      return;
    }
    const Number scale = scale_ + scale_rate() * time;
    const Vec3<Number> target = offset_ + velocity_ * time;
    const Number flown = row_.barrel + row_.speed * time;
    findings_.expect_gap(abs(length(target) - flown), scale, allowed, "false hit");
    judge_window(time, "missed an earlier hit");
    expect_unit(direction_, findings_, "direction is no unit vector");
    findings_.expect_gap(length(target - direction_ * flown), scale, allowed,
                         "the shot ends away from the target");
    expect_at(answer_.impact, row_.target_position + row_.target_velocity * (row_.delay + time),
              scale, "impact");
    expect_at(answer_.aim_point,
              row_.shooter_position + row_.shooter_velocity * row_.delay + direction_ * flown,
              scale, "aim_point");
  }

  void judge_fallback(double time) {
    findings_.expect(answer_.time == time, "time does not fit the status");
    expect_unit(direction_, findings_, "direction is no unit vector");
    findings_.expect_within(length(offset_ - direction_ * length(offset_)), scale_, allowed,
                            "direction is not along D");
    // Where D is zero only by cancellation, rounding may point it anywhere.
    if (is_zero(offset_) && row_.target_position == row_.shooter_position) {
      findings_.expect(answer_.direction == plus_x, "direction is not +x");
    }
    const Vec3<Number> target = row_.target_position + row_.target_velocity * row_.delay;
    expect_at(answer_.impact, target, scale_, "impact");
    expect_at(answer_.aim_point, target, scale_, "aim_point");
  }

  void expect_at(const Vec3<double>& output, const Vec3<Number>& position, Number scale,
                 std::string_view cause) {
    findings_.expect_within(length(vec3_cast<Number>(output) - position),
                            position_scale<T>(position, scale, allowed), allowed, cause);
  }

  InterceptRow<Number> row_;
  const Answer& answer_;
  Findings& findings_;
  Vec3<Number> offset_;
  Vec3<Number> velocity_;
  Vec3<Number> direction_;
  Number scale_;
};

}  // namespace

template <class T>
void judge_shot(const support::AimedRow<double>& aimed, const Answer& answer, Findings& findings) {
  InterceptRow<double> row = aimed.row;
  if (!aimed.has_target) {
    row.target_position = row.shooter_position;
    row.target_velocity = {};
  }
  if (!is_valid(row)) {
    findings.expect(answer.status == Status::invalid, "a bad row is not invalid");
  } else if (answer.status == Status::invalid) {
    findings.expect(!is_promised<T>(row), "invalid inside the promised range");
  } else if (!aimed.has_target) {
    findings.expect(answer.status == Status::miss && answer.time == infinity<double> &&
                        answer.direction == plus_x && is_zero(answer.impact) &&
                        is_zero(answer.aim_point),
                    "wrong outputs for no target");
  } else {
    if (is_promised<T>(row)) return ShotJudge<T, Wider<T>>(row, answer, findings).judge();
    ShotJudge<T, Vaster<T>>(row, answer, findings).judge();
  }
}

template <>
template <class T>
void Suite<&schema::intercept>::judge(const Batch<T>& solved, Findings& findings) {
  const auto rows = support::read_aimed_rows<double>(solved.inputs);
  const auto answers = support::read_rows<Answer>(solved.outputs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (findings.begin_row(i)) judge_shot<T>(rows[i], answers[i], findings);
  }
}

template void judge_shot<float>(const support::AimedRow<double>&, const Answer&, Findings&);
template void judge_shot<double>(const support::AimedRow<double>&, const Answer&, Findings&);
VOLLEY_INSTANTIATE_JUDGE(intercept);

}  // namespace volley::judging
