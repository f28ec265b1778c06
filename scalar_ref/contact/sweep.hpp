// Each projectile's first contact, by trying every target. A pair is solved along and across its
// relative path.
#pragma once

#include <span>

#include "scalar_ref/aim/target.hpp"
#include "scalar_ref/contract/status.hpp"

namespace volley::scalar_ref {

template <class T>
struct SweepRow {
  Vec3<T> position{};
  Vec3<T> velocity{};
  T radius{};
  T max_time = infinity<T>;
  std::uint32_t target_mask = ~0U;
  std::int32_t exclude = -1;
};

template <class T>
struct SweepAnswer {
  std::int32_t target = -1;
  Status status = Status::invalid;
  T time = infinity<T>;
  Vec3<T> point{};
  Vec3<T> normal{};
};

template <class T>
bool is_valid(const SweepRow<T>& row) {
  return is_finite(row.position) && is_finite(row.velocity) &&
         is_finite_and_not_negative(row.radius) && row.max_time >= T(0);
}

template <class T>
bool is_valid_sphere(const Target<T>& target) {
  return is_finite(target.target_position) && is_finite(target.target_velocity) &&
         is_finite_and_not_negative(target.target_radius);
}

/// For one pair, without its `target`.
template <class T>
SweepAnswer<T> contact(const SweepRow<T>& row, const Target<T>& target) {
  const SweepAnswer<T> miss{.status = Status::miss};
  const Vec3<T> offset = target.target_position - row.position;
  const Vec3<T> closing = row.velocity - target.target_velocity;
  const T reach = row.radius + target.target_radius;
  const Vec3<T> heading = unit(closing);
  const auto touching = [&](Status status, T time, const Vec3<T>& outwards) {
    const Vec3<T> normal = unit(outwards, is_zero(closing) ? heading : -heading);
    const Vec3<T> point =
        target.target_position + (target.target_velocity * time + normal * target.target_radius);
    return is_finite(point) ? SweepAnswer<T>{-1, status, time, point, normal} : miss;
  };
  if (length(offset) <= reach) return touching(Status::overlap, T(0), -offset);

  const T ahead = dot(offset, heading);
  const Vec3<T> aside = offset - heading * ahead;
  const T closest = length(aside);
  if (is_zero(closing) || !(ahead > T(0) && closest <= reach)) return miss;
  const T half_chord = sqrt(reach - closest) * sqrt(reach + closest);
  const T time = max((ahead - half_chord) / length(closing), std::numeric_limits<T>::min());
  if (!(time <= row.max_time)) return miss;
  return touching(Status::hit, time, -(aside + heading * half_chord));
}

template <class T>
SweepAnswer<T> sweep(const SweepRow<T>& row,
                     std::type_identity_t<std::span<const Target<T>>> targets) {
  if (!is_valid(row)) return {};
  SweepAnswer<T> first{.status = Status::miss};
  std::int32_t index = -1;
  for (const Target<T>& target : targets) {
    if (!may_target(row, target, ++index) || !is_valid_sphere(target)) continue;
    const SweepAnswer<T> answer = contact(row, target);
    if (answer.time < first.time) {
      first = answer;
      first.target = index;
    }
  }
  return first;
}

}  // namespace volley::scalar_ref
