#include "scalar_ref/contact/bat_ball.hpp"
#include "tests/judge/hit_rules.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using Answer = BatBallAnswer<double>;
using scalar_ref::Motion;
using scalar_ref::Status;

template <class Number>
BatBallRow<Number> widen(const BatBallRow<double>& row) {
  return {vec3_cast<Number>(row.knob_from),
          vec3_cast<Number>(row.knob_to),
          vec3_cast<Number>(row.tip_from),
          vec3_cast<Number>(row.tip_to),
          vec3_cast<Number>(row.ball_from),
          vec3_cast<Number>(row.ball_to),
          row.ball_radius,
          row.bat_radius,
          row.knob_radius,
          row.duration,
          row.motion,
          row.motion == Motion::rigid ? row.pivot : 0};
}

template <class T>
bool is_promised(const BatBallRow<double>& row) {
  const auto speed_in_range = [&](const Vec3<double>& travel) {
    return in_range<T>(length(travel) / row.duration);
  };
  return in_range<T>(row.scale()) && in_range<T>(row.duration) &&
         speed_in_range(row.ball_to - row.ball_from) &&
         speed_in_range(row.knob_to - row.knob_from) && speed_in_range(row.tip_to - row.tip_from);
}

template <class T, class Number, class Swing>
class SwingJudge {
 public:
  SwingJudge(const BatBallRow<Number>& row, const Swing& swing, const Answer& answer,
             Findings& findings)
      : row_(row),
        swing_(swing),
        answer_(answer),
        findings_(findings),
        radii_(row.bat_and_ball()),
        scale_(row.scale()),
        allowed_(row.motion == Motion::rigid ? 256 : 32) {}

  void judge() {
    if (answer_.status == Status::overlap) {
      const Number gap = Nearest(row_.from(), radii_).gap();
      findings_.expect_gap(gap, scale_, allowed_, "false overlap");
      findings_.expect(answer_.time == 0, "an overlap's time is not 0");
      findings_.expect(answer_.depth >= 0, "depth is negative");
      findings_.expect_gap(abs(gap + answer_.depth), scale_, allowed_, "depth");
      return judge_contact(Number(0), row_.from(), gap);
    }
    if (!findings_.expect(scale_ > Number(0), "missed overlap")) return;
    findings_.expect(answer_.depth == 0, "depth without an overlap");
    if (answer_.status == Status::miss) {
      findings_.expect(answer_.time == infinity<double> && is_zero(answer_.point) &&
                           is_zero(answer_.normal) && answer_.along == 0 &&
                           is_zero(answer_.bat_velocity) && answer_.closing_speed == 0,
                       "an output of a miss is set");
      return judge_window(Number(1), "missed hit");
    }
    const Number time(answer_.time);
    if (!findings_.expect(time >= Number(0) && time <= row_.duration,
                          "time is outside the frame")) {
      return;
    }
    const Number share = time / row_.duration;
    const Pose<Number> pose = swing_.pose(share);
    const Number gap = Nearest(pose, radii_).gap();
    findings_.expect_gap(abs(gap), scale_, allowed_, "false hit");
    judge_window(share, "missed an earlier hit");
    judge_contact(share, pose, gap);
  }

 private:
  /// The gap is never below -depth if a bat thinner by `depth` is never touched. Asking that of a
  /// depth just past the worst error so far either clears the row or finds a worse error.
  void judge_window(Number end, std::string_view cause) {
    for (bool holds = true; holds;) {
      const double eps = clamp(findings_.verdict.worst_eps * 1.03, 1.0, allowed_ * (1 + 1e-6));
      const Number depth = scale_ * (eps * epsilon<T>);
      const auto touch = swing_.find_touch(radii_.grown(-depth), end, depth / 64);
      if (!touch) return;
      const Number error = max(depth, -Nearest(swing_.pose(*touch), radii_).gap());
      holds = findings_.expect_gap(error, scale_, allowed_, cause);
    }
  }

