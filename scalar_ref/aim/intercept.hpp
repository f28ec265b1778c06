// A straight shot at a moving target, solved along and across the line of sight.
#pragma once

#include <cstdint>
#include <span>

#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/math/magnitude.hpp"
#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

template <class T>
struct InterceptRow {
  Vec3<T> shooter_position{};
  Vec3<T> shooter_velocity{};
  Vec3<T> target_position{};
  Vec3<T> target_velocity{};
  T speed{};
  T inherit = T(1);
  T delay{};
  T barrel{};
  T max_time = infinity<T>;
};

template <class T>
struct InterceptAnswer {
  Status status = Status::invalid;
  T time = infinity<T>;
  Vec3<T> direction{};
  Vec3<T> impact{};
  Vec3<T> aim_point{};
};

template <class T>
bool has_valid_shooter(const InterceptRow<T>& row) {
  return is_finite(row.shooter_position) && is_finite(row.shooter_velocity) && row.speed >= T(0) &&
         isfinite(row.inherit) && is_finite_and_not_negative(row.delay) &&
         is_finite_and_not_negative(row.barrel) && row.max_time >= T(0);
}

template <class T>
bool is_valid(const InterceptRow<T>& row) {
  return has_valid_shooter(row) && is_finite(row.target_position) && is_finite(row.target_velocity);
}

/// D: target minus shooter when the shot leaves.
template <class T>
Vec3<T> offset_at_launch(const InterceptRow<T>& row) {
  return (row.target_position - row.shooter_position) +
         (row.target_velocity - row.shooter_velocity) * row.delay;
}

/// W: the target's velocity as seen from the centre of all possible shots.
template <class T>
Vec3<T> relative_velocity(const InterceptRow<T>& row) {
  return row.target_velocity - row.shooter_velocity * row.inherit;
}

namespace intercept_detail {

template <class T>
bool has_moderate_sizes(const InterceptRow<T>& row) {
  const T shooter_speed = largest_component(row.shooter_velocity);
  const T target_speed = largest_component(row.target_velocity);
  const T inherited_speed = abs(row.inherit) * shooter_speed;
  const bool inherits = row.inherit != T(0) && shooter_speed != T(0);
  const T extent = largest_component(row.target_position - row.shooter_position) +
                   (shooter_speed + target_speed) * row.delay + row.barrel;
  return is_moderate(extent) && is_moderate(row.delay) && is_moderate(shooter_speed) &&
         is_moderate(target_speed) && (!isfinite(row.speed) || is_moderate(row.speed)) &&
         is_moderate(inherited_speed) && inherits == (inherited_speed > T(0));
}

/// The distance at launch over the time of flight; not above 0 if the shot never arrives. With b
/// the barrel's share of that distance, it is the larger root c of
///
///     (c + receding)² + crossing² = (b·c + speed)²
template <class T>
T closing_rate(T receding, T crossing, T speed, T barrel_share) {
  const T leading = (T(1) - barrel_share) * (T(1) + barrel_share);
  const T discriminant = square(speed - barrel_share * receding) - leading * square(crossing);
  if (discriminant < T(0)) return T(0);
  const T lead = barrel_share * speed - receding;
  if (lead >= T(0)) return (lead + sqrt(discriminant)) / leading;
  // The same root, in the form that does not cancel.
  return ((speed - receding) * (speed + receding) - square(crossing)) / (sqrt(discriminant) - lead);
}

}  // namespace intercept_detail

template <class T>
InterceptAnswer<T> intercept(const InterceptRow<T>& row) {
  if (!is_valid(row) || !intercept_detail::has_moderate_sizes(row)) return {};
  const Vec3<T> offset = offset_at_launch(row);
  const T distance = length(offset);
  const Vec3<T> sight = unit(offset);
  const Vec3<T> target_at_launch = row.target_position + row.target_velocity * row.delay;
  const auto along_sight = [&](Status status, T time) {
    return InterceptAnswer<T>{status, time, sight, target_at_launch, target_at_launch};
  };
  if (distance <= row.barrel) return along_sight(Status::overlap, T(0));
  if (!isfinite(row.speed)) return along_sight(Status::hit, T(0));

  const Vec3<T> velocity = relative_velocity(row);
  const T rate = intercept_detail::closing_rate(
      dot(velocity, sight), length(cross(velocity, sight)), row.speed, row.barrel / distance);
  const T time = distance / rate;
  if (!(rate > T(0) && time <= row.max_time)) return along_sight(Status::miss, infinity<T>);
  if (time == T(0)) return along_sight(Status::overlap, T(0));

  const Vec3<T> direction = unit(offset + velocity * time, sight);
  const Vec3<T> impact = row.target_position + row.target_velocity * (row.delay + time);
  const Vec3<T> aim_point = row.shooter_position + (row.shooter_velocity * row.delay +
                                                    direction * (row.barrel + row.speed * time));
  // A meeting too far off to write down is outside every window.
  if (!is_finite(impact) || !is_finite(aim_point)) return along_sight(Status::miss, infinity<T>);
  return {Status::hit, time, direction, impact, aim_point};
}

/// The answer for a shooter that has no target. The row's target is not read.
template <class T>
InterceptAnswer<T> intercept_nothing(const InterceptRow<T>& row) {
  if (!has_valid_shooter(row)) return {};
  return {.status = Status::miss, .direction = {T(1), T(0), T(0)}};
}

/// `row`, with the target of row `index` of `rows`. An index out of range makes it invalid.
template <class Row>
Row with_target_of(Row row, std::span<const Row> rows, std::int32_t index) {
  if (index < 0 || static_cast<std::size_t>(index) >= rows.size()) {
    row.target_position.x = infinity<decltype(row.speed)>;
    return row;
  }
  row.target_position = rows[static_cast<std::size_t>(index)].target_position;
  row.target_velocity = rows[static_cast<std::size_t>(index)].target_velocity;
  return row;
}

}  // namespace volley::scalar_ref
