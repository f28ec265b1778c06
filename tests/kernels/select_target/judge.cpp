// The chosen pair is judged as an intercept, and must have the bits that intercept gives it. No
// other pair may beat it, by the times and directions that intercept gives them all.
#include <optional>
#include <stdexcept>

#include <volley/intercept.hpp>
#include <volley/layouts.hpp>

#include "scalar_ref/aim/select_target.hpp"
#include "tests/kernels/intercept/judge.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using Shooter = SelectTargetRow<double>;
using Answer = SelectTargetAnswer<double>;
using scalar_ref::Status;

/// One shooter's intercept of a target. The time is infinity if there is none.
template <class T>
struct Shot {
  T time;
  Vec3<T> direction;
};

template <class T>
std::vector<Shot<T>> shots_at(const std::vector<Target<T>>& targets, const SelectTargetRow<T>& row,
                              Solver solver) {
  std::vector<Shot<T>> shots(targets.size());
  if (solver == Solver::reference) {
    for (std::size_t i = 0; i < shots.size(); ++i) {
      const InterceptAnswer<T> answer = scalar_ref::intercept(pair_up(row, targets[i]));
      shots[i] = {answer.time, answer.direction};
    }
  } else if (!targets.empty()) {
    const auto for_all = [](const Vec3<T>& a) { return Vector<T>{a.x, a.y, a.z}; };
    const Result result = volley::intercept<T>(
        shots.size(),
        {.shooter_position = for_all(row.shooter_position),
         .shooter_velocity = for_all(row.shooter_velocity),
         .target_position = xyz(&targets[0].target_position.x, sizeof targets[0]),
         .target_velocity = xyz(&targets[0].target_velocity.x, sizeof targets[0]),
         .speed = row.speed,
         .inherit = row.inherit,
         .delay = row.delay,
         .barrel = row.barrel,
         .max_time = row.max_time},
        {.time = field(shots, &Shot<T>::time), .direction = field(shots, &Shot<T>::direction)});
    if (!result) throw std::runtime_error(result.message());
  }
  return shots;
}

/// |D|, and how far rounding may move a solver's own figure.
template <class T>
struct Distance {
  using Number = Vaster<T>;

  Distance(const Shooter& shooter, const Target<double>& target) {
    const auto pair = widen<Number>(pair_up(shooter, target));
    value = length(offset_at_launch(pair));
    tolerance = scale_at_launch(pair) * (32 * epsilon<T>);
    const auto d = offset_at_launch(pair);
    const auto x = static_cast<T>(d.x), y = static_cast<T>(d.y), z = static_cast<T>(d.z);
    rounded_square = x * x + y * y + z * z;
  }

  bool may_be_in_range(const Shooter& shooter) const {
    return value + tolerance >= shooter.min_range && value - tolerance <= shooter.max_range;
  }
  /// The bounds are inclusive, which shows where nothing is rounded.
  bool must_be_in_range(const Shooter& shooter) const {
    const auto is_exactly = [&](double bound) {
      return value == bound && shooter.delay == 0 && bound == std::floor(bound) && bound < 1024;
    };
    return (shooter.min_range == 0 || value - tolerance >= shooter.min_range ||
            is_exactly(shooter.min_range)) &&
           (value + tolerance <= shooter.max_range || is_exactly(shooter.max_range));
  }

  Number value;
  Number tolerance;
  T rounded_square;  // equal distances tie only if they also round alike
};

