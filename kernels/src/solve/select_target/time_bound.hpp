// How soon a shot could reach anything in a box of targets.
//
// Take any unit vector n. Every target is at least `ahead` away along n, and closes along it no
// faster than the box's velocities allow, so a hit at time t needs
//
//   ahead - closing t <= barrel + speed t + tol
//
// where intercept promises tol <= 32 eps S. The choice of n, the normal of a separating plane,
// decides only how near the bound comes to the truth.
#pragma once

#include "index/places.hpp"
#include "math/full_precision.hpp"
#include "solve/intercept/lead.hpp"

namespace volley::VOLLEY_TARGET {

/// Each term of S enters the bound at most twice, and this is twice as much again, for rounding.
template <class T>
inline constexpr T bound_margin = 128 * epsilon<T>;

template <class T>
VOLLEY_INLINE Vec3<T> nearest_to_origin(const Vec3<T>& low, const Vec3<T>& high) {
  return {min(max(low.x, 0), high.x), min(max(low.y, 0), high.y), min(max(low.z, 0), high.z)};
}

template <class T>
VOLLEY_INLINE Vec3<T> furthest_from_origin(const Vec3<T>& low, const Vec3<T>& high) {
  return {max(-low.x, high.x), max(-low.y, high.y), max(-low.z, high.z)};
}

/// The least n.x over the box.
template <class T>
VOLLEY_INLINE Lanes<T> least_along(const Vec3<T>& n, const Vec3<T>& low, const Vec3<T>& high) {
  return min(n.x * low.x, n.x * high.x) + min(n.y * low.y, n.y * high.y) +
         min(n.z * low.z, n.z * high.z);
}

/// A node's children as a shot sees them. Rounding keeps order, so the corners bound each target's
/// D and W as intercept computes them, with no margin.
template <class T>
struct ChasedBox {
  Chase<T> low;
  Chase<T> high;
  Vec3<T> slowest;  // the targets' own velocities
  Vec3<T> fastest;
  Lanes<T> top_speed;
  Vec3<T> nearest;
  Lanes<T> distance;    // to `nearest`
  Lanes<T> top_drift;   // at least |W|
  Lanes<T> pace;        // the speeds in S
  Lanes<T> head_start;  // the barrel, and the part of tol that is not in proportion to |D| or t
};

template <Gun Kind, class T>
VOLLEY_INLINE ChasedBox<T> chased_box(const Shooter<T>& shooter, const index::Node<T>& node,
                                      std::size_t place) {
  const Vec3<T> slowest = load_vectors(node.low_velocity, place);
  const Vec3<T> fastest = load_vectors(node.high_velocity, place);
  const Chase<T> low = chase_of<Kind>(shooter, {load_vectors(node.low_position, place), slowest});
  const Chase<T> high = chase_of<Kind>(shooter, {load_vectors(node.high_position, place), fastest});
  const Vec3<T> nearest = nearest_to_origin(low.offset, high.offset);
  const Lanes<T> top_speed = Lanes<T>::load(node.top_speed + place);
  const Lanes<T> top_drift = top_speed + sum_of_magnitudes(shooter.velocity * shooter.inherit);
  Lanes<T> head_start = 0;
  if constexpr (Kind == Gun::any) {
    head_start = shooter.barrel *
                 (1 + bound_margin<T>)+(top_speed + sum_of_magnitudes(shooter.velocity)) *
                 (shooter.delay * bound_margin<T>);
  }
  // A corner that overflowed may be NaN.
  return {low,
          high,
          slowest,
          fastest,
          top_speed,
          nearest,
          max(length(nearest), 0),
          top_drift,
          shooter.speed + top_drift,
          head_start};
}

/// The bound with n towards the box at launch, or 0. It is close for targets much slower than
/// shots.
template <Gun Kind, class T>
VOLLEY_INLINE Lanes<T> time_by_line_of_sight(const Shooter<T>& shooter, const ChasedBox<T>& box) {
  // These speeds are all multiplied by the distance. If one overflows, so does the margin.
  const Lanes<T> opening =
      max(least_along(box.nearest, box.slowest, box.fastest), -box.top_speed * box.distance) -
      dot(box.nearest, shooter.velocity * shooter.inherit);
  const Lanes<T> closing = (shooter.speed + box.pace * bound_margin<T>)*box.distance - opening;
  Lanes<T> gap = box.distance * (1 - bound_margin<T>);
  if constexpr (Kind == Gun::any) gap -= box.head_start;
  const Mask<T> takes_time =
      (gap > 0) & (closing < infinity<T>)&has_full_precision(length_squared(box.nearest));
  return select(takes_time, gap * box.distance / max(closing, 0), 0);
}

/// When the shot meets the corner, edge or face of the box that is nearest at `time`. If it never
/// does: a time at which the way to it is the normal of a plane that parts them for ever.
template <class T>
VOLLEY_INLINE Lanes<T> time_of_nearest_feature(const ChasedBox<T>& box, Lanes<T> time) {
  Lanes<T> clearance = -square(box.head_start);
  const Lanes<T> speed = box.low.speed + box.pace * bound_margin<T>;
  Lanes<T> opening = -box.head_start * speed;
  Lanes<T> deficit = -square(speed);
  const auto add_axis = [&](Lanes<T> Vec3<T>::*axis) VOLLEY_INLINE_LAMBDA {
    const Mask<T> above = box.low.offset.*axis + box.low.drift.*axis * time > 0;
    const Mask<T> below = box.high.offset.*axis + box.high.drift.*axis * time < 0;
    const Lanes<T> offset =
        select(above, box.low.offset.*axis, select(below, box.high.offset.*axis, 0));
    const Lanes<T> drift =
        select(above, box.low.drift.*axis, select(below, box.high.drift.*axis, 0));
    clearance += square(offset);
    opening += offset * drift;
    deficit += square(drift);
  };
  add_axis(&Vec3<T>::x);
  add_axis(&Vec3<T>::y);
  add_axis(&Vec3<T>::z);

  // The first root is clearance / (root - opening). Without one, take sqrt(clearance / deficit).
  const Lanes<T> discriminant = square(opening) - deficit * clearance;
  const Mask<T> meets = (discriminant >= 0) & (min(opening, deficit) < 0);
  const Lanes<T> root = sqrt(select(meets, discriminant, deficit * clearance));
  return max(clearance / (root - select(meets, opening, 0)), time);
}

/// When a target flees at nearly the shot's speed, each eps of margin lets in metres more of
/// targets. So this one rests on the rounding itself and not on tol: intercept's quadratic is off
/// by under 2 eps of |D| + barrel + (speed + |W|) t, and the bound along the lead by under 4.
template <class T>
inline constexpr T lead_margin = 12 * epsilon<T>;

/// The bound with n along the lead, given an `earliest` time. It is close at any speed.
template <class T>
VOLLEY_INLINE Lanes<T> time_by_lead(const ChasedBox<T>& box, Lanes<T> earliest) {
  const Lanes<T> time = time_of_nearest_feature(box, time_of_nearest_feature(box, earliest));
  const Vec3<T> aim = nearest_to_origin(box.low.offset + box.low.drift * time,
                                        box.high.offset + box.high.drift * time);
  const Lanes<T> aim_squared = length_squared(aim);
  const Vec3<T> n = aim * (1 / sqrt(aim_squared));

  const Lanes<T> extent = sum_of_magnitudes(furthest_from_origin(box.low.offset, box.high.offset));
  const Lanes<T> gap =
      least_along(n, box.low.offset, box.high.offset) - (box.head_start + extent * lead_margin<T>);
  const Lanes<T> closing =
      box.low.speed + box.pace * lead_margin<T> - least_along(n, box.low.drift, box.high.drift);
  const Mask<T> holds = has_full_precision(aim_squared) & (earliest > 0) & (closing < infinity<T>);
  // Behind a plane that moves away, a target can be hit only before it crosses.
  const Mask<T> has_left = (closing <= 0) & (gap > closing * earliest);
  const Lanes<T> bound = select(has_left, infinity<T>, select(closing > 0, gap / closing, 0));
  return select(holds, max(bound, earliest), earliest);
}

}  // namespace volley::VOLLEY_TARGET
