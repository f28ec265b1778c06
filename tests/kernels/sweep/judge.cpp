// The chosen target must be touched at `time`, and no target may be entered before it. A pair's gap
// is least at its closest approach, so that is the one time to look at.
#include "scalar_ref/contact/sweep.hpp"
#include "tests/judge/hit_rules.hpp"

namespace volley::judging {
namespace {

using namespace scalar_ref;
using Projectile = SweepRow<double>;
using Contact = SweepAnswer<double>;
using scalar_ref::Status;

constexpr double allowed = 256;

template <class T>
struct Pair {
  using Number = Vaster<T>;
  static Vec3<Number> wide(const Vec3<double>& v) { return vec3_cast<Number>(v); }

  Pair(const Projectile& row, const Target<double>& target)
      : offset(wide(target.target_position) - wide(row.position)),
        drift(wide(target.target_velocity) - wide(row.velocity)),
        reach(Number(row.radius) + target.target_radius),
        target_speed(length(wide(target.target_velocity))) {}

  Vec3<Number> offset_at(Number time) const { return offset + drift * time; }
  Number gap(Number time) const { return length(offset_at(time)) - reach; }
  Number scale(Number time) const { return length(offset) + reach + length(drift) * time; }
  Number closest_approach(Number end) const {
    return is_zero(drift) ? 0 : clamp(-dot(offset, drift) / dot(drift, drift), Number(0), end);
  }
  bool is_promised() const {
    return in_range<T>(scale(0)) && in_range<T>(length(drift)) && target_speed <= range_high<T>;
  }

  Vec3<Number> offset;
  Vec3<Number> drift;
  Number reach;
  Number target_speed;
};

template <class T>
void judge_contact(const Projectile& row, const Target<double>& target, const Contact& answer,
                   Findings& findings) {
  using Number = Vaster<T>;
  const Pair<T> pair(row, target);
  const Vec3<Number> normal = pair.wide(answer.normal);
  findings.expect(may_target(row, target, answer.target) && is_valid_sphere(target),
                  "the target is masked, excluded or invalid");
  findings.expect(answer.status == (answer.time == 0 ? Status::overlap : Status::hit) &&
                      answer.time >= 0 && answer.time <= row.max_time && isfinite(answer.time),
                  "the time does not fit the status or the window");
  if (!expect_unit(normal, findings, "the normal is not unit") || !pair.is_promised()) return;

  const Number time = answer.time;
  const Number scale = pair.scale(time);
  findings.expect_gap(time == 0 ? pair.gap(0) : abs(pair.gap(time)), scale, allowed, "false hit");
  const Vec3<Number> to_target = pair.offset_at(time);
  findings.expect_within(length(to_target + normal * length(to_target)), scale, allowed,
                         "the normal does not point at the projectile");
  const Vec3<Number> point = pair.wide(target.target_position) +
                             pair.wide(target.target_velocity) * time +
                             normal * Number(target.target_radius);
  findings.expect_within(length(pair.wide(answer.point) - point),
                         position_scale<T>(point, scale + pair.target_speed * time, allowed),
                         allowed, "the point is not on the surface");
}

bool are_alike(const Target<double>& a, const Target<double>& b) {
  return a.target_position == b.target_position && a.target_velocity == b.target_velocity &&
         a.target_radius == b.target_radius;
}

template <class T>
void judge_the_rest(const Projectile& row, const std::vector<Target<double>>& targets,
                    const Contact& answer, Findings& findings) {
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const auto index = static_cast<std::int32_t>(i);
    if (answer.status == Status::overlap && index >= answer.target) return;
    if (!may_target(row, targets[i], index) || !is_valid_sphere(targets[i])) continue;
    if (index < answer.target) {
      findings.expect(!are_alike(targets[i], targets[static_cast<std::size_t>(answer.target)]),
                      "a tie went to the higher index");
    }
    const Pair<T> pair(row, targets[i]);
    const auto time = pair.closest_approach(min(answer.time, row.max_time));
    const auto depth = -pair.gap(time);
    if (depth > 0 && pair.is_promised())
      findings.expect_gap(depth, pair.scale(time), allowed, "missed hit");
  }
}

}  // namespace

template <>
template <class T>
void Suite<&schema::sweep>::judge(const Batch<T>& solved, Findings& findings) {
  const auto rows = support::read_rows<Projectile>(solved.inputs);
  const auto targets = support::read_rows<Target<double>>(solved.targets);
  const auto answers = support::read_rows<Contact>(solved.outputs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!findings.begin_row(i)) continue;
    const Projectile& row = rows[i];
    const Contact& answer = answers[i];
    if (!is_valid(row) || answer.status == Status::invalid) {
      findings.expect(answer.status == Status::invalid, "a bad row is not invalid");
      findings.expect(!is_valid(row) || max(length(row.velocity), row.radius) > range_high<T>,
                      "a good row is invalid");
      continue;
    }
    const auto index = static_cast<std::size_t>(answer.target);
    if (answer.target == -1) {
      findings.expect(answer.status == Status::miss && answer.time == infinity<double> &&
                          is_zero(answer.point) && is_zero(answer.normal),
                      "a miss is not blank");
    } else if (findings.expect(index < targets.size(), "no such target")) {
      judge_contact<T>(row, targets[index], answer, findings);
    }
    if (findings.begin_row(i)) judge_the_rest<T>(row, targets, answer, findings);
  }
}

VOLLEY_INSTANTIATE_JUDGE(sweep);

}  // namespace volley::judging
