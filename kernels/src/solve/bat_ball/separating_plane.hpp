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
                                   const Vec3<T>& /*turn*/, Lanes<T> /*along*/) const {
    return curvature;
  }
  VOLLEY_INLINE Lanes<T> stray() const { return 0; }
};

/// For the time `horizon`, the ball's path relative to the point s of the axis bends by
/// (weight - s weight_fall) times this acceleration and jerk.
template <class T>
struct Bent {
  Vec3<T> acceleration;
  Lanes<T> jerk;  // an upper bound; the jerk has no z
  Lanes<T> horizon;
  Lanes<T> weight;
  bool weight_fall;

  /// `curvature`, plus a lower bound on what the bend adds to (n + h m).p, over h^2.
  VOLLEY_INLINE Lanes<T> with_bend(Lanes<T> curvature, const Vec3<T>& normal, const Vec3<T>& turn,
                                   Lanes<T> along) const {
    const Lanes<T> here = weight_fall ? weight - along : weight;
    const Lanes<T> exposure = abs(normal.x) + abs(normal.y) + horizon * (abs(turn.x) + abs(turn.y));
    return curvature +
           0.5 * (here * dot(normal, acceleration) +
                  horizon * min(here * dot(turn, acceleration), 0)) -
           abs(here) * exposure * jerk * horizon * (1.0 / 6);
  }
  /// How far the ball may leave its tangent, at a weight of 1.
  VOLLEY_INLINE Lanes<T> stray() const {
    return square(horizon) * (sum_of_magnitudes(acceleration) + jerk * horizon);
  }
};

/// A stretch of the bat's axis.
template <class T>
struct Stretch {
  Lanes<T> from;
  Lanes<T> to;
};

/// The only part of the bat that the ball can touch within the time `horizon`. A ball that hovers
/// by the pivot need not then keep pace with a tip that swings far away.
template <class T, class Path>
VOLLEY_INLINE Stretch<T> stretch_in_reach(const Pose<T>& pose, const Shape<T>& shape,
                                          const Nearest<T>& nearest, const Path& path,
                                          Lanes<T> horizon) {
  const Lanes<T> travel =
      horizon * sum_of_magnitudes(pose.ball_rate - pose.axis_rate * nearest.along) + path.stray();
  const Lanes<T> slack =
      length(pose.axis) - horizon * sum_of_magnitudes(pose.axis_rate) - abs(shape.taper);
  // Twice the distance covers the radius here; twice that again covers rounding.
  const Lanes<T> width = select(slack > 0, (4 * nearest.distance + 2 * travel) / slack, 1);
  return {max(nearest.along - width, 0), min(nearest.along + width, 1)};
}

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

/// A time, at most `horizon`, for which `stretch` stays clear of the ball.
template <class T, class Path>
VOLLEY_INLINE Lanes<T> time_separated(const Pose<T>& pose, const Shape<T>& shape,
                                      const Stretch<T>& stretch, const Path& path,
                                      const Vec3<T>& normal, const Vec3<T>& turn,
                                      Lanes<T> horizon) {
  // Each coefficient is linear in s: its value at the knob, less s times its fall to the tip.
  const Lanes<T> size = 0.5 + 0.5 * length_squared(normal);
  const Lanes<T> swell = dot(normal, turn);
  const Lanes<T> growth = 0.5 * length_squared(turn);
  const Lanes<T> value = dot(normal, pose.ball) - shape.radius * size;
  const Lanes<T> value_fall = dot(normal, pose.axis) + shape.taper * size;
  const Lanes<T> half_slope =
      0.5 * (dot(normal, pose.ball_rate) + dot(turn, pose.ball) - shape.radius * swell);
  const Lanes<T> half_slope_fall =
      0.5 * (dot(normal, pose.axis_rate) + dot(turn, pose.axis) + shape.taper * swell);
  const Lanes<T> curvature = dot(turn, pose.ball_rate) - shape.radius * growth;
  const Lanes<T> curvature_fall = dot(turn, pose.axis_rate) + shape.taper * growth;
  const auto time_clear = [&](Lanes<T> along) VOLLEY_INLINE_LAMBDA {
    return time_positive(value - along * value_fall, half_slope - along * half_slope_fall,
                         path.with_bend(curvature - along * curvature_fall, normal, turn, along),
                         horizon);
  };
  return min(time_clear(stretch.from), time_clear(stretch.to));
}

}  // namespace volley::VOLLEY_TARGET
