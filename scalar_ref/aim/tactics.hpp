// What a gun may shoot at, by measuring angles, and what it prefers.
#pragma once

#include <cstdint>
#include <numbers>

#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

template <class T>
inline constexpr T right_angle = std::numbers::pi_v<T> / 2;

template <class T>
struct Tactics {
  Vec3<T> facing{};
  T half_arc = 2 * right_angle<T>;
  Vec3<T> up{};  // 0 makes the arc a cone
  T min_elevation = -right_angle<T>;
  T max_elevation = right_angle<T>;
  std::int32_t current_target = -1;
  T switch_cost{};
  T time_spread{};
  std::uint32_t spread_seed{};

  bool operator==(const Tactics&) const = default;
  bool has_arc() const { return half_arc < 2 * right_angle<T>; }
  bool has_floor() const { return min_elevation > -right_angle<T>; }
  bool has_ceiling() const { return max_elevation < right_angle<T>; }
};

template <class T>
bool are_valid(const Tactics<T>& gun) {
  const T most = right_angle<float>;
  if (!(is_finite(gun.facing) && is_finite(gun.up) && gun.half_arc >= 0 &&
        gun.half_arc <= 2 * most && abs(gun.min_elevation) <= most &&
        abs(gun.max_elevation) <= most && is_finite_and_not_negative(gun.switch_cost) &&
        is_finite_and_not_negative(gun.time_spread)))
    return false;
  if (is_zero(gun.up))
    return !(gun.has_arc() && is_zero(gun.facing)) && !gun.has_floor() && !gun.has_ceiling();
  return !(gun.has_arc() && is_zero(cross(near_unit(gun.facing), near_unit(gun.up))));
}

/// By what angle a unit `direction` is outside the limits; not above 0 if it is within them. A
/// bearing counts for less the steeper either vector is, as it is then less well defined.
template <class Number, class T>
Number excess_angle(const Tactics<T>& gun, const Vec3<Number>& direction) {
  if (gun.min_elevation > gun.max_elevation) return infinity<Number>;
  const auto angle = [](const Vec3<Number>& a, const Vec3<Number>& b) {
    return atan2(length(cross(a, b)), dot(a, b));
  };
  Number excess = -infinity<Number>;
  if (is_zero(gun.up) && !gun.has_arc()) return excess;
  const Vec3<Number> facing = unit(vec3_cast<Number>(gun.facing));
  if (is_zero(gun.up)) return angle(facing, direction) - gun.half_arc;

  const Vec3<Number> up = unit(vec3_cast<Number>(gun.up));
  const Vec3<Number> level = cross(direction, up);
  const Vec3<Number> level_facing = cross(facing, up);
  const Number elevation = atan2(dot(direction, up), length(level));
  if (gun.has_arc())
    excess = (angle(level_facing, level) - gun.half_arc) * length(level) * length(level_facing);
  if (gun.has_floor()) excess = max(excess, gun.min_elevation - elevation);
  if (gun.has_ceiling()) excess = max(excess, elevation - gun.max_elevation);
  return excess;
}

/// u, as the manual defines it.
inline double spread_share(std::int32_t index, std::uint32_t seed) {
  const auto mix = [](std::uint32_t x) {
    x ^= x >> 16U;
    x *= 0x85ebca6bU;
    x ^= x >> 13U;
    x *= 0xc2b2ae35U;
    return x ^ (x >> 16U);
  };
  return ldexp(static_cast<double>(mix(static_cast<std::uint32_t>(index) + mix(seed)) >> 8U), -24);
}

/// Infinity for a miss, or for a bias that is not finite.
template <class T>
T score_of(const Tactics<T>& gun, T time, T bias, std::int32_t index) {
  if (!isfinite(time) || !isfinite(bias)) return infinity<T>;
  const T score = time + bias + (index == gun.current_target ? T(0) : gun.switch_cost) +
                  gun.time_spread * static_cast<T>(spread_share(index, gun.spread_seed));
  return min(score, std::numeric_limits<T>::max());
}

}  // namespace volley::scalar_ref
