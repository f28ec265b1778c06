// The judge of ballistic. It proves "no missed hit" over the whole window, with the reference's
// search in the wider type looking for the gap going beyond tol.
#include "support/kernels/ballistic.hpp"
#include "tests/judge/flight_rules.hpp"
#include "tests/kernels/ballistic/air.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using scalar_ref::Arc;
using scalar_ref::Status;

template <class T>
class BallisticJudge {
  using Rules = FlightRules<T>;
  using Wide = Wider<T>;
  using Vector = Vec3<Wide>;
  using Sample = GapSample<Wide>;

 public:
  static void judge_row(const BallisticRow<Wide>& row, const BallisticAnswer<Wide>& answer,
                        Findings& findings) {
    BallisticJudge(row, answer, findings).check();
  }

 private:
  BallisticJudge(const BallisticRow<Wide>& row, const BallisticAnswer<Wide>& answer,
                 Findings& findings)
      : row_(row),
        answer_(answer),
        findings_(findings),
        gap_(row.gap()),
        promised_(row.is_within(Rules::range, gap_.scale.start)),
        allowed_(Rules::allowed(row)),
        tolerance_(allowed_ * Rules::eps) {}

  void check() {
    if (!Rules::check_validity(answer_.status, row_.is_well_formed(), promised_, gap_.model,
                               findings_)) {
      return;
    }
    findings_.expect_within(abs(length(answer_.direction) - Wide(1)), Wide(1), 8,
                            "direction is no unit vector");
    check_velocity();
    if (row_.lookup == TargetLookup::none) return check_without_target();

    const Sample launch = gap_.at(Wide(0));
    if (answer_.status == Status::overlap) {
      findings_.expect_gap(launch.gap, launch.scale, allowed_, "false overlap");
      return check_instant(launch);
    }
    if (!findings_.expect(launch.scale > Wide(0), "missed overlap") ||
        !findings_.expect_gap(-launch.gap, launch.scale, allowed_, "missed overlap")) {
      return;
    }
    if (row_.is_beam()) {
      findings_.expect(answer_.status == Status::hit, "a beam is not a hit");
      return check_instant(launch);
    }
    return answer_.status == Status::hit ? check_hit(launch) : check_miss(launch);
  }

  void check_velocity() {
    if (row_.is_beam()) {
      findings_.expect(is_zero(answer_.velocity), "a beam's velocity is not 0");
      return;
    }
    const Vector velocity = answer_.direction * row_.speed + row_.inherited();
    findings_.expect_within(Rules::error_beyond_rounding(answer_.velocity, velocity),
                            gap_.scale.by_a, 8, "wrong velocity");
  }

  void check_without_target() {
    findings_.expect(answer_.status == Status::miss && answer_.time == infinity<Wide> &&
                         answer_.direction == Vector{1, 0, 0} && is_zero(answer_.impact) &&
                         is_zero(answer_.aim_point),
                     "wrong fallback without a target");
  }

  void check_point(const Vector& output, const Vector& truth, const Wide& scale,
                   std::string_view cause) {
    findings_.expect_within(Rules::error_beyond_rounding(output, truth), scale, allowed_, cause);
  }

  void check_points_at_launch(const Sample& launch) {
    const Vector target = row_.target_position + row_.target_travel(Wide(0));
    check_point(answer_.impact, target, launch.scale, "impact is not the target at launch");
    check_point(answer_.aim_point, target, launch.scale, "aim_point is not the target at launch");
  }

  void check_along_sight(const Sample& launch) {
    if (is_zero(launch.offset) && row_.delay == Wide(0)) {
      findings_.expect(answer_.direction == Vector{1, 0, 0}, "direction is not +x");
    }
    check_point(answer_.direction * length(launch.offset), launch.offset, launch.scale,
                "direction is not along D");
  }

  /// An overlap or a beam.
  void check_instant(const Sample& launch) {
    findings_.expect(answer_.time == Wide(0), "time is not 0");
    check_along_sight(launch);
    check_points_at_launch(launch);
  }

