// A row of bat_ball relative to its knob, in units that bring its scale into [2, 4).
#pragma once

#include "schema/bat_ball.hpp"
#include "solve/bat/pose.hpp"
#include "solve/view.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
using BatRows = View<T, schema::bat_ball>;

template <class T>
struct Frame {
  Vec3<T> ball_from, ball_to;
  Vec3<T> axis_from, axis_to;
  Shape<T> shape;
  Lanes<T> per_length;  // multiplies the caller's lengths
  Mask<T> valid;
};

template <class T>
VOLLEY_INLINE Frame<T> load_frame(BatRows<T> rows, std::size_t row) {
  // Far wider than the promised range, and narrow enough for squares and for length / duration.
  constexpr T smallest_size = by_precision<T>(0x1p-40, 0x1p-400);
  constexpr T largest_size = by_precision<T>(0x1p60, 0x1p400);

  const Vec3<T> knob_from = load<"knob_from">(rows, row);
  const Vec3<T> knob_to = load<"knob_to">(rows, row);
  const Vec3<T> ball_from = load<"ball_from">(rows, row) - knob_from;
  const Vec3<T> ball_to = load<"ball_to">(rows, row) - knob_to;
  const Vec3<T> axis_from = load<"tip_from">(rows, row) - knob_from;
  const Vec3<T> axis_to = load<"tip_to">(rows, row) - knob_to;
  const Lanes<T> ball_radius = load<"ball_radius">(rows, row);
  const Lanes<T> bat_radius = load<"bat_radius">(rows, row);
  const Lanes<T> knob_radius = load<"knob_radius">(rows, row);
  const Lanes<T> duration = load<"duration">(rows, row);

  const Lanes<T> squares[] = {length_squared(ball_from), length_squared(ball_to),
                              length_squared(axis_from), length_squared(axis_to)};
  const Lanes<T> radius = ball_radius + knob_radius;
  const Lanes<T> scale = sqrt(max(max(squares[0], squares[1]), max(squares[2], squares[3]))) +
                         (ball_radius + max(bat_radius, knob_radius));

  // A NaN or an infinity in any input reaches this sum.
  const Lanes<T> total =
      (squares[0] + squares[1]) + (squares[2] + squares[3]) +
      square(radius + bat_radius + duration + sum_of_magnitudes(knob_to - knob_from));
  Mask<T> valid = (total <= largest_size * largest_size) & (duration >= smallest_size) &
                  (min(min(ball_radius, bat_radius), knob_radius) >= 0);
  if (!all(scale >= smallest_size)) [[unlikely]] {
    const Lanes<T> extent = sum_of_magnitudes(ball_from) + sum_of_magnitudes(ball_to) +
                            sum_of_magnitudes(axis_from) + sum_of_magnitudes(axis_to);
    valid &= (scale >= smallest_size) | (scale + extent == 0);
  }

  const Lanes<T> per_length = safe_scale(scale);
  return {ball_from * per_length,
          ball_to * per_length,
          axis_from * per_length,
          axis_to * per_length,
          {radius * per_length, (bat_radius - knob_radius) * per_length, scale * per_length},
          per_length,
          valid};
}

}  // namespace volley::VOLLEY_TARGET