  /// `along` and `normal` can be ill-conditioned, so they are judged by what they must satisfy,
  /// and the other outputs by what follows from them.
  void judge_contact(Number share, const Pose<Number>& pose, Number gap) {
    const Number along(answer_.along);
    const auto normal = vec3_cast<Number>(answer_.normal);
    findings_.expect(answer_.along >= 0 && answer_.along <= 1, "along is off the bat");
    expect_unit(normal, findings_, "normal is no unit vector");
    const Vec3<Number> from_axis = pose.ball - pose.axis * along;
    findings_.expect_within(length(from_axis - normal * (radii_.at(along) + gap)), scale_, allowed_,
                            "along and normal do not lead to the ball");
    judge_surface(pose, gap, length(from_axis));

    const BatBallAnswer<Number> exact = contact_at(row_, swing_, share, along, normal);
    const Number travel = length(row_.knob_to - row_.knob_from);
    findings_.expect_within(length(vec3_cast<Number>(answer_.point) - exact.point),
                            position_scale<T>(exact.point, scale_ + travel, allowed_), allowed_,
                            "point");
    const Number speed_scale = (scale_ * (1 + length(swing_.spin())) + travel) / row_.duration +
                               std::numeric_limits<T>::min();
    findings_.expect_within(length(vec3_cast<Number>(answer_.bat_velocity) - exact.bat_velocity),
                            speed_scale, allowed_, "bat_velocity");
    findings_.expect_within(abs(answer_.closing_speed - exact.closing_speed), speed_scale, allowed_,
                            "closing_speed");
  }

  void judge_surface(const Pose<Number>& pose, Number gap, Number distance_from_axis) {
    const Number along(answer_.along);
    const auto normal = vec3_cast<Number>(answer_.normal);
    const Number tolerance = scale_ * (allowed_ * epsilon<T>);
    if (distance_from_axis > tolerance) {
      // Moving the centre by tol may tilt the normal, and the bat's length levers that tilt.
      findings_.expect_within(gap - clearance(pose, radii_, normal),
                              scale_ * (1 + length(pose.axis) / distance_from_axis), allowed_,
                              "normal is not the surface's");
    } else if (abs(dot(normal, pose.axis)) <= tolerance) {
      return;  // on the axis, any perpendicular will do
    }
    const Pose<Number> point{pose.axis * along + normal * row_.bat().at(along), pose.axis};
    findings_.expect_within(-Nearest(point, row_.bat()).gap(), scale_, allowed_,
                            "point is inside the bat");
  }

  const BatBallRow<Number>& row_;
  const Swing& swing_;
  const Answer& answer_;
  Findings& findings_;
  Radii<Number> radii_;
  Number scale_;
  double allowed_;
};

template <class T, class Number>
void judge_swing(const BatBallRow<double>& given, const Answer& answer, Findings& findings) {
  const BatBallRow<Number> row = widen<Number>(given);
  const auto judge_as = [&]<class Swing>(const Swing& swing) {
    SwingJudge<T, Number, Swing>(row, swing, answer, findings).judge();
  };
  if (row.motion == Motion::linear) return judge_as(LinearSwing(row.from(), row.to()));
  judge_as(RigidSwing(row.from(), row.to(), row.pivot));
}

template <class T>
void judge_row(const BatBallRow<double>& row, const Answer& answer, Findings& findings) {
  double excess_turn = -1;
  if (row.motion == Motion::rigid && has_valid_fields(row)) {
    const auto vast = widen<Vaster<T>>(row);
    excess_turn =
        static_cast<double>(angle_between(vast.from().axis, vast.to().axis)) - largest_turn;
  }
  // So close to the limit, rounding may put the turn on either side. That takes in 179 degrees.
  constexpr double turn_tolerance = 256 * epsilon<T>;
  if (!has_valid_fields(row) || excess_turn > turn_tolerance) {
    findings.expect(answer.status == Status::invalid, "a bad row is not invalid");
  } else if (answer.status == Status::invalid) {
    findings.expect(!is_promised<T>(row) || excess_turn >= -turn_tolerance,
                    "invalid inside the promised range");
  } else if (is_promised<T>(row)) {
    judge_swing<T, Wider<T>>(row, answer, findings);
  } else {
    judge_swing<T, Vaster<T>>(row, answer, findings);
  }
}

}  // namespace

template <>
template <class T>
void Suite<&schema::bat_ball>::judge(const Batch<T>& solved, Findings& findings) {
  const auto rows = support::read_rows<BatBallRow<double>>(solved.inputs);
  const auto answers = support::read_rows<Answer>(solved.outputs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (findings.begin_row(i)) judge_row<T>(rows[i], answers[i], findings);
  }
}

VOLLEY_INSTANTIATE_JUDGE(bat_ball);

}  // namespace volley::judging
