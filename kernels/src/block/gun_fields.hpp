// The shooter, gun and target fields that intercept, ballistic and select_target share.
#pragma once

#include "block/view.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct Shooter {
  Vec3<T> position;
  Vec3<T> velocity;
  Lanes<T> speed;
  Lanes<T> inherit;
  Lanes<T> delay;
  Lanes<T> barrel;
  Lanes<T> max_time;
};

template <class T>
struct Target {
  Vec3<T> position;
  Vec3<T> velocity;
};

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Shooter<T> load_shooter(View<T, Kernel> view, std::size_t row) {
  return {load<"shooter_position">(view, row),
          load<"shooter_velocity">(view, row),
          load<"speed">(view, row),
          load<"inherit">(view, row),
          load<"delay">(view, row),
          load<"barrel">(view, row),
          load<"max_time">(view, row)};
}

/// Already read through `target_index`. See `load_lookup` for rows without a target.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Target<T> load_target(View<T, Kernel> view, std::size_t row) {
  return {load<"target_position">(view, row), load<"target_velocity">(view, row)};
}

template <class T>
VOLLEY_INLINE Mask<T> is_valid(const Shooter<T>& shooter) {
  return is_finite(shooter.position) & is_finite(shooter.velocity) & (shooter.speed >= 0) &
         is_finite(shooter.inherit) & (shooter.delay >= 0) & is_finite(shooter.delay) &
         (shooter.barrel >= 0) & is_finite(shooter.barrel) & (shooter.max_time >= 0);
}

template <class T>
VOLLEY_INLINE Mask<T> is_valid(const Target<T>& target) {
  return is_finite(target.position) & is_finite(target.velocity);
}

/// What became of `target_index`. In these rows the target's fields hold some other target.
template <class T>
struct Lookup {
  Mask<T> none;
  Mask<T> out_of_range;
};

/// Both masks are empty if is_zero<"target_index">(view).
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Lookup<T> load_lookup(View<T, Kernel> view, std::size_t row) {
  const Lanes<T> lookup = load<"target_index">(view, row);
  return {lookup == std::int32_t{no_target}, lookup == std::int32_t{target_out_of_range}};
}

}  // namespace volley::VOLLEY_TARGET
