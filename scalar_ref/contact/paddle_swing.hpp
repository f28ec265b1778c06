// A paddle that turns along a great circle of quaternions, and its gap to the ball. Times are
// shares of the frame.
#pragma once

#include "scalar_ref/math/quaternion.hpp"

namespace volley::scalar_ref {

/// On its own axes.
template <class T>
struct Paddle {
  Vec3<T> half_size;
  T corner_radius{};
  bool planar{};  // in a world without z, where the faces are not a way out

  struct Nearest {
    T distance{};  // negative inside
    Vec3<T> normal;
  };

  Nearest nearest(const Vec3<T>& point) const {
    const Nearest rim = nearest_on_outline(point);
    if (planar) return rim;
    const Nearest face{abs(point.z) - half_size.z, {T(0), T(0), side_of(point.z)}};
    if (rim.distance <= T(0) || face.distance <= T(0))
      return rim.distance > face.distance ? rim : face;
    const Vec3<T> offset = rim.normal * rim.distance + face.normal * face.distance;
    return {length(offset), unit(offset)};
  }

  /// How far the paddle extends along a unit vector.
  T support(const Vec3<T>& way) const {
    return abs(way.x) * (half_size.x - corner_radius) + abs(way.y) * (half_size.y - corner_radius) +
           length(Vec3<T>{way.x, way.y, T(0)}) * corner_radius + abs(way.z) * half_size.z;
  }

 private:
  static T side_of(const T& coordinate) { return coordinate < T(0) ? T(-1) : T(1); }

  Nearest nearest_on_outline(const Vec3<T>& point) const {
    const T past_x = abs(point.x) - half_size.x;
    const T past_y = abs(point.y) - half_size.y;
    if (min(past_x, past_y) > -corner_radius) {
      const Vec3<T> from_arc_centre{(past_x + corner_radius) * side_of(point.x),
                                    (past_y + corner_radius) * side_of(point.y), T(0)};
      return {length(from_arc_centre) - corner_radius, unit(from_arc_centre)};
    }
    if (past_x > past_y) return {past_x, {side_of(point.x), T(0), T(0)}};
    return {past_y, {T(0), side_of(point.y), T(0)}};
  }
};

template <class T>
class PaddleSwing {
 public:
  struct Instant {
    T time{};
    Vec3<T> ball;  // on the paddle's axes
    Vec3<T> normal;
    T gap{};
  };

  /// The ball's places are from the paddle's centre. The paddle goes from one unit quaternion to
  /// the other as they are signed, so by the shortest way only if their product is not negative.
  PaddleSwing(const Paddle<T>& paddle, const Quaternion<T>& from, const Quaternion<T>& to,
              const Vec3<T>& ball_from, const Vec3<T>& ball_to, T ball_radius)
      : paddle_(paddle),
        start_(from),
        ball_from_(ball_from),
        travel_(ball_to - ball_from),
        ball_radius_(ball_radius) {
    const Quaternion<T> across = to + from * -dot(from, to);
    const T sine = sqrt(dot(across, across));
    if (sine > T(0)) onward_ = across * (T(1) / sine);
    arc_ = atan2(sine, dot(from, to));
    spin_ = (onward_ * start_.conjugate()).vector() * (T(2) * arc_);
    const T lever = max(length(cross(spin_, ball_from)), length(cross(spin_, ball_to)));
    greatest_acceleration_ = T(2) * (arc_ * lever + length(cross(spin_, travel_)));
  }

  const Paddle<T>& paddle() const { return paddle_; }
  /// On the world's axes, for the whole frame.
  const Vec3<T>& spin() const { return spin_; }
  /// Of the ball, as the paddle sees it.
  T greatest_acceleration() const { return greatest_acceleration_; }

  Quaternion<T> rotation(T time) const {
    return start_ * cos(arc_ * time) + onward_ * sin(arc_ * time);
  }

  Instant at(T time) const {
    const Vec3<T> ball = rotation(time).conjugate().rotate(ball_from_ + travel_ * time);
    const auto nearest = paddle_.nearest(ball);
    return {time, ball, nearest.normal, nearest.distance - ball_radius_};
  }

 private:
  Paddle<T> paddle_;
  Quaternion<T> start_;
  Quaternion<T> onward_{};  // a quarter of the great circle further on
  T arc_{};                 // half the turn
  Vec3<T> spin_;
  Vec3<T> ball_from_, travel_;
  T ball_radius_;
  T greatest_acceleration_{};
};

}  // namespace volley::scalar_ref