  void check_longest_throw(const Sample& launch) {
    const bool vertical = is_zero(cross(near_unit(launch.offset), near_unit(row_.gravity)));
    if (is_zero(row_.gravity) || (vertical && row_.delay == Wide(0))) {
      return check_along_sight(launch);
    }
    // An error in D turns the bisector the more, the nearer D is to straight down.
    const Vector bisector = unit(launch.offset) - unit(row_.gravity);
    const Wide firmness = length(bisector) * length(launch.offset);
    findings_.expect_within(length(answer_.direction - unit(bisector)) * firmness,
                            Wide(2) * launch.scale, allowed_, "direction is not the longest throw");
  }

  /// Where the gap first goes beyond tol, coming from `side`, up to the time `end`.
  std::optional<Sample> passage(const Sample& from, int side, const Wide& end) {
    const Passage<Wide> sought{side, tolerance_, tolerance_ * Wide(1 + 0x1p-7),
                               min(end, Wide(Rules::largest)), Rules::ceiling(gap_.scale.start)};
    const SearchResult<Wide> result = gap_.search(from, sought);
    // Outside the range, even the wider type may run out of digits.
    findings_.expect(result.finished || !promised_, "the judge could not decide");
    return result.passage;
  }

  void check_miss(const Sample& launch) {
    findings_.expect(answer_.time == infinity<Wide>, "a miss has a time");
    if (const std::optional<Sample> closed = passage(launch, 1, row_.max_time)) {
      findings_.expect(row_.arc == Arc::high && !passage(*closed, -1, row_.max_time), "missed hit");
    }
    check_longest_throw(launch);
    check_points_at_launch(launch);
  }

  /// Whether the gap is falling at `hit`, and is closed beyond tol before it can have opened. A
  /// touch lasts about as long as S takes to grow by the share sqrt(tol/S), or, once drag has
  /// stopped everything, as long as the flight so far.
  bool is_closing(const Sample& hit) {
    if (!(hit.gap_rate() < -tolerance_ * hit.scale_rate)) return false;
    const Wide lapse = min(hit.time, sqrt(tolerance_) * hit.scale / hit.scale_rate);
    const std::optional<Sample> closed = passage(hit, 1, hit.time + lapse);
    if (!closed) return false;
    // Any turn on the way, however shallow, may be taken for the opening.
    Wide ahead = closed->time - hit.time;
    for (int sample = 0; sample < 64; ++sample, ahead *= Wide(0.8)) {
      if (gap_.at(hit.time + ahead).gap_rate() >= Wide(0)) return false;
    }
    return !passage(hit, -1, closed->time);
  }

  void check_hit(const Sample& launch) {
    const Wide& time = answer_.time;
    if (!findings_.expect(time > Wide(0) && time <= row_.max_time && isfinite(time),
                          "time is outside the window")) {
      return;
    }
    const Sample hit = gap_.at(time);
    if (!findings_.expect_gap(abs(hit.gap), hit.scale, allowed_, "false hit")) return;

    const std::optional<Sample> closed = passage(launch, 1, time);
    if (row_.arc == Arc::low) {
      findings_.expect(!closed, "missed an earlier hit");
    } else if (closed) {
      findings_.expect(!passage(*closed, -1, time), "the gap opened before the high arc");
    } else {
      findings_.expect(!is_closing(hit), "the high arc is the low one");
    }

    findings_.expect_gap(length(hit.offset - answer_.direction * hit.reach), hit.scale, allowed_,
                         "the shot ends away from the target");
    check_point(answer_.impact, row_.target_position + row_.target_travel(time), hit.scale,
                "wrong impact");
    check_point(answer_.aim_point,
                row_.shooter_at_launch() + answer_.direction * length(row_.line_of_sight(time)),
                hit.scale, "wrong aim_point");
  }

  const BallisticRow<Wide>& row_;
  const BallisticAnswer<Wide>& answer_;
  Findings& findings_;
  BallisticGap<Wide> gap_;
  bool promised_;
  double allowed_;  // tol in eps·S
  Wide tolerance_;  // tol/S
};

}  // namespace

template <>
template <class T>
void Suite<&schema::ballistic>::judge(const Batch<T>& solved, Findings& findings) {
  judge_ballistic_in_air(solved, findings);
  judge_each<BallisticAnswer<Wider<T>>>(support::read_ballistic_rows<Wider<T>>(solved.inputs),
                                        solved, findings, BallisticJudge<T>::judge_row);
}

VOLLEY_INSTANTIATE_JUDGE(ballistic);

}  // namespace volley::judging
