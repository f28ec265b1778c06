// Turns a contact into the outputs of bat_ball.
#pragma once

#include "solve/bat_ball/frame.hpp"

namespace volley::VOLLEY_TARGET {

/// Stores all but `point`, `bat_velocity` and `closing_speed`. The normal is in the caller's axes.
template <class T>
VOLLEY_INLINE void store_contact(BatRows<T> rows, std::size_t row, const BatContact<T>& contact,
                                 Lanes<T> scale) {
  const Mask<T> touch = is_contact(contact.status);
  const Mask<T> overlap = contact.status.is(Status::overlap);
  VOLLEY_ASSERT_WHERE(touch, (contact.when >= 0) & (contact.when <= 1));
  VOLLEY_ASSERT_WHERE(touch, (contact.along >= 0) & (contact.along <= 1));
  VOLLEY_ASSERT_WHERE(touch, abs(length_squared(contact.normal) - 1) <= 32 * epsilon<T>);
  store_status(rows, row, contact.status);
  store<"time">(rows, row, select(touch, contact.when * load<"duration">(rows, row), infinity<T>));
  store<"normal">(rows, row, select(touch, contact.normal, Vec3<T>::zero()));
  if (is_wanted<"along", "depth">(rows)) {
    store<"along">(rows, row, select(touch, contact.along, 0));
    store<"depth">(rows, row, select(overlap, -contact.gap / safe_scale(scale), 0));
  }
}

template <class T>
VOLLEY_INLINE bool wants_motion(BatRows<T> rows) {
  return is_wanted<"point", "bat_velocity", "closing_speed">(rows);
}

/// The radius of the bat itself at `along`.
template <class T>
VOLLEY_INLINE Lanes<T> bat_radius_at(BatRows<T> rows, std::size_t row, Lanes<T> along) {
  const Lanes<T> knob_radius = load<"knob_radius">(rows, row);
  return knob_radius + along * (load<"bat_radius">(rows, row) - knob_radius);
}

/// Stores the other three. `point` is where the contact is and `point_motion` its velocity times
/// the duration, both relative to a point that goes straight from `knob_from` to `knob_to`.
template <class T>
VOLLEY_INLINE void store_motion(BatRows<T> rows, std::size_t row, const BatContact<T>& contact,
                                const Vec3<T>& point, const Vec3<T>& point_motion) {
  const Mask<T> touch = is_contact(contact.status);
  const Vec3<T> knob_from = load<"knob_from">(rows, row);
  const Vec3<T> knob_to = load<"knob_to">(rows, row);
  const Vec3<T> knob_motion = knob_to - knob_from;
  const Vec3<T> ball_motion =
      (load<"ball_to">(rows, row) - knob_to) - (load<"ball_from">(rows, row) - knob_from);
  const Lanes<T> per_time = 1 / load<"duration">(rows, row);
  store<"point">(rows, row,
                 select(touch, knob_from + (knob_motion * contact.when + point), Vec3<T>::zero()));
  store<"bat_velocity">(rows, row,
                        select(touch, (knob_motion + point_motion) * per_time, Vec3<T>::zero()));
  store<"closing_speed">(
      rows, row, select(touch, dot(point_motion - ball_motion, contact.normal) * per_time, 0));
}

}  // namespace volley::VOLLEY_TARGET
