// The gap between a ball and a plane.
//
// Along the normal, the flight model makes it
//
//   height + climb coast(t) + lift fall(t).
//
// Its curvature never changes sign, so it falls through zero at most once and rises through it at
// most once. With the signs turned to suit `sense`, the answer is the one fall.
#pragma once

#include <volley/crossing.hpp>

#include "block/flight_fields.hpp"
#include "math/unit.hpp"
#include "schema/crossing.hpp"

namespace volley::VOLLEY_TARGET::plane {

template <class T>
using Rows = View<T, schema::crossing>;

/// The normal is scaled to this, so that its product with a denormal keeps its digits.
template <class T>
inline constexpr T normal_size = by_precision<T>(0x1p30, 0x1p60);
/// Against a strong drag, a weak gravity takes nearly this long to cross the promised range.
template <class T>
inline constexpr T longest_time = by_precision<T>(0x1p100, 0x1p900);
/// Before this time drag has done nothing, and only a row of promised sizes is trusted.
template <class T>
inline constexpr T brief_time = by_precision<T>(0x1p-55, 0x1p-400);
/// Such a row moves less than its tolerance in this time, so no crossing is given an earlier one.
template <class T>
inline constexpr T shortest_time = by_precision<T>(0x1p-85, 0x1p-600);

/// In units of 1 / |normal|: leaving the normal unrounded keeps a ball on the plane exactly on it.
template <class T>
struct Gap {
  Lanes<T> height;
  Lanes<T> climb;
  Lanes<T> lift;
  Lanes<T> rate;
};

/// normal . (high + low), to eps of the result unless that is below eps^2 of the terms.
template <class T>
VOLLEY_NOINLINE Lanes<T> compensated_dot(const Vec3<T>& normal, const Vec3<T>& high,
                                         const Vec3<T>& low) {
  const Wide<T> x = wide_product(normal.x, high.x);
  const Wide<T> y = wide_product(normal.y, high.y);
  const Wide<T> z = wide_product(normal.z, high.z);
  const Wide<T> xy = wide_sum(x.high, y.high);
  const Wide<T> xyz = wide_sum(xy.high, z.high);
  return xyz.high + ((xy.low + xyz.low) + (x.low + y.low + z.low) + dot(normal, low));
}

/// Distances along the normal from the plane as given, and how fast they change.
template <class T>
struct Projection {
  Lanes<T> distance;
  Lanes<T> velocity;
  Lanes<T> gravity;
};

template <class T>
VOLLEY_NOINLINE Projection<T> compensated_projection(Rows<T> rows, std::size_t row,
                                                     const Vec3<T>& normal) {
  const Vec3<T> position = load<"position">(rows, row);
  const Vec3<T> point = load<"plane_point">(rows, row);
  const Wide<T> x = wide_sum(position.x, -point.x);
  const Wide<T> y = wide_sum(position.y, -point.y);
  const Wide<T> z = wide_sum(position.z, -point.z);
  return {compensated_dot<T>(normal, {x.high, y.high, z.high}, {x.low, y.low, z.low}),
          compensated_dot(normal, load<"velocity">(rows, row), Vec3<T>::zero()),
          compensated_dot(normal, load<"gravity">(rows, row), Vec3<T>::zero())};
}

/// `rate` is NaN in a row that is not valid.
template <class T>
VOLLEY_INLINE Gap<T> gap_of(Rows<T> rows, std::size_t row, const FlightModel<T>& model) {
  const Vec3<T> given_normal = load<"plane_normal">(rows, row);
  const Vec3<T> normal =
      given_normal * safe_scale(largest_magnitude(given_normal)) * normal_size<T>;
  const Vec3<T> offset = load<"position">(rows, row) - load<"plane_point">(rows, row);
  const Vec3<T> velocity = load<"velocity">(rows, row);
  const Vec3<T> gravity = load<"gravity">(rows, row);
  const Lanes<T> radius = load<"radius">(rows, row);
  const Lanes<T> normal_length = length(normal);
  const Lanes<T> shift = radius * normal_length;

  // Which side the ball starts on, and whether it starts on the plane, change the answer by far
  // more than rounding. Where rounding could have decided either, look again.
  const Vec3<T> terms{normal.x * offset.x, normal.y * offset.y, normal.z * offset.z};
  Projection<T> along{terms.x + terms.y + terms.z, dot(normal, velocity), dot(normal, gravity)};
  const Lanes<T> distance = abs(along.distance);
  const Mask<T> doubtful =
      min(distance, abs(distance - shift)) < 4 * epsilon<T> * sum_of_magnitudes(terms);
  if (any(doubtful)) [[unlikely]] {
    const Projection<T> compensated = compensated_projection(rows, row, normal);
    along = {select(doubtful, compensated.distance, along.distance),
             select(doubtful, compensated.velocity, along.velocity),
             select(doubtful, compensated.gravity, along.gravity)};
  }

  const Lanes<T> size = sum_of_magnitudes(offset) + radius;
  const Lanes<T> speed = sum_of_magnitudes(velocity);
  const Lanes<T> total = size + speed + sum_of_magnitudes(gravity) + model.gravity_lead;
  const Lanes<T> least_scale = select(size == 0, speed * brief_time<T>, size);
  const Mask<T> valid = (total <= projected_sizes<T>.high) & (normal_length > 0) &
                        (min(radius, load<"max_time">(rows, row)) >= 0) &
                        ((least_scale >= projected_sizes<T>.low) | (size + speed == 0));
  return {along.distance - select(along.distance < 0, -shift, shift),
          model.velocity_gain * along.velocity + model.gravity_lead * along.gravity,
          model.gravity_gain * along.gravity, select(valid, model.rate.high, not_a_number<T>)};
}

/// Turns the signs so that the wanted crossing is a fall.
template <class T>
VOLLEY_INLINE Gap<T> facing(Sense sense, const Gap<T>& gap) {
  Lanes<T> sign = sense == Sense::along ? -1 : 1;
  if (sense == Sense::any) sign = select(select(gap.height == 0, gap.climb, gap.height) < 0, -1, 1);
  return {gap.height * sign, gap.climb * sign, gap.lift * sign, gap.rate};
}

}  // namespace volley::VOLLEY_TARGET::plane
