// A ball's centre against a bat at one instant. The ball's radius is added to the bat's, which
// makes the bat the convex hull of two spheres.
#pragma once

#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

/// Both from the knob.
template <class T>
struct Pose {
  Vec3<T> ball{};
  Vec3<T> axis{};
};

template <class T>
struct Radii {
  T knob{};
  T tip{};

  T at(T along) const { return knob + (tip - knob) * along; }
  Radii grown(T by) const { return {knob + by, tip + by}; }
};

/// Exact at both ends.
template <class Value, class T>
Value blend(const Value& from, const Value& to, T share) {
  return from * (T(1) - share) + to * share;
}

template <class T>
Pose<T> blend(const Pose<T>& from, const Pose<T>& to, T share) {
  return {blend(from.ball, to.ball, share), blend(from.axis, to.axis, share)};
}

/// Of the spheres along the axis, the one whose surface is nearest the ball's centre.
template <class T>
class Nearest {
 public:
  Nearest(const Pose<T>& pose, const Radii<T>& radii) : forward_(unit(pose.axis)) {
    const T bat_length = dot(pose.axis, forward_);
    const T taper = radii.tip - radii.knob;
    const T ahead = dot(pose.ball, forward_);
    sideways_ = cross(cross(forward_, pose.ball), forward_);
    aside_ = length(sideways_);
    if (bat_length <= abs(taper)) {  // one end's sphere holds all the others
      along_ = taper > T(0) ? T(1) : T(0);
      beyond_ = ahead - along_ * bat_length;
    } else {  // the side's normal leans towards the thin end by asin(slope)
      const T slope = taper / bat_length;
      const T lean = aside_ * slope / sqrt((T(1) - slope) * (T(1) + slope));
      along_ = clamp((ahead + lean) / bat_length, T(0), T(1));
      beyond_ = clamp(-lean, ahead - bat_length, ahead);
    }
    gap_ = length(Vec3<T>{beyond_, aside_, T(0)}) - radii.at(along_);
  }

  T gap() const { return gap_; }
  T along() const { return along_; }
  Vec3<T> normal() const {
    // Near the axis `sideways_` is mostly rounding, so it is squared up once more.
    const Vec3<T> around = cross(forward_, unit(sideways_, forward_));
    const Vec3<T> outward = unit(cross(around, forward_), perpendicular(forward_));
    // On the axis, or a denormal away from it, any perpendicular will do.
    if ((abs(beyond_) + aside_) * epsilon<T> == T(0)) return outward;
    const Vec3<T> shares = unit(Vec3<T>{beyond_, aside_, T(0)});
    return unit(forward_ * shares.x + outward * shares.y);
  }

 private:
  Vec3<T> forward_;
  Vec3<T> sideways_;
  T aside_{};   // the centre's distance from the axis' line
  T beyond_{};  // and how far it is ahead of the nearest sphere's
  T along_{};
  T gap_{};
};

/// How far the ball's centre is beyond the bat's supporting plane with this unit normal. That is
/// never more than the gap, and is concave in time under linear motion.
template <class T>
T clearance(const Pose<T>& pose, const Radii<T>& radii, const Vec3<T>& normal) {
  return dot(pose.ball, normal) - max(radii.knob, dot(pose.axis, normal) + radii.tip);
}

}  // namespace volley::scalar_ref
