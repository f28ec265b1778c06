// How one shooter ranks targets, and the best rank that a box of targets could hold.
//
// A rank is the time of flight. Where that is 0, for a beam or an overlap, it is below_zero(|D|),
// so that one number orders both. Infinity stands for "cannot be chosen".
#pragma once

#include "index/tree.hpp"
#include "lanes/search.hpp"
#include "math/full_precision.hpp"
#include "solve/intercept/lead.hpp"

namespace volley::VOLLEY_TARGET {

/// One shooter, the same in every lane.
template <class T>
struct Seeker {
  Shooter<T> shooter;
  Lanes<T> min_range;
  Lanes<T> max_range;
  Lanes<T> mask;     // as bits
  Lanes<T> exclude;  // as bits
};

template <class T>
VOLLEY_INLINE Vec3<T> load_vectors(const T (&columns)[3][index::fan_out], std::size_t place) {
  return {Lanes<T>::load(columns[0] + place), Lanes<T>::load(columns[1] + place),
          Lanes<T>::load(columns[2] + place)};
}

template <class T>
VOLLEY_INLINE Target<T> load_targets(const index::Leaf<T>& leaf, std::size_t place) {
  return {load_vectors(leaf.position, place), load_vectors(leaf.velocity, place)};
}

template <class T>
VOLLEY_INLINE Lanes<T> rank_of(Lanes<T> time, Lanes<T> distance) {
  return select(time == 0, below_zero(distance), time);
}

/// The rank below which no target in a child of `node` can lie, for the children from `place` on.
///
/// Let n be the way to the nearest point of the box at launch. Every target is at least |n| away
/// along n, and closes along it no faster than the box's velocities allow, so a hit at time t needs
///
///   |n| - closing t <= barrel + speed t + tol
///
/// where intercept promises tol <= 32 eps S. Each term of S enters that at most twice, and the
/// margin is twice as much again, for the rounding here.
template <Gun Kind, class T>
VOLLEY_INLINE Lanes<T> best_possible_rank(const Seeker<T>& seeker, const index::Node<T>& node,
                                          std::size_t place, bool has_min_range) {
  constexpr T margin = 128 * epsilon<T>;
  const Shooter<T>& shooter = seeker.shooter;
  const Vec3<T> slowest = load_vectors(node.low_velocity, place);
  const Vec3<T> fastest = load_vectors(node.high_velocity, place);
  const Lanes<T> top_speed = Lanes<T>::load(node.top_speed + place);
  const Vec3<T> low =
      chase_of<Kind>(shooter, {load_vectors(node.low_position, place), slowest}).offset;
  const Vec3<T> high =
      chase_of<Kind>(shooter, {load_vectors(node.high_position, place), fastest}).offset;
  Lanes<T> slack = 0;
  if constexpr (Kind == Gun::any)
    slack = (top_speed + sum_of_magnitudes(shooter.velocity)) * (shooter.delay * margin);

  const Vec3<T> nearest{min(max(low.x, 0), high.x), min(max(low.y, 0), high.y),
                        min(max(low.z, 0), high.z)};
  const Lanes<T> nearest_squared = length_squared(nearest);
  const Lanes<T> to_box = sqrt(nearest_squared);
  const Lanes<T> distance =
      select(has_full_precision(nearest_squared), max(to_box * (1 - margin) - slack, 0), 0);

  // These speeds are all multiplied by |n|. If one overflows, so does the margin.
  const Lanes<T> opening = min(nearest.x * slowest.x, nearest.x * fastest.x) +
                           min(nearest.y * slowest.y, nearest.y * fastest.y) +
                           min(nearest.z * slowest.z, nearest.z * fastest.z);
  const Vec3<T> inherited = shooter.velocity * shooter.inherit;
  const Lanes<T> pace = (shooter.speed + sum_of_magnitudes(inherited) + top_speed) * to_box;
  const Lanes<T> closing = (min(-opening, top_speed * to_box) + dot(nearest, inherited)) +
                           (shooter.speed * to_box + pace * margin);

  const Lanes<T> gap = Kind == Gun::any ? distance - shooter.barrel * (1 + margin) : distance;
  const Mask<T> takes_time = (gap > 0) & (closing < infinity<T>);
  const Lanes<T> rank = select(takes_time, gap * to_box / max(closing, 0), below_zero(distance));

  Mask<T> eligible = share_a_bit(Lanes<T>::load(node.layers + place), seeker.mask) &
                     (distance <= seeker.max_range);
  if (has_min_range) {
    const Vec3<T> furthest{max(-low.x, high.x), max(-low.y, high.y), max(-low.z, high.z)};
    const Lanes<T> reach = sqrt(length_squared(furthest) + clear_of_underflow<T>);
    eligible &= !(reach * (1 + margin) + slack < seeker.min_range);
  }
  return select(eligible, rank, infinity<T>);
}

}  // namespace volley::VOLLEY_TARGET
