// The first contact of a ball and a turning paddle.
#pragma once

#include "scalar_ref/contact/first_dip.hpp"
#include "scalar_ref/contact/paddle_swing.hpp"
#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/math/magnitude.hpp"

namespace volley::scalar_ref {

template <class T>
struct PaddleBallRow {
  Vec3<T> paddle_from{};
  Vec3<T> paddle_to{};
  Quaternion<T> rotation_from{};
  Quaternion<T> rotation_to{};
  Vec3<T> half_size{};
  T corner_radius{};
  Vec3<T> ball_from{};
  Vec3<T> ball_to{};
  T ball_radius{};
  T duration{};

  /// S.
  T scale() const {
    return max(length(ball_from - paddle_from), length(ball_to - paddle_to)) + length(half_size) +
           ball_radius;
  }

  bool is_planar() const {
    return half_size.z == T(0) && ball_from.z == paddle_from.z && ball_to.z == paddle_to.z &&
           rotation_from.x == T(0) && rotation_from.y == T(0) && rotation_to.x == T(0) &&
           rotation_to.y == T(0);
  }

  /// The cosine of half the turn, negative if `rotation_to` is signed for the long way.
  T alignment() const { return dot(unit(rotation_from), unit(rotation_to)); }

  PaddleSwing<T> swing(bool longer_way = false) const {
    const T sign((alignment() < T(0)) != longer_way ? -1 : 1);
    return {{half_size, corner_radius, is_planar()},
            unit(rotation_from),
            unit(rotation_to) * sign,
            ball_from - paddle_from,
            ball_to - paddle_to,
            ball_radius};
  }
};

template <class T>
struct PaddleBallAnswer {
  Status status = Status::invalid;
  T time = infinity<T>;
  Vec3<T> point{};
  Vec3<T> normal{};
  Vec3<T> local_point{};
  T depth{};
  Vec3<T> paddle_velocity{};
  T closing_speed{};
};

template <class T>
bool has_valid_fields(const PaddleBallRow<T>& row) {
  return is_finite(row.paddle_from) && is_finite(row.paddle_to) && is_finite(row.ball_from) &&
         is_finite(row.ball_to) && is_rotation(row.rotation_from) && is_rotation(row.rotation_to) &&
         is_finite(row.half_size) && row.half_size.z >= T(0) && row.corner_radius >= T(0) &&
         row.corner_radius <= min(row.half_size.x, row.half_size.y) &&
         is_finite_and_not_negative(row.ball_radius) && isfinite(row.duration) &&
         row.duration > T(0);
}

/// The outputs that follow from a share of the frame, a point of the paddle and the world's normal.
template <class T>
PaddleBallAnswer<T> contact_at(const PaddleBallRow<T>& row, const PaddleSwing<T>& swing, T share,
                               const Vec3<T>& local_point, const Vec3<T>& normal) {
  const Vec3<T> arm = swing.rotation(share).rotate(local_point);
  const Vec3<T> centre_travel = row.paddle_to - row.paddle_from;
  const Vec3<T> travel = centre_travel + cross(swing.spin(), arm);
  return {.status = Status::hit,
          .time = share * row.duration,
          .point = row.paddle_from + (centre_travel * share + arm),
          .normal = normal,
          .local_point = local_point,
          .paddle_velocity = travel / row.duration,
          .closing_speed = dot(travel - (row.ball_to - row.ball_from), normal) / row.duration};
}

template <class T>
PaddleBallAnswer<T> paddle_ball(const PaddleBallRow<T>& row) {
  if (!has_valid_fields(row)) return {};
  const T travel = largest_component(row.paddle_to - row.paddle_from);
  if (!is_moderate(row.scale()) || !is_moderate(row.duration) ||
      !isfinite(T(8) * travel / row.duration)) {
    return {};
  }
  const PaddleSwing<T> swing = row.swing();
  // A level above 0, since a point that crosses a face of no thickness has no gap below that.
  const T noise = T(8) * epsilon<T> * row.scale();
  const std::optional<T> share = FirstDip(swing, T(2) * noise, noise).before(T(1));
  if (!share) return {.status = Status::miss};

  const auto touch = swing.at(*share);
  PaddleBallAnswer<T> answer =
      contact_at(row, swing, *share, touch.ball - touch.normal * (touch.gap + row.ball_radius),
                 unit(swing.rotation(*share).rotate(touch.normal)));
  if (*share == T(0) && touch.gap <= T(0)) {
    answer.status = Status::overlap;
    answer.depth = abs(touch.gap);
  }
  return answer;
}

}  // namespace volley::scalar_ref
