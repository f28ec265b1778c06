// The first contact of a ball and a swung bat: find any time of contact, then where the gap closed.
#pragma once

#include <cstdint>
#include <numbers>
#include <optional>

#include "scalar_ref/contact/linear_swing.hpp"
#include "scalar_ref/contact/rigid_swing.hpp"
#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/math/magnitude.hpp"

namespace volley::scalar_ref {

enum class Motion : std::uint8_t { linear, rigid };

/// A rigid bat's largest turn in a frame, in radians.
inline constexpr double largest_turn = 179 * std::numbers::pi / 180;

template <class T>
struct BatBallRow {
  Vec3<T> knob_from{};
  Vec3<T> knob_to{};
  Vec3<T> tip_from{};
  Vec3<T> tip_to{};
  Vec3<T> ball_from{};
  Vec3<T> ball_to{};
  T ball_radius{};
  T bat_radius{};
  T knob_radius = bat_radius;
  T duration{};
  Motion motion = Motion::linear;
  T pivot{};

  Pose<T> from() const { return {ball_from - knob_from, tip_from - knob_from}; }
  Pose<T> to() const { return {ball_to - knob_to, tip_to - knob_to}; }
  Radii<T> bat() const { return {knob_radius, bat_radius}; }
  Radii<T> bat_and_ball() const { return bat().grown(ball_radius); }
  /// S.
  T scale() const {
    return max(max(length(from().ball), length(to().ball)),
               max(length(from().axis), length(to().axis))) +
           ball_radius + max(knob_radius, bat_radius);
  }
};

template <class T>
struct BatBallAnswer {
  Status status = Status::invalid;
  T time = infinity<T>;
  Vec3<T> point{};
  Vec3<T> normal{};
  T along{};
  T depth{};
  Vec3<T> bat_velocity{};
  T closing_speed{};
};

/// All but the limit on a rigid turn.
template <class T>
bool has_valid_fields(const BatBallRow<T>& row) {
  const bool has_length = row.tip_from != row.knob_from && row.tip_to != row.knob_to;
  return is_finite(row.knob_from) && is_finite(row.knob_to) && is_finite(row.tip_from) &&
         is_finite(row.tip_to) && is_finite(row.ball_from) && is_finite(row.ball_to) &&
         is_finite_and_not_negative(row.ball_radius) &&
         is_finite_and_not_negative(row.bat_radius) &&
         is_finite_and_not_negative(row.knob_radius) && isfinite(row.duration) &&
         row.duration > T(0) && (row.motion == Motion::linear || has_length);
}

/// The outputs that follow from a share of the frame, a place along the bat and a normal.
template <class T, class Swing>
BatBallAnswer<T> contact_at(const BatBallRow<T>& row, const Swing& swing, T share, T along,
                            const Vec3<T>& normal) {
  const Vec3<T> axis_from = row.from().axis;
  const Vec3<T> pivot_travel =
      (row.knob_to - row.knob_from) + (row.to().axis - axis_from) * row.pivot;
  const Vec3<T> to_surface = normal * row.bat().at(along);
  const Vec3<T> from_pivot = swing.pose(share).axis * (along - row.pivot) + to_surface;
  const Vec3<T> travel =
      pivot_travel + swing.axis_rate(share) * (along - row.pivot) + cross(swing.spin(), to_surface);
  return {.status = Status::hit,
          .time = share * row.duration,
          .point = row.knob_from + (axis_from * row.pivot + pivot_travel * share + from_pivot),
          .normal = normal,
          .along = along,
          .bat_velocity = travel / row.duration,
          .closing_speed = dot(travel - (row.ball_to - row.ball_from), normal) / row.duration};
}

namespace bat_ball_detail {

/// The share of the frame at which a gap that starts open first closes.
template <class T, class Swing>
std::optional<T> first_contact(const Swing& swing, const Radii<T>& radii, T scale) {
  const auto gap = [&](T share) { return Nearest(swing.pose(share), radii).gap(); };
  const auto closing_before = [&](T touch) {
    if (gap(T(0)) <= T(0)) return T(0);  // a rigid pose is rounded even there
    return gap(touch) < T(0) ? sign_change(gap, T(0), touch) : touch;
  };
  // Looking only for touches deeper than rounding lets the search pass a contact already found.
  const T noise = Swing::finds_first_spell ? T(0) : T(16) * epsilon<T> * scale;
  constexpr int most_spells = 16;  // far more than half a turn has room for
  std::optional<T> first;
  for (int spell = 0; spell < most_spells; ++spell) {
    const auto touch = swing.find_touch(radii.grown(-noise), first.value_or(T(1)), noise / T(2));
    if (!touch) break;
    first = closing_before(*touch);
    if (Swing::finds_first_spell) break;
  }
  return first;
}

template <class T, class Swing>
BatBallAnswer<T> solve(const BatBallRow<T>& row, const Swing& swing, T scale) {
  const Radii<T> radii = row.bat_and_ball();
  const Nearest at_start(row.from(), radii);
  if (at_start.gap() <= T(0)) {
    BatBallAnswer<T> answer = contact_at(row, swing, T(0), at_start.along(), at_start.normal());
    answer.status = Status::overlap;
    answer.depth = abs(at_start.gap());
    return answer;
  }
  const std::optional<T> share = first_contact(swing, radii, scale);
  if (!share) return {.status = Status::miss};
  const Nearest at_contact(swing.pose(*share), radii);
  return contact_at(row, swing, *share, at_contact.along(), at_contact.normal());
}

}  // namespace bat_ball_detail

template <class T>
BatBallAnswer<T> bat_ball(const BatBallRow<T>& row) {
  if (!has_valid_fields(row)) return {};
  const T scale = row.scale();
  const T travel = largest_component(row.knob_to - row.knob_from);
  if (!is_moderate(scale) || !is_moderate(row.duration) ||
      !isfinite(T(8) * travel / row.duration)) {
    return {};
  }
  if (row.motion == Motion::linear) {
    return bat_ball_detail::solve(row, LinearSwing(row.from(), row.to()), scale);
  }
  const RigidSwing swing(row.from(), row.to(), row.pivot);
  if (swing.turn() > T(largest_turn)) return {};
  return bat_ball_detail::solve(row, swing, scale);
}

}  // namespace volley::scalar_ref
