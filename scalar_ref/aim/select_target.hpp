// Each shooter's best target, by trying every target.
#pragma once

#include <cstdint>
#include <span>

#include "scalar_ref/aim/intercept.hpp"
#include "scalar_ref/aim/tactics.hpp"
#include "scalar_ref/aim/target.hpp"

namespace volley::scalar_ref {

template <class T>
struct Gun {
  Vec3<T> shooter_position{};
  Vec3<T> shooter_velocity{};
  T speed{};
  T inherit = T(1);
  T delay{};
  T barrel{};
  T max_time = infinity<T>;
  std::uint32_t target_mask = ~0U;
  T min_range{};
  T max_range = infinity<T>;
  std::int32_t exclude = -1;
};

template <class T>
struct SelectTargetRow : Gun<T>, Tactics<T> {};

template <class T>
struct SelectTargetAnswer : InterceptAnswer<T> {
  std::int32_t target = -1;
};

template <class T>
InterceptRow<T> pair_up(const SelectTargetRow<T>& row, const Target<T>& target) {
  return {row.shooter_position,
          row.shooter_velocity,
          target.target_position,
          target.target_velocity,
          row.speed,
          row.inherit,
          row.delay,
          row.barrel,
          row.max_time};
}

template <class T>
bool is_valid(const SelectTargetRow<T>& row) {
  return has_valid_shooter(pair_up(row, {})) && is_finite_and_not_negative(row.min_range) &&
         row.max_range >= T(0) && are_valid(row);
}

template <class T>
SelectTargetAnswer<T> select_target(const SelectTargetRow<T>& row,
                                    std::type_identity_t<std::span<const Target<T>>> targets) {
  if (!is_valid(row)) return {};
  SelectTargetAnswer<T> best{intercept_nothing(pair_up(row, {}))};
  T best_score = infinity<T>;
  T best_distance = infinity<T>;
  std::int32_t index = -1;
  for (const Target<T>& target : targets) {
    if (!may_target(row, target, ++index)) continue;
    const InterceptRow<T> pair = pair_up(row, target);
    const T distance = length(offset_at_launch(pair));
    if (distance < row.min_range || distance > row.max_range) continue;
    const InterceptAnswer<T> shot = intercept(pair);
    const T score = score_of(row, shot.time, target.target_bias, index);
    if (!isfinite(score) || score > best_score || excess_angle(row, shot.direction) > T(0))
      continue;
    if (score < best_score || distance < best_distance) {
      best = {shot, index};
      best_score = score;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace volley::scalar_ref
