// A row of paddle_ball, relative to the paddle's centre.
#pragma once

#include "block/ranges.hpp"
#include "block/view.hpp"
#include "schema/paddle_ball.hpp"
#include "solve/paddle_ball/shape.hpp"
#include "solve/paddle_ball/turn.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
using PaddleRows = View<T, schema::paddle_ball>;

template <Name Field, class T>
VOLLEY_INLINE Quaternion<T> load_rotation(PaddleRows<T> rows, std::size_t row) {
  return {{load_axis<Field>(rows, row, 0), load_axis<Field>(rows, row, 1),
           load_axis<Field>(rows, row, 2)},
          load_axis<Field>(rows, row, 3)};
}

/// From the paddle's centre to the ball's, at both ends of the frame.
template <class T>
struct BallOffsets {
  Vec3<T> from, to;
};

template <class T>
VOLLEY_INLINE BallOffsets<T> load_ball_offsets(PaddleRows<T> rows, std::size_t row) {
  return {load<"ball_from">(rows, row) - load<"paddle_from">(rows, row),
          load<"ball_to">(rows, row) - load<"paddle_to">(rows, row)};
}

template <class T>
VOLLEY_INLINE PaddleShape<T> load_shape(PaddleRows<T> rows, std::size_t row, Lanes<T> per_length) {
  const Lanes<T> corner = load<"corner_radius">(rows, row);
  return {(load<"half_size">(rows, row) - Vec3<T>{corner, corner, 0}) * per_length,
          corner * per_length};
}

/// All of a row's validity but that its scale is not tiny.
template <class T>
VOLLEY_INLINE Mask<T> is_in_range(PaddleRows<T> rows, std::size_t row, const BallOffsets<T>& ball) {
  const Vec3<T> half_size = load<"half_size">(rows, row);
  const Lanes<T> corner = load<"corner_radius">(rows, row);
  const Lanes<T> radius = load<"ball_radius">(rows, row);
  const Lanes<T> duration = load<"duration">(rows, row);
  const Vec3<T> travel = load<"paddle_to">(rows, row) - load<"paddle_from">(rows, row);
  // Any NaN or infinity among these reaches the sum.
  const Lanes<T> squares = (length_squared(ball.from) + length_squared(ball.to)) +
                           (length_squared(travel) + length_squared(half_size)) +
                           square(radius + duration);
  constexpr Range<T> sizes = straight_sizes<T>;
  return (squares <= sizes.high * sizes.high) & (duration >= sizes.low) &
         (min(min(radius, half_size.z), corner) >= 0) & (corner <= min(half_size.x, half_size.y)) &
         load_rotation<"rotation_from">(rows, row).is_valid() &
         load_rotation<"rotation_to">(rows, row).is_valid();
}

/// Rows in the plane z = 0, as all those of a 2D call are. The paddle's faces are not in that
/// world.
template <class T>
VOLLEY_INLINE Mask<T> is_planar(PaddleRows<T> rows, std::size_t row) {
  const BallOffsets<T> ball = load_ball_offsets(rows, row);
  const Vec3<T> from = load_rotation<"rotation_from">(rows, row).xyz;
  const Vec3<T> to = load_rotation<"rotation_to">(rows, row).xyz;
  return sum_of_magnitudes(Vec3<T>{from.x, from.y, ball.from.z}) +
             sum_of_magnitudes(Vec3<T>{to.x, to.y, ball.to.z}) + load<"half_size">(rows, row).z ==
         0;
}

}  // namespace volley::VOLLEY_TARGET
