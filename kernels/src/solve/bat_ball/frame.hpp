// A row of bat_ball relative to its knob, in units that bring its scale into [2, 4).
#pragma once

#include "block/ranges.hpp"
#include "block/view.hpp"
#include "schema/bat_ball.hpp"
#include "solve/bat_ball/swing.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
using BatRows = View<T, schema::bat_ball>;

template <class T>
struct Frame {
  Vec3<T> ball_from, ball_to;
  Vec3<T> axis_from, axis_to;
  Shape<T> shape;
};

/// In the caller's units, and without `shape`.
template <class T>
VOLLEY_INLINE Frame<T> load_offsets(BatRows<T> rows, std::size_t row) {
  const Vec3<T> knob_from = load<"knob_from">(rows, row);
  const Vec3<T> knob_to = load<"knob_to">(rows, row);
  return {load<"ball_from">(rows, row) - knob_from,
          load<"ball_to">(rows, row) - knob_to,
          load<"tip_from">(rows, row) - knob_from,
          load<"tip_to">(rows, row) - knob_to,
          {}};
}

/// All of a row's validity but that its scale is not tiny. `squares` is a sum of squared offsets
/// that any NaN or infinity among the positions reaches.
template <class T>
VOLLEY_INLINE Mask<T> is_in_range(BatRows<T> rows, std::size_t row, Lanes<T> squares,
                                  T size_limit) {
  const Lanes<T> ball_radius = load<"ball_radius">(rows, row);
  const Lanes<T> bat_radius = load<"bat_radius">(rows, row);
  const Lanes<T> knob_radius = load<"knob_radius">(rows, row);
  const Lanes<T> duration = load<"duration">(rows, row);
  const Vec3<T> knob_motion = load<"knob_to">(rows, row) - load<"knob_from">(rows, row);
  const Lanes<T> total = squares + (length_squared(knob_motion) +
                                    square((ball_radius + knob_radius) + (bat_radius + duration)));
  return (total <= size_limit * size_limit) & (duration >= straight_sizes<T>.low) &
         (min(min(ball_radius, bat_radius), knob_radius) >= 0);
}

template <class T>
VOLLEY_INLINE Lanes<T> largest_radius(BatRows<T> rows, std::size_t row) {
  return load<"ball_radius">(rows, row) +
         max(load<"bat_radius">(rows, row), load<"knob_radius">(rows, row));
}

template <class T>
struct Scale {
  Lanes<T> size;  // S of the accuracy promise
  Mask<T> valid;
};

template <class T>
VOLLEY_INLINE Scale<T> scale_of(BatRows<T> rows, std::size_t row) {
  const Frame<T> frame = load_offsets(rows, row);
  const Lanes<T> squares[] = {length_squared(frame.ball_from), length_squared(frame.ball_to),
                              length_squared(frame.axis_from), length_squared(frame.axis_to)};
  const Lanes<T> scale = sqrt(max(max(squares[0], squares[1]), max(squares[2], squares[3]))) +
                         largest_radius(rows, row);
  Mask<T> valid = is_in_range(rows, row, (squares[0] + squares[1]) + (squares[2] + squares[3]),
                              straight_sizes<T>.high);
  if (any(scale < straight_sizes<T>.low)) [[unlikely]] {
    const Lanes<T> extent = sum_of_magnitudes(frame.ball_from) + sum_of_magnitudes(frame.ball_to) +
                            sum_of_magnitudes(frame.axis_from) + sum_of_magnitudes(frame.axis_to);
    valid &= (scale >= straight_sizes<T>.low) | (scale + extent == 0);
  }
  return {scale, valid};
}

/// Also starts each row as `invalid`, or else as a miss.
template <class T>
VOLLEY_NOINLINE void find_scales(BatRows<T> rows, Scratch<T>& scales,
                                 Table<T, BatContact<T>>& contacts) {
  for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
    const Scale<T> scale = scale_of(rows, row);
    scales.store(row, scale.size);
    contacts.store(row, {miss_or_invalid(scale.valid), 0, 0, 0, Vec3<T>::zero()});
  }
}

template <class T>
VOLLEY_INLINE Frame<T> load_frame(BatRows<T> rows, std::size_t row, Lanes<T> scale) {
  const Frame<T> frame = load_offsets(rows, row);
  const Lanes<T> knob_radius = load<"knob_radius">(rows, row);
  const Lanes<T> radius = load<"ball_radius">(rows, row) + knob_radius;
  const Lanes<T> taper = load<"bat_radius">(rows, row) - knob_radius;
  const Lanes<T> per_length = safe_scale(scale);
  return {frame.ball_from * per_length,
          frame.ball_to * per_length,
          frame.axis_from * per_length,
          frame.axis_to * per_length,
          {radius * per_length, taper * per_length, scale * per_length}};
}

}  // namespace volley::VOLLEY_TARGET
