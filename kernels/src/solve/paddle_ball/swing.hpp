// A row as ConservativeAdvancement sees it: on the paddle's axes, where only the ball moves.
#pragma once

#include "solve/impact/advancement.hpp"
#include "solve/paddle_ball/lingering.hpp"
#include "solve/paddle_ball/turn.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct PaddleSwing {
  /// Without a contact, only its status means anything.
  struct Contact {
    Statuses<T> status;
    Lanes<T> when;
    Vec3<T> ball;
  };

  struct Separation {
    Spiral<T> ball;
    Vec3<T> offset;
    Lanes<T> distance;
    Lanes<T> ball_radius;

    VOLLEY_INLINE Lanes<T> gap() const { return distance - ball_radius; }
  };

  Vec3<T> ball;  // from the centre, on the axes that the paddle starts with
  Vec3<T> ball_rate;
  PaddleTurn<T> turn;
  Lanes<T> jerk;  // greatest_jerk()
  PaddleShape<T> shape;
  Lanes<T> ball_radius;
  Lanes<T> scale;  // S of the accuracy promise

  VOLLEY_INLINE Lanes<T> greatest_jerk() const {
    const Vec3<T> start = cross(turn.axis, ball);
    const Vec3<T> rate = cross(turn.axis, ball_rate);
    const Lanes<T> lever = sqrt(max(length_squared(start), length_squared(start + rate)));
    return square(turn.angle) * (3 * length(rate) + turn.angle * lever);
  }

  VOLLEY_INLINE Lanes<T> touching_gap() const { return scale * (24 * epsilon<T>); }

  VOLLEY_INLINE Separation separation_at(Lanes<T> when) const {
    const Spiral<T> spiral = spiral_at(when);
    const Vec3<T> offset = offset_from_shape(shape, spiral.position);
    return {spiral, offset, length(offset), ball_radius};
  }

  VOLLEY_INLINE Contact contact(const Separation& at, Lanes<T> when, Mask<T> /*lanes*/) const {
    return {hit_or_overlap(when, at.gap()), when, at.ball.position};
  }

  /// The separating plane is fixed to the paddle, and the ball's height over it is bounded by a
  /// parabola. Heights are multiplied by the distance, which saves a division.
  VOLLEY_INLINE Lanes<T> safe_step(const Separation& at, Lanes<T> horizon) const {
    const Vec3<T> velocity = at.ball.velocity();
    const Vec3<T> acceleration = cross(velocity + at.ball.drift, at.ball.spin);
    return time_positive(
        (at.gap() - landing_gap()) * at.distance, 0.5 * dot(at.offset, velocity),
        0.5 * dot(at.offset, acceleration) - jerk * horizon * (1.0 / 6) * at.distance, horizon);
  }

  VOLLEY_INLINE Lanes<T> lingering_step(Lanes<T> when, Lanes<T> gap, Lanes<T> horizon) const {
    const Spiral<T> spiral = spiral_at(when);
    Curve<T, spiral_degree<T>> curve;
    spiral.expand(curve);
    const Lanes<T> error = gap * 0x1p-4;
    return time_clear_of_paddle(curve, shape, ball_radius + landing_gap() + error, 2 * error,
                                spiral.time_within(error, horizon));
  }

 private:
  /// Steps aim here and not at 0: rounding could carry a point through a face of no thickness, and
  /// the normal would then be that of the far side.
  VOLLEY_INLINE Lanes<T> landing_gap() const { return scale * (8 * epsilon<T>); }

  VOLLEY_INLINE Spiral<T> spiral_at(Lanes<T> when) const {
    const Quaternion<T> back = turn.until(-when);
    return {back.rotate(ball + ball_rate * when, 2), back.rotate(ball_rate, 2), turn.spin(),
            turn.angle};
  }
};

}  // namespace volley::VOLLEY_TARGET
