// A bat that turns about its pivot at a constant rate. Times are shares of the frame.
//
// Over a piece of the frame of width h, a path with acceleration up to a stays within a·h²/8 (its
// sag) of its chord. So the piece is clear if the linear swing along the chords is clear of a bat
// fattened by the sag. Pieces that are neither clear nor found to touch are halved.
#pragma once

#include <optional>

#include "scalar_ref/contact/linear_swing.hpp"

namespace volley::scalar_ref {

/// The angle between two vectors that are not zero, in radians.
template <class T>
T angle_between(const Vec3<T>& a, const Vec3<T>& b) {
  const Vec3<T> first = unit(a);
  const Vec3<T> second = unit(b);
  return atan2(length(cross(first, second)), dot(first, second));
}

template <class T>
class RigidSwing {
 public:
  static constexpr bool finds_first_spell = false;

  /// Neither axis is zero.
  RigidSwing(const Pose<T>& from, const Pose<T>& to, T pivot)
      : pivot_(pivot),
        turn_(angle_between(from.axis, to.axis)),
        length_from_(length(from.axis)),
        length_to_(length(to.axis)),
        x_(unit(from.axis)) {
    y_ = unit(cross(cross(x_, unit(to.axis) - x_), x_), perpendicular(x_));
    z_ = unit(cross(x_, y_));
    y_ = cross(z_, x_);
    ball_from_ = to_plane(from.ball - from.axis * pivot);
    ball_to_ = to_plane(to.ball - to.axis * pivot);
  }

  T turn() const { return turn_; }
  Vec3<T> spin() const { return z_ * turn_; }
  Pose<T> pose(T time) const {
    const Pose<T> in_plane = instant(time).seen_from_field;
    return {to_world(in_plane.ball), to_world(in_plane.axis)};
  }
  Vec3<T> axis_rate(T time) const {
    const Vec3<T> forward = to_world(heading(time));
    return forward * (length_to_ - length_from_) +
           cross(spin(), forward) * blend(length_from_, length_to_, time);
  }

  /// Some time up to `end` at which the gap is at most about `resolution`, which is above 0. There
  /// is none only if the gap is positive throughout.
  std::optional<T> find_touch(const Radii<T>& radii, T end, T resolution) const {
    return search(instant(T(0)), instant(end), radii, resolution);
  }

 private:
  struct Instant {
    T time{};
    T distance_from_spin_axis{};
    Pose<T> seen_from_field;  // on the axes x_, y_, z_
    Pose<T> seen_from_bat;    // on axes that turn with it
  };

  Vec3<T> to_plane(const Vec3<T>& a) const { return {dot(a, x_), dot(a, y_), dot(a, z_)}; }
  Vec3<T> to_world(const Vec3<T>& a) const { return x_ * a.x + y_ * a.y + z_ * a.z; }
  static T length_in_plane(const Vec3<T>& a) { return length(Vec3<T>{a.x, a.y, T(0)}); }

  Vec3<T> heading(T time) const { return {cos(turn_ * time), sin(turn_ * time), T(0)}; }

  Instant instant(T time) const {
    const Vec3<T> forward = heading(time);
    const T bat_length = blend(length_from_, length_to_, time);
    const Vec3<T> ball = blend(ball_from_, ball_to_, time);
    const Vec3<T> axis = forward * bat_length;
    return {time,
            length_in_plane(ball),
            {ball + axis * pivot_, axis},
            {{dot(ball, forward) + bat_length * pivot_, cross(forward, ball).z, ball.z},
             {bat_length, T(0), T(0)}}};
  }

  /// The checkpoint with the least gap, if it touches.
  static std::optional<T> deepest_touch(const Pose<T>& from, const Pose<T>& to,
                                        const Radii<T>& radii) {
    std::optional<T> deepest;
    T least_gap = T(0);
    for (const T share : checkpoints(from, to, radii)) {
      const T gap = Nearest(blend(from, to, share), radii).gap();
      if (gap <= least_gap) {
        least_gap = gap;
        deepest = share;
      }
    }
    return deepest;
  }

  /// A quick test for a ball that comes straight to `near`, however close that is: the distance
  /// from the chord at a share u of the piece is at most 4·u·sag, and in the plane of the turn.
  static bool stays_beyond_plane(const Pose<T>& near, const Pose<T>& far, const Radii<T>& radii,
                                 T sag) {
    const Vec3<T> normal = Nearest(near, radii).normal();
    return clearance(near, radii, normal) > T(0) &&
           clearance(far, radii, normal) > T(4) * sag * length_in_plane(normal);
  }

  std::optional<T> search(const Instant& from, const Instant& to, const Radii<T>& radii,
                          T resolution) const {
    // The sag of a vector that turns with the bat while its own size changes.
    const auto sag_of = [&](T largest_size, T rate) {
      return (turn_ * largest_size + T(2) * rate) * turn_ * square(to.time - from.time) / T(8);
    };

    // Seen from the bat, only the ball's path is curved: not at all on the spin axis.
    const T ball_sag = sag_of(max(from.distance_from_spin_axis, to.distance_from_spin_axis),
                              length_in_plane(ball_to_ - ball_from_));
    if (stays_beyond_plane(to.seen_from_bat, from.seen_from_bat, radii, ball_sag) ||
        stays_beyond_plane(from.seen_from_bat, to.seen_from_bat, radii, ball_sag)) {
      return {};
    }
    const auto share = deepest_touch(from.seen_from_bat, to.seen_from_bat, radii.grown(ball_sag));
    if (!share) return {};
    const T time = min(from.time + (to.time - from.time) * *share, to.time);
    if (T(2) * ball_sag <= resolution) return time;
    if (Nearest(instant(time).seen_from_bat, radii).gap() <= resolution) return time;

    // Seen from the field, only the bat's paths are: not at all at the pivot.
    const T axis_sag = sag_of(max(length_from_, length_to_), abs(length_to_ - length_from_));
    const Radii<T> fattened{radii.knob + abs(pivot_) * axis_sag,
                            radii.tip + abs(T(1) - pivot_) * axis_sag};
    if (!deepest_touch(from.seen_from_field, to.seen_from_field, fattened)) return {};

    const Instant middle = instant((from.time + to.time) / T(2));
    const auto early = search(from, middle, radii, resolution);
    return early ? early : search(middle, to, radii, resolution);
  }

  T pivot_;
  T turn_;
  T length_from_;
  T length_to_;
  Vec3<T> x_, y_, z_;            // the bat starts along x_ and turns towards y_
  Vec3<T> ball_from_, ball_to_;  // from the pivot, on those axes
};

}  // namespace volley::scalar_ref
