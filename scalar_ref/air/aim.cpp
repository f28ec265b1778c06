#include "scalar_ref/air/aim.hpp"

#include "scalar_ref/air/shooting.hpp"

namespace volley::scalar_ref {
namespace {

using Vector = Vec3<double>;

constexpr double scan_accuracy = 1e-5;
constexpr double scan_stride = 1.2;
constexpr int most_strides = 120;
constexpr double most_scanned_ticks = 8192;
// Against drag the power needed grows exponentially. Beyond this it is only extrapolated.
constexpr double most_flown_power = 1.25;

double reach_in_a_vacuum(const AirBallisticRow& row, double time) {
  return row.barrel + (row.speed + row.thrust * time / 2) * time;
}

/// A time by which nothing can have closed the distance.
double too_soon(const AirBallisticRow& row) {
  const double distance = length(row.line_of_sight(0)) - row.barrel;
  const Curve<double> scale = row.gap().scale;
  const double speeds = scale.by_time + scale.by_a + 2 * length(row.wind);
  const double pulls = scale.by_square + scale.by_b;
  return distance / (speeds + sqrt(2 * pulls * distance)) / 2;
}

/// The least power between the outer two of three shots, by golden section.
TimedShot easiest_between(const AirBallisticRow& row, double low, TimedShot best, double high) {
  while (high - low > 1e-3 * best.time && best.power() > 0.98) {
    const bool is_later = high - best.time > best.time - low;
    const double time = best.time + 0.382 * ((is_later ? high : low) - best.time);
    const std::optional<TimedShot> shot = shot_at(row, time, best.launch, scan_accuracy);
    if (shot && shot->power() < best.power()) {
      (is_later ? low : high) = best.time;
      best = *shot;
    } else {
      (is_later ? high : low) = time;
    }
  }
  return best;
}

/// Where the power passes 1 between two shots, by false position with the Illinois rule.
std::optional<TimedShot> full_power_between(const AirBallisticRow& row, TimedShot kept,
                                            TimedShot last, double accuracy) {
  double kept_excess = kept.power() - 1;
  for (int steps = 0; steps < 60; ++steps) {
    const double excess = last.power() - 1;
    const double share = excess / (excess - kept_excess);
    const std::optional<TimedShot> next =
        shot_at(row, last.time + (kept.time - last.time) * share,
                last.launch + (kept.launch - last.launch) * share, accuracy);
    if (!next) break;
    if (abs(next->power() - 1) <= 4 * accuracy) return next;
    if ((next->power() > 1) != (excess > 0)) {
      kept = last;
      kept_excess = excess;
    } else {
      kept_excess /= 2;
    }
    last = *next;
  }
  return std::nullopt;
}

}  // namespace

std::optional<TimedShot> shot_at(const AirBallisticRow& row, double time, const Vector& guess,
                                 double accuracy) {
  const Vector target = row.line_of_sight(time);
  const auto miss_of = [&](const Vector& launch) -> std::optional<Vector> {
    const Vector flown = launch * min(1.0, most_flown_power / length(launch));
    const auto end =
        path_of<double>(row, flown, flown * row.speed + row.inherited(), max(accuracy / 100, 1e-15))
            .fly_to(time);
    if (!end) return std::nullopt;
    return flown * row.barrel + end->travel + (launch - flown) * reach_in_a_vacuum(row, time) -
           target;
  };
  const std::optional<Vector> launch = shoot(miss_of, guess, 1, accuracy);
  if (!launch) return std::nullopt;
  return TimedShot{time, *launch};
}

Spell first_spell(const AirBallisticRow& row, double accuracy) {
  double end = row.max_time * square(scan_stride);
  if (row.step > 0) end = min(end, row.step * most_scanned_ticks);
  Spell spell;
  std::optional<TimedShot> older;
  std::optional<TimedShot> last;
  int hopeless_strides = 0;
  double time = too_soon(row);
  for (int strides = 0; strides < most_strides && time <= end; ++strides, time *= scan_stride) {
    const Vector guess =
        last ? last->launch : row.line_of_sight(time) / reach_in_a_vacuum(row, time);
    const std::optional<TimedShot> shot = shot_at(row, time, guess, scan_accuracy);
    if (!shot) break;
    TimedShot inside = *shot;
    TimedShot outside = last.value_or(*shot);
    if (older && last->power() < min(older->power(), shot->power()) &&
        last->power() < most_flown_power) {
      inside = easiest_between(row, older->time, *last, time);
      outside = *older;
    }
    if (!spell.easiest || inside.power() < spell.easiest->power()) spell.easiest = inside;
    if (!spell.opening && inside.power() < 1) {
      spell.opening = full_power_between(row, outside, inside, accuracy);
      if (!spell.opening) break;
    }
    if (spell.opening && shot->power() > 1) {
      if (row.arc == Arc::low) break;
      spell.closing = full_power_between(row, last->power() < 1 ? *last : inside, *shot, accuracy);
      break;
    }
    if (row.arc == Arc::low && spell.easiest->power() < 0.9) break;
    const bool recedes = last && shot->power() > max(last->power(), most_flown_power);
    hopeless_strides = recedes ? hopeless_strides + 1 : 0;
    if (hopeless_strides == 4) break;
    older = last;
    last = shot;
  }
  return spell;
}

bool needs_no_flight(const BallisticRow<double>& row) {
  return row.lookup == TargetLookup::none || row.is_beam() ||
         length(row.line_of_sight(0)) <= row.barrel;
}

BallisticAnswer<double> ballistic_in_air(const AirBallisticRow& row, const PromisedRange& range) {
  if (!row.is_well_formed() || !FlightModel<double>(row).is_valid()) return {};
  if (!row.is_within(range.widened(), row.gap().scale.start) ||
      !row.air().is_within(range.widened())) {
    return {};
  }
  const Spell spell = first_spell(row, row.tolerance_or_default() / 1000);
  const std::optional<TimedShot>& arc = row.arc == Arc::low ? spell.opening : spell.closing;
  const bool hits = arc && arc->time <= row.max_time;
  const Vector direction = unit(hits            ? arc->launch
                                : spell.easiest ? spell.easiest->launch
                                                : row.line_of_sight(0));
  const Vector velocity = direction * row.speed + row.inherited();
  const Vector impact = row.target_position + row.target_travel(hits ? arc->time : 0);
  if (!hits) return {Status::miss, infinity<double>, direction, velocity, impact, impact};
  return {Status::hit, arc->time,
          direction,   velocity,
          impact,      row.shooter_at_launch() + direction * length(row.line_of_sight(arc->time))};
}

}  // namespace volley::scalar_ref
