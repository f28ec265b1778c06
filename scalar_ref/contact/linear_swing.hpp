// Ball, knob and tip each on a straight line. Times are shares of the frame.
//
// Every spell of contact holds one of a few checkpoints. If it reaches an end's sphere, it holds
// the time at which the ball is closest to that end. If not, it is with the side throughout, where
// Q = |w × d|² - |R·d + ΔR·w|² is negative, and so it holds a minimum of Q or an end of the frame.
// The quartic only proposes these times: the geometric gap decides.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "scalar_ref/contact/bat_shape.hpp"
#include "scalar_ref/math/sign_change.hpp"

namespace volley::scalar_ref {

template <class T>
class Times {
 public:
  /// Keeps them in order.
  void add(T time) {
    std::size_t at = size_++;
    for (; at > 0 && times_[at - 1] > time; --at) times_[at] = times_[at - 1];
    times_[at] = time;
  }
  std::size_t size() const { return size_; }
  T operator[](std::size_t index) const { return times_[index]; }
  const T* begin() const { return times_.data(); }
  const T* end() const { return times_.data() + size_; }

 private:
  std::array<T, 10> times_{};  // 2 ends, 3 bends of Q, 3 turns of Q, 2 closest approaches
  std::size_t size_{};
};

namespace linear_detail {

/// The time in [0, 1] at which a point moving between two places is closest to the origin.
template <class T>
T closest_approach(const Vec3<T>& from, const Vec3<T>& to) {
  const Vec3<T> travel = to - from;
  const T squared = dot(travel, travel);
  return squared > T(0) ? clamp(-dot(from, travel) / squared, T(0), T(1)) : T(0);
}

/// Adds each time between neighbouring `times` at which `f` changes sign; if `rising_only`, only
/// from negative to positive.
template <class T, class Function>
void add_sign_changes(Times<T>& times, const Function& f, bool rising_only) {
  const Times<T> known = times;
  bool was_positive = f(known[0]) > T(0);
  for (std::size_t i = 1; i < known.size(); ++i) {
    const bool is_positive = f(known[i]) > T(0);
    if (is_positive != was_positive && (is_positive || !rising_only)) {
      times.add(sign_change(f, known[i - 1], known[i]));
    }
    was_positive = is_positive;
  }
}

}  // namespace linear_detail

template <class T>
Times<T> checkpoints(Pose<T> from, Pose<T> to, const Radii<T>& radii) {
  using namespace linear_detail;
  Times<T> times;
  times.add(T(0));
  times.add(T(1));
  const T size = largest_component(from.ball) + largest_component(to.ball) +
                 largest_component(from.axis) + largest_component(to.axis) + abs(radii.knob) +
                 abs(radii.tip);
  if (size == T(0)) return times;
  from = {from.ball / size, from.axis / size};
  to = {to.ball / size, to.axis / size};
  const T radius = radii.knob / size;
  const T taper = (radii.tip - radii.knob) / size;

  // Derivatives of Q/2, from the pose at that time: expanded coefficients would cancel.
  const Pose<T> rate{to.ball - from.ball, to.axis - from.axis};
  const auto area = [](const Pose<T>& pose) { return cross(pose.ball, pose.axis); };
  const auto area_rate = [&](const Pose<T>& pose) {
    return cross(rate.ball, pose.axis) + cross(pose.ball, rate.axis);
  };
  const auto reach = [&](const Pose<T>& pose) { return pose.axis * radius + pose.ball * taper; };
  const Vec3<T> area_acceleration = area(rate) * T(2);
  const Vec3<T> reach_rate = reach(rate);
  const auto slope = [&](T time) {
    const Pose<T> pose = blend(from, to, time);
    return dot(area(pose), area_rate(pose)) - dot(reach(pose), reach_rate);
  };
  const auto curvature = [&](T time) {
    const Pose<T> pose = blend(from, to, time);
    const Vec3<T> sweep = area_rate(pose);
    return dot(sweep, sweep) + dot(area(pose), area_acceleration) - dot(reach_rate, reach_rate);
  };

  // Each derivative is monotonic between the zeros of the next.
  const T least_curved = closest_approach(area_rate(from), area_rate(to));
  if (least_curved > T(0) && least_curved < T(1)) times.add(least_curved);
  add_sign_changes(times, curvature, false);
  add_sign_changes(times, slope, true);
  times.add(closest_approach(from.ball, to.ball));
  times.add(closest_approach(from.ball - from.axis, to.ball - to.axis));
  return times;
}

template <class T>
class LinearSwing {
 public:
  static constexpr bool finds_first_spell = true;

  LinearSwing(const Pose<T>& from, const Pose<T>& to) : from_(from), to_(to) {}

  Pose<T> pose(T time) const { return blend(from_, to_, time); }
  Vec3<T> axis_rate(T /*time*/) const { return to_.axis - from_.axis; }
  Vec3<T> spin() const { return {}; }

  /// A time in the first spell of contact up to `end`, if there is one.
  std::optional<T> find_touch(const Radii<T>& radii, T end, T /*resolution*/) const {
    const Pose<T> last = pose(end);
    const Vec3<T> normal = Nearest(pose(end / T(2)), radii).normal();
    if (min(clearance(from_, radii, normal), clearance(last, radii, normal)) > T(0)) return {};
    for (const T share : checkpoints(from_, last, radii)) {
      if (Nearest(pose(share * end), radii).gap() <= T(0)) return share * end;
    }
    return {};
  }

 private:
  Pose<T> from_;
  Pose<T> to_;
};

}  // namespace volley::scalar_ref
