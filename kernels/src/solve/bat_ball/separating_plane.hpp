// How long a separating plane keeps the ball from the bat: the step of conservative advancement.
//
// The bat is the hull of two spheres, so it is clear of the ball while one plane separates the ball
// from both. That holds for any plane, even one that turns. With a normal n + h m after a time h,
// and |n + h m| <= (1 + |n + h m|^2) / 2, a sphere of radius r at p + h v from the ball is clear if
//
//   (n + h m).(p + h v) - r (1 + |n + h m|^2) / 2 > 0.
//
// This quadratic squares no distance, so it is as accurate for a bullet or a bat of no length as
// for any row. When m is the true normal's rate of turn it has the gap's own slope, and the steps
// converge like Newton's.
#pragma once

#include "math/quadratic.hpp"
#include "solve/bat_ball/gap.hpp"

namespace volley::VOLLEY_TARGET {

/// The ball moves on a straight line relative to each point of the axis.
template <class T>
struct Straight {
  VOLLEY_INLINE Lanes<T> with_bend(Lanes<T> curvature, const Vec3<T>& /*normal*/,
                                   const Vec3<T>& /*turn*/) const {
    return curvature;
  }
};

/// Up to `horizon`, the ball's path bends by this acceleration and jerk.
template <class T>
struct Bent {
  Vec3<T> acceleration;
  Lanes<T> jerk;  // an upper bound; the jerk has no z
  Lanes<T> horizon;

  /// `curvature`, plus a lower bound on what the bend adds to (n + h m).p, over h^2.
  VOLLEY_INLINE Lanes<T> with_bend(Lanes<T> curvature, const Vec3<T>& normal,
                                   const Vec3<T>& turn) const {
    const Lanes<T> exposure = abs(normal.x) + abs(normal.y) + horizon * (abs(turn.x) + abs(turn.y));
    return curvature +
           0.5 * (dot(normal, acceleration) + horizon * min(dot(turn, acceleration), 0)) -
           exposure * jerk * horizon * (1.0 / 6);
  }
};

/// The rate at which the true normal turns.
template <class T>
VOLLEY_INLINE Vec3<T> normal_turn(const Pose<T>& pose, const Shape<T>& shape,
                                  const Nearest<T>& nearest) {
  // The plain offset is near enough here, and is ready sooner than the supporting normal.
  const Lanes<T> per_distance = 1 / nearest.distance;
  const Vec3<T> normal = nearest.offset * per_distance;
  const Vec3<T> velocity = (pose.ball_rate - pose.axis_rate * nearest.along) * per_distance;
  const Vec3<T> around = velocity - normal * dot(normal, velocity);
  // On the side of the bat, the normal also keeps its angle to the axis.
  const Mask<T> on_side = (nearest.along > 0) & (nearest.along < 1);
  const Vec3<T> slant = (pose.axis + normal * shape.taper) *
                        select(on_side, 1 / (length_squared(pose.axis) - square(shape.taper)), 0);
  const Vec3<T> turn = around - slant * (dot(around, pose.axis) + dot(normal, pose.axis_rate));
  // Any turn is safe, and none is better than one that overflows.
  return select(length_squared(turn) < 1 / (epsilon<T> * epsilon<T>), turn, Vec3<T>::zero());
}

/// A time, at most `horizon`, for which the plane keeps the ball from both spheres.
template <class T, class Bend>
VOLLEY_INLINE Lanes<T> time_separated(const Pose<T>& pose, const Shape<T>& shape, const Bend& bend,
                                      const Vec3<T>& normal, const Vec3<T>& turn,
                                      Lanes<T> horizon) {
  // Each coefficient for the knob, and its fall from there to the tip.
  const Lanes<T> size = 0.5 + 0.5 * length_squared(normal);
  const Lanes<T> swell = dot(normal, turn);
  const Lanes<T> growth = 0.5 * length_squared(turn);
  const Lanes<T> value = dot(normal, pose.ball) - shape.radius * size;
  const Lanes<T> value_fall = dot(normal, pose.axis) + shape.taper * size;
  const Lanes<T> half_slope =
      0.5 * (dot(normal, pose.ball_rate) + dot(turn, pose.ball) - shape.radius * swell);
  const Lanes<T> half_slope_fall =
      0.5 * (dot(normal, pose.axis_rate) + dot(turn, pose.axis) + shape.taper * swell);
  const Lanes<T> curvature =
      bend.with_bend(dot(turn, pose.ball_rate) - shape.radius * growth, normal, turn);
  const Lanes<T> curvature_fall = dot(turn, pose.axis_rate) + shape.taper * growth;
  return min(time_positive(value, half_slope, curvature, horizon),
             time_positive(value - value_fall, half_slope - half_slope_fall,
                           curvature - curvature_fall, horizon));
}

}  // namespace volley::VOLLEY_TARGET
