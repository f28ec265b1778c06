// A lobbed or powered shot at a moving target.
#pragma once

#include "scalar_ref/aim/ballistic_gap.hpp"
#include "scalar_ref/contract/status.hpp"

namespace volley::scalar_ref {

/// Numbered as volley::Arc is.
enum class Arc : std::uint8_t { low, high };

/// What became of a row's `target_index`.
enum class TargetLookup : std::uint8_t { found, none, out_of_range };

template <class T>
struct BallisticRow : Medium<T> {
  Vec3<T> target_position{};
  Vec3<T> target_velocity{};
  Vec3<T> target_acceleration{};
  Vec3<T> shooter_position{};
  Vec3<T> shooter_velocity{};
  T speed{};
  T thrust{};
  T inherit = T(1);
  T delay{};
  T barrel{};
  T max_time = infinity<T>;
  Arc arc{};
  TargetLookup lookup{};

  bool is_beam() const { return speed == infinity<T>; }
  T finite_speed() const { return is_beam() ? T(0) : speed; }
  Vec3<T> inherited() const { return shooter_velocity * inherit; }
  Vec3<T> shooter_at_launch() const { return shooter_position + shooter_velocity * delay; }
  /// How far the target moves from time zero until `time` after the launch.
  Vec3<T> target_travel(const T& time) const {
    const T elapsed = delay + time;
    return (target_velocity + target_acceleration * (elapsed / T(2))) * elapsed;
  }
  /// T(time): the target, from the shooter at launch.
  Vec3<T> line_of_sight(const T& time) const {
    return (target_position - shooter_position) + (target_travel(time) - shooter_velocity * delay);
  }

  bool is_well_formed() const {
    return Medium<T>::is_well_formed() && is_finite(shooter_position) &&
           is_finite(shooter_velocity) && is_finite(target_position) &&
           is_finite(target_velocity) && is_finite(target_acceleration) && speed >= T(0) &&
           isfinite(inherit) && is_finite_and_not_negative(delay) &&
           is_finite_and_not_negative(barrel) && max_time >= T(0) &&
           is_finite_and_not_negative(thrust) && (arc == Arc::low || arc == Arc::high) &&
           lookup != TargetLookup::out_of_range;
  }
  bool is_within(const PromisedRange& range, const T& first_scale) const {
    const T shooter_speed = length(shooter_velocity);
    return Medium<T>::is_within(range) && (!isfinite(max_time) || range.holds(max_time)) &&
           range.holds(first_scale, shooter_speed, shooter_speed * abs(inherit), finite_speed(),
                       length(target_velocity), length(target_acceleration), thrust, delay);
  }

  BallisticGap<T> gap() const {
    const T shooter_speed = length(shooter_velocity);
    const T target_speed = length(target_velocity);
    const T target_pull = length(target_acceleration);
    const FlightModel<T> model(*this);
    return {model,
            {line_of_sight(T(0)), target_velocity + target_acceleration * delay,
             target_acceleration, -inherited(), -this->gravity},
            {.start = barrel, .by_a = finite_speed(), .by_b = thrust},
            model.uncancelled(
                {length(target_position - shooter_position) + barrel +
                     (target_speed + shooter_speed + target_pull * delay / T(2)) * delay,
                 target_speed + target_pull * delay, target_pull,
                 shooter_speed * abs(inherit) + finite_speed(), length(this->gravity) + thrust})};
  }
};

template <class T>
struct BallisticAnswer {
  Status status = Status::invalid;
  T time = infinity<T>;
  Vec3<T> direction{};
  Vec3<T> velocity{};
  Vec3<T> impact{};
  Vec3<T> aim_point{};
};

/// Halfway between `sight` and straight up, or along `sight` if there is no such direction.
template <class T>
Vec3<T> longest_throw(const Vec3<T>& sight, const Vec3<T>& gravity) {
  const Vec3<T> along = unit(sight);
  if (is_zero(cross(near_unit(sight), near_unit(gravity)))) return along;
  return unit(along - unit(gravity), along);
}

namespace ballistic_detail {

/// Looking a little beyond zero keeps rounding from passing for a zero, so a touch may be a miss.
template <class T>
std::optional<GapSample<T>> find_hit(const BallisticRow<T>& row, const BallisticGap<T>& gap,
                                     const GapSample<T>& launch) {
  constexpr PromisedRange range = promised_range<T>.widened();
  const T depth = epsilon<T> * T(row.drag > T(0) ? 8 : 4);
  Passage<T> sought{1, depth, T(3) * depth, min(row.max_time, T(range.horizon())), T(range.high)};
  const std::optional<GapSample<T>> closing = gap.search(launch, sought).passage;
  if (!closing || row.arc == Arc::low) return closing;
  sought.side = -1;
  return gap.search(*closing, sought).passage;
}

}  // namespace ballistic_detail

template <class T>
BallisticAnswer<T> ballistic(const BallisticRow<T>& row) {
  if (!row.is_well_formed()) return {};
  const BallisticGap<T> gap = row.gap();
  if (!gap.model.is_valid() || !row.is_within(promised_range<T>.widened(), gap.scale.start)) {
    return {};
  }
  const auto answer = [&](Status status, const T& time, const Vec3<T>& direction,
                          const Vec3<T>& impact, const Vec3<T>& aim_point) {
    const Vec3<T> velocity = row.is_beam() ? Vec3<T>{} : direction * row.speed + row.inherited();
    return BallisticAnswer<T>{status, time, direction, velocity, impact, aim_point};
  };
  if (row.lookup == TargetLookup::none) {
    return answer(Status::miss, infinity<T>, {T(1), T(0), T(0)}, {}, {});
  }

  const GapSample<T> launch = gap.at(T(0));
  const Vec3<T> target = row.target_position + row.target_travel(T(0));
  if (launch.gap <= T(0)) return answer(Status::overlap, T(0), unit(launch.offset), target, target);
  if (row.is_beam()) return answer(Status::hit, T(0), unit(launch.offset), target, target);

  const std::optional<GapSample<T>> hit = ballistic_detail::find_hit(row, gap, launch);
  if (!hit) {
    return answer(Status::miss, infinity<T>, longest_throw(launch.offset, row.gravity), target,
                  target);
  }
  const Vec3<T> direction = unit(hit->offset);
  return answer(Status::hit, hit->time, direction,
                row.target_position + row.target_travel(hit->time),
                row.shooter_at_launch() + direction * length(row.line_of_sight(hit->time)));
}

}  // namespace volley::scalar_ref
