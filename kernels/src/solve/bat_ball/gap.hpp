// The bat and the ball at one moment, and the gap between them.
//
// Time runs from 0 to 1 over the frame, and lengths are in units that bring the row's scale into
// [2, 4). With w from knob to ball and d from knob to tip, the gap is the least value of
//
//   |w - s d| - (radius + s taper),   0 <= s <= 1.
#pragma once

#include "math/unit.hpp"

namespace volley::VOLLEY_TARGET {

/// What does not change during a frame.
template <class T>
struct Shape {
  Lanes<T> radius;  // the ball's plus the knob's
  Lanes<T> taper;   // the tip's radius less the knob's
  Lanes<T> scale;   // S of the accuracy promise
};

template <class T>
struct Pose {
  Vec3<T> ball;  // w
  Vec3<T> axis;  // d
  Vec3<T> ball_rate;
  Vec3<T> axis_rate;
};

template <class T>
struct Nearest {
  Lanes<T> along;  // s
  Vec3<T> offset;  // w - s d
  Lanes<T> distance;
  Lanes<T> gap;
};

template <class T>
VOLLEY_INLINE Nearest<T> nearest_point(const Pose<T>& pose, const Shape<T>& shape) {
  const Lanes<T> axis_squared = length_squared(pose.axis);
  Lanes<T> projection = dot(pose.ball, pose.axis);
  const Mask<T> tapered = abs(shape.taper) > 0;
  if (any(tapered)) {
    // A cone's normal leans towards its thin end. Without a slant, one end swallows the other.
    const Lanes<T> slant_squared = axis_squared - square(shape.taper);
    const Lanes<T> lean = sqrt(length_squared(cross(pose.ball, pose.axis)) / slant_squared);
    projection =
        select(tapered, projection + shape.taper * select(slant_squared > 0, lean, infinity<T>),
               projection);
  }
  const Lanes<T> along = clamp(projection / axis_squared, 0, 1);
  const Vec3<T> offset = pose.ball - pose.axis * along;
  const Lanes<T> distance = length(offset);
  return {along, offset, distance, distance - (shape.radius + along * shape.taper)};
}

/// The normal at the nearest point, of length near 1. Rounding tilts the offset to a thin bat so
/// much that a plane across it would cut the bat's far end, so this takes the tilt out.
template <class T>
VOLLEY_INLINE Vec3<T> supporting_normal(const Pose<T>& pose, const Shape<T>& shape,
                                        const Nearest<T>& nearest) {
  const Vec3<T> normal = nearest.offset * (1 / nearest.distance);
  const Lanes<T> lean = dot(normal, pose.axis) + shape.taper;  // 0 on the side of the bat
  const Lanes<T> tilt =
      select(nearest.along < 1, max(lean, 0), 0) + select(nearest.along > 0, min(lean, 0), 0);
  return normal - pose.axis * (tilt * (1 / max(length_squared(pose.axis), smallest_normal<T>)));
}

/// Nearer to the axis than this, rounding shows in the offset's direction.
inline constexpr double near_axis = 0x1p-6;

/// A normal of the bat's surface for a ball at any distance from the axis, or on it.
template <class T>
VOLLEY_NOINLINE Vec3<T> surface_normal(const Vec3<T>& axis, Lanes<T> taper,
                                       const Nearest<T>& nearest) {
  const Vec3<T> forward = unit_or(axis, x_axis<T>());
  const Vec3<T> sideways = perpendicular_to(forward);
  const Vec3<T> outward = unit_or(nearest.offset, sideways);
  // On the side the normal leans by the taper; on an end, further towards that end.
  const Lanes<T> side_lean = clamp(-taper / max(length(axis), smallest_normal<T>), -1, 1);
  const Lanes<T> lean = dot(outward, forward);
  const Lanes<T> right_lean = clamp(lean, select(nearest.along > 0, side_lean, -1),
                                    select(nearest.along < 1, side_lean, 1));
  const Vec3<T> radial = cross(forward, cross(outward, forward));
  const Mask<T> has_radial = sum_of_magnitudes(radial) > 8 * epsilon<T>;
  const Vec3<T> leaning = select(has_radial, radial * (1 / length(radial)), sideways) *
                              sqrt((1 - right_lean) * (1 + right_lean)) +
                          forward * right_lean;
  // Mend only what rounding can explain: by a bat of no length or no slant, the lean means little.
  const Lanes<T> shift = nearest.distance * length(leaning - outward);
  const Mask<T> keep =
      (lean == right_lean) | (shift > 24 * epsilon<T>) | (largest_magnitude(nearest.offset) == 0);
  return select(keep, outward, leaning);
}

}  // namespace volley::VOLLEY_TARGET
