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

/// The plane's normal, scaled by a power of two.
template <class T>
struct Normal {
  Vec3<T> vector;
  Lanes<T> length;
};

/// The normals of a block's rows. One for all rows is worked out once.
template <class T>
class Normals {
 public:
  VOLLEY_INLINE explicit Normals(Rows<T> rows)
      : rows_(rows), shared_(is_constant<"plane_normal">(rows)), first_(work_out(0)) {}

  VOLLEY_INLINE Normal<T> at(std::size_t row) const {
    if (shared_) return {{first_.vector.x, first_.vector.y, first_.vector.z}, first_.length};
    return work_out(row);
  }

 private:
  VOLLEY_INLINE Normal<T> work_out(std::size_t row) const {
    const Vec3<T> given = load<"plane_normal">(rows_, row);
    const Vec3<T> scaled = given * safe_scale(largest_magnitude(given)) * normal_size<T>;
    return {scaled, length(scaled)};
  }

  Rows<T> rows_;
  bool shared_;
  Normal<T> first_;
};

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

template <class T>
VOLLEY_INLINE Projection<T> projection_of(Rows<T> rows, std::size_t row, const Vec3<T>& normal,
                                          Lanes<T> shift) {
  const Vec3<T> offset = load<"position">(rows, row) - load<"plane_point">(rows, row);
  const Vec3<T> terms = each_times(normal, offset);
  const Projection<T> plain{terms.x + terms.y + terms.z, dot(normal, load<"velocity">(rows, row)),
                            dot(normal, load<"gravity">(rows, row))};
  // Which side the ball starts on, and whether it starts on the plane, change the answer by far
  // more than rounding. Where rounding could have decided either, look again.
  const Lanes<T> distance = abs(plain.distance);
  const Mask<T> doubtful =
      min(distance, abs(distance - shift)) < 4 * epsilon<T> * sum_of_magnitudes(terms);
  if (!any(doubtful)) [[likely]]
    return plain;
  const Projection<T> compensated = compensated_projection(rows, row, normal);
  return {select(doubtful, compensated.distance, plain.distance),
          select(doubtful, compensated.velocity, plain.velocity),
          select(doubtful, compensated.gravity, plain.gravity)};
}

/// Which way things face, as 1 or -1 times the normal.
template <class T>
struct Sides {
  Lanes<T> start;   // the side to which `radius` moves the plane
  Lanes<T> before;  // the side of the moved plane from which a pass counts
};

/// A ball at time 0, with the signs turned so that the wanted crossing is a fall.
template <class T>
struct Start {
  Gap<T> gap;  // `rate` is NaN in a row that is not valid
  Sides<T> sides;
  Mask<T> touching;  // so that moving in is a hit, though the gap is 0 or less already
};

/// Whether a ball without a radius is behind the plane by no more than rounding could have put it.
template <class T>
VOLLEY_NOINLINE Mask<T> is_barely_behind(Rows<T> rows, std::size_t row, Lanes<T> height) {
  const Normal<T> normal = Normals<T>(rows).at(row);
  const Vec3<T> unit = normal.vector * (1 / normal.length);
  const Vec3<T> position = load<"position">(rows, row);
  const Lanes<T> rounding = sum_of_magnitudes(position - load<"plane_point">(rows, row)) *
                            (8 * epsilon<T>)+sum_of_magnitudes(each_times(unit, position)) *
                            (2 * epsilon<T>);
  return (load<"radius">(rows, row) == 0) & (height < 0) & (-height <= rounding * normal.length);
}

template <class T>
VOLLEY_INLINE Mask<T> is_in_range(Rows<T> rows, std::size_t row, const Normal<T>& normal,
                                  const FlightModel<T>& model) {
  const Lanes<T> radius = load<"radius">(rows, row);
  const Lanes<T> size =
      sum_of_magnitudes(load<"position">(rows, row) - load<"plane_point">(rows, row)) + radius;
  const Lanes<T> total = size + sum_of_magnitudes(load<"velocity">(rows, row)) +
                         sum_of_magnitudes(load<"gravity">(rows, row)) + abs(model.gravity_lead);
  return (total <= projected_sizes<T>.high) & (normal.length > 0) &
         (min(radius, load<"max_time">(rows, row)) >= 0) &
         ((size >= projected_sizes<T>.low) | (size == 0));
}

template <class T>
VOLLEY_INLINE Start<T> start_of(Rows<T> rows, std::size_t row, const Normal<T>& normal,
                                const FlightModel<T>& model) {
  const Sense sense = option<"sense">(rows);
  const Lanes<T> shift = load<"radius">(rows, row) * normal.length;
  const Projection<T> along = projection_of(rows, row, normal.vector, shift);
  const Lanes<T> climb = model.velocity_gain * along.velocity + model.gravity_lead * along.gravity;
  const Lanes<T> side = select(along.distance < 0, -1, 1);

  Lanes<T> before = sense == Sense::along ? -1 : 1;
  // A point on the plane has no side, so its next pass is from the side that it moves to.
  if (sense == Sense::any)
    before = select((abs(along.distance) + shift == 0) & (climb < 0), -1, side);
  Lanes<T> height = (along.distance - side * shift) * before;
  Mask<T> touching = (height <= 0) & (shift > 0) & (before == side);
  if (sense == Sense::against) {
    if (any((height < 0) & (shift == 0)))
      height = select(is_barely_behind(rows, row, height), 0, height);
    touching |= height == 0;
  }
  return {{height, climb * before, model.gravity_gain * along.gravity * before,
           select(is_in_range(rows, row, normal, model), model.rate.high, not_a_number<T>)},
          {side, before},
          touching};
}

}  // namespace volley::VOLLEY_TARGET::plane
