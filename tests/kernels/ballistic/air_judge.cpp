// The judge of ballistic in air. It flies each hit, and scans the flight times for the arcs.
#include "scalar_ref/air/aim.hpp"
#include "support/kernels/ballistic.hpp"
#include "tests/judge/air_rules.hpp"
#include "tests/kernels/ballistic/air.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::AirBallisticRow;
using Answer = scalar_ref::BallisticAnswer<double>;
using Vector = scalar_ref::Vec3<double>;
using Fine = AirRules::Fine;
using scalar_ref::Arc;
using scalar_ref::Status;
using scalar_ref::TimedShot;

class AimJudge {
 public:
  AimJudge(const Row& row, const Answer& answer, const AirRules& rules, Findings& findings)
      : row_(row), answer_(answer), rules_(rules), findings_(findings) {}

  void check() {
    const bool is_promised =
        rules_.air_is_promised && row_.is_within(rules_.range, row_.gap().scale.start);
    if (answer_.status != Status::invalid) {
      check_launch();
      answer_.status == Status::hit ? check_hit() : check_miss();
    }
    if (is_promised) check_arc();
  }

 private:
  /// The lengths of the row that are not the shot's path, which round as they do without air.
  double scene(double time) const { return row_.gap().scale.at({.time = time}); }

  void check_point(const Vector& output, const Vector& truth, double scale,
                   std::string_view cause) const {
    findings_.expect_within(length(output - truth) - 2 * rules_.eps * length(truth), scale, 256,
                            cause);
  }

  void check_launch() const {
    findings_.expect_within(std::abs(length(answer_.direction) - 1), 1.0, 8,
                            "direction is no unit vector");
    check_point(answer_.velocity, answer_.direction * row_.speed + row_.inherited(),
                (row_.speed + length(row_.inherited())) / 32 + rules_.underflow, "wrong velocity");
  }

  void check_miss() const {
    findings_.expect(answer_.status == Status::miss, "false overlap");
    findings_.expect(answer_.time == schema::infinity, "a miss has a time");
    const Vector target = row_.target_position + row_.target_travel(0);
    check_point(answer_.impact, target, scene(0), "impact is not the target at launch");
    check_point(answer_.aim_point, target, scene(0), "aim_point is not the target at launch");
  }

  /// How far from the target a shot ends, in tols. Infinite if it cannot be followed.
  double miss_of(const Vector& direction, const Vector& velocity, double time) const {
    const auto end =
        scalar_ref::path_of<Fine>(row_, direction, velocity, row_.accuracy()).fly_to(time);
    if (!end) return schema::infinity;
    const AirRules::Vector miss =
        end->travel + AirRules::fine(direction * row_.barrel - row_.line_of_sight(time));
    return static_cast<double>(length(miss) / rules_.tol(*end, scene(time)));
  }

  void check_hit() const {
    const double time = answer_.time;
    if (!findings_.expect(time > 0 && time <= row_.max_time && std::isfinite(time),
                          "time is outside the window")) {
      return;
    }
    findings_.expect_share(miss_of(answer_.direction, answer_.velocity, time), 1,
                           "the shot ends away from the target");
    check_point(answer_.impact, row_.target_position + row_.target_travel(time), scene(time),
                "wrong impact");
    check_point(answer_.aim_point,
                row_.shooter_at_launch() + answer_.direction * length(row_.line_of_sight(time)),
                scene(time), "wrong aim_point");
  }

  /// Whether the target is slower than the shot when they meet, and lift stays below the weight.
  bool is_tame(const TimedShot& shot) const {
    auto path = scalar_ref::path_of<double>(row_, shot.launch,
                                            shot.launch * row_.speed + row_.inherited(), 1e-9);
    double lift = 0;
    do {
      lift = std::max(lift, length(row_.lift(path.start().velocity - row_.wind)));
    } while (path.end() < shot.time && path.next_piece());
    const auto end = path.fly_to(shot.time);
    if (!end) return false;
    lift = std::max(lift, length(row_.lift(end->velocity - row_.wind)));
    const Vector target_velocity = row_.gap().offset.rate_at({.time = shot.time});
    return (lift == 0 || lift < length(row_.gravity)) &&
           length(target_velocity) < length(end->velocity) &&
           end->effort < 3072 * std::pow(rules_.tolerance, 0.2);
  }

  /// Whether the shot at full power is clearly no hit at that time, so that it parts two arcs.
  bool parts_arcs(const TimedShot& shot) const {
    const Vector direction = unit(shot.launch);
    return miss_of(direction, direction * row_.speed + row_.inherited(), shot.time) > 3;
  }

  void check_arc() const {
    const scalar_ref::Spell spell = scalar_ref::first_spell(row_, 1e-5);
    if (!spell.opening || spell.easiest->power() > 0.99 || !is_tame(*spell.opening)) return;
    const std::optional<TimedShot>& arc = row_.arc == Arc::low ? spell.opening : spell.closing;
    if (!arc || !is_tame(*arc)) return;
    if (answer_.status != Status::hit) {
      // Near the edge of range an error in distance moves the time some ten times as much.
      const bool is_due = arc->time * (1.001 + 30 * rules_.tolerance) < row_.max_time;
      findings_.expect(!is_due, answer_.status == Status::miss
                                    ? "missed hit"
                                    : "a row within the limits is invalid");
      return;
    }
    const TimedShot& between = *spell.easiest;
    if ((answer_.time < between.time) != (row_.arc == Arc::low) && parts_arcs(between)) {
      findings_.expect(
          false, row_.arc == Arc::low ? "missed an earlier hit" : "the high arc is the low one");
    } else if (row_.arc == Arc::high && answer_.time > 1.05 * arc->time) {
      const auto after =
          scalar_ref::shot_at(row_, (arc->time + answer_.time) / 2, arc->launch, 1e-5);
      findings_.expect(!after || after->power() < 1 || !parts_arcs(*after),
                       "the target left reach before the high arc");
    }
  }

  const Row& row_;
  const Answer& answer_;
  const AirRules& rules_;
  Findings& findings_;
};

bool judge_row(const Row& row, const Answer& answer, const AirRules& rules, Findings& findings) {
  if (answer.status == Status::invalid && !rules.air_is_promised) return true;
  if (answer.status == Status::overlap || needs_no_flight(row)) return false;
  AimJudge(row, answer, rules, findings).check();
  return true;
}

}  // namespace

template <class T>
void judge_ballistic_in_air(const Batch<T>& solved, Findings& findings) {
  if (!support::has_air(solved.inputs)) return;
  judge_rows_in_air<Answer>(support::read_ballistic_rows<double, Row>(solved.inputs), solved,
                            findings, judge_row);
}

template void judge_ballistic_in_air(const Batch<float>&, Findings&);
template void judge_ballistic_in_air(const Batch<double>&, Findings&);

}  // namespace volley::judging