template <class T>
void judge_choice(const Shooter& shooter, const Tactics<T>& tactics,
                  const std::vector<Target<double>>& targets, const std::vector<Shot<T>>& shots,
                  const Answer& answer, Findings& findings) {
  constexpr Vaster<T> blur = 32 * epsilon<T>;  // of a limit's edge
  const auto excess = [&](std::size_t i) {
    return excess_angle(tactics, vec3_cast<Vaster<T>>(shots[i].direction));
  };
  const auto score = [&](std::size_t i) {
    return score_of(tactics, shots[i].time, static_cast<T>(targets[i].target_bias),
                    static_cast<std::int32_t>(i));
  };
  T best_score = infinity<T>;
  std::optional<Distance<T>> chosen;
  if (answer.target >= 0) {
    const auto choice = static_cast<std::size_t>(answer.target);
    const Target<double>& target = targets[choice];
    best_score = score(choice);
    findings.expect(isfinite(target.target_bias), "the target's bias is not finite");
    findings.expect(excess(choice) <= blur, "the shot is outside the limits");
    chosen.emplace(shooter, target);
    findings.expect(answer.status == Status::hit || answer.status == Status::overlap,
                    "the target cannot be hit");
    findings.expect(may_target(shooter, target, answer.target), "the target is masked or excluded");
    findings.expect(chosen->may_be_in_range(shooter), "the target is out of range");
  }
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const auto index = static_cast<std::int32_t>(i);
    if (score(i) > best_score || !isfinite(score(i)) || index == answer.target ||
        !may_target(shooter, targets[i], index) || excess(i) > -blur) {
      continue;
    }
    const Distance<T> other(shooter, targets[i]);
    if (!other.must_be_in_range(shooter)) continue;
    const bool wins = !chosen || score(i) < best_score ||
                      other.value + other.tolerance < chosen->value - chosen->tolerance ||
                      (other.value == chosen->value &&
                       other.rounded_square == chosen->rounded_square && index < answer.target);
    if (wins) {
      findings.expect(false, "target " + std::to_string(i) + " is a better choice");
      return;
    }
  }
}

bool same_outputs(const InterceptAnswer<double>& a, const InterceptAnswer<double>& b) {
  return a.status == b.status && a.time == b.time && a.direction == b.direction &&
         a.impact == b.impact && a.aim_point == b.aim_point;
}

}  // namespace

template <>
template <class T>
void Suite<&schema::select_target>::judge(const Batch<T>& solved, Findings& findings) {
  const auto shooters = support::read_rows<Shooter>(solved.inputs);
  const auto targets = support::read_rows<Target<double>>(solved.targets);
  const auto answers = support::read_rows<Answer>(solved.outputs);
  const auto narrow_shooters = support::read_rows<SelectTargetRow<T>>(solved.inputs);
  const auto narrow_targets = support::read_rows<Target<T>>(solved.targets);

  std::vector<InterceptRow<double>> pairs;
  for (std::size_t i = 0; i < shooters.size(); ++i) {
    const auto index = static_cast<std::size_t>(answers[i].target);
    findings.begin_row(i);
    findings.expect(answers[i].target == -1 || index < targets.size(), "no such target");
    pairs.push_back(
        pair_up(shooters[i], index < targets.size() ? targets[index] : Target<double>{}));
  }
  Batch<T> chosen_pairs("intercept", pairs.size());
  support::write_inputs(pairs, chosen_pairs.inputs);
  solve(chosen_pairs, findings.solver);
  const auto shots = support::read_rows<InterceptAnswer<double>>(chosen_pairs.outputs);

  for (std::size_t i = 0; i < shooters.size(); ++i) {
    const Answer& answer = answers[i];
    if (!findings.begin_row(i)) continue;
    if (!is_valid(narrow_shooters[i])) {
      findings.expect(answer.status == Status::invalid, "a bad row is not invalid");
      continue;
    }
    judge_shot<T>({pairs[i], answer.target >= 0}, answer, findings);
    findings.expect(answer.target < 0 || same_outputs(answer, shots[i]),
                    "the outputs are not intercept's");
    judge_choice<T>(shooters[i], narrow_shooters[i], targets,
                    shots_at(narrow_targets, narrow_shooters[i], findings.solver), answer,
                    findings);
  }
}

VOLLEY_INSTANTIATE_JUDGE(select_target);

}  // namespace volley::judging
