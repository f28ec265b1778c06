// The outputs of ballistic, from each row's time and aim.
#pragma once

#include "block/status.hpp"
#include "block/table.hpp"
#include "solve/ballistic/path.hpp"

namespace volley::VOLLEY_TARGET::lob {

template <class T>
struct Answer {
  Statuses<T> status;
  Lanes<T> time;  // as it is stored
  Vec3<T> aim;    // of ordinary length: along the shot if it flies, else along D
};

template <class T, std::size_t Capacity = whole_block<T>>
using Answers = Table<T, Answer<T>, Capacity>;

/// In the `wanted` lanes, a vector halfway between `toward` and the unit vector `up`, unless those
/// are opposite. Elsewhere `toward`.
template <class T>
VOLLEY_INLINE Vec3<T> bisector(const Vec3<T>& toward, const Vec3<T>& up, Mask<T> wanted) {
  const Lanes<T> size_squared = length_squared(toward);
  const Lanes<T> height = dot(toward, up);
  const Mask<T> steep = wanted & (height * abs(height) < -0.75 * size_squared);
  const Lanes<T> size = sqrt(select(wanted, size_squared, 0));
  const Vec3<T> sum = toward + up * size;
  if (!any(steep)) [[likely]]
    return sum;

  // The sum should be square to the difference. What it has along that is rounding.
  const Vec3<T> across = toward - up * size;
  const Vec3<T> mended = (sum - across * (dot(sum, across) / length_squared(across))) * (1 / size);
  const Mask<T> defined = length_squared(mended) > 16 * epsilon<T> * epsilon<T>;
  return select(steep, select(defined, mended, toward), sum);
}

template <class T>
VOLLEY_INLINE Mask<T> has_target(Rows<T> rows, std::size_t row) {
  return is_zero<"target_index">(rows) ? Mask<T>::of(true) : !load_lookup(rows, row).none;
}

/// Turns the aim of each miss to the longest throw.
template <class T>
VOLLEY_NOINLINE void aim_misses_furthest(Rows<T> rows, Answers<T>& answers) {
  Vec3<T> up = Vec3<T>::zero();
  const bool one_gravity = is_constant<"gravity">(rows);
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    if (row == 0 || !one_gravity) {
      const Vec3<T> gravity = load<"gravity">(rows, row);
      up = unit_or(select(is_finite(gravity), -gravity, Vec3<T>::zero()), Vec3<T>::zero());
    }
    const Answer<T> answer = answers.load(row);
    const Mask<T> short_of_target = answer.status.is(Status::miss) & has_target(rows, row);
    answers.store(row, &Answer<T>::aim, bisector(answer.aim, up, short_of_target));
  }
}

template <class T>
VOLLEY_INLINE void store_launch_velocity(Rows<T> rows, std::size_t row, Mask<T> valid,
                                         const Vec3<T>& direction) {
  const Lanes<T> speed = load<"speed">(rows, row);
  const Vec3<T> inherited = load<"shooter_velocity">(rows, row) * load<"inherit">(rows, row);
  store<"velocity">(
      rows, row,
      select(valid & (speed < infinity<T>), direction * speed + inherited, Vec3<T>::zero()));
}

template <class T>
VOLLEY_INLINE void store_points(Rows<T> rows, std::size_t row, Mask<T> pair, Lanes<T> time,
                                const Vec3<T>& direction) {
  const Shooter<T> shooter = load_shooter(rows, row);
  const Target<T> target = load_target(rows, row);
  const Mask<T> flies = (time > 0) & (time < infinity<T>);
  const Lanes<T> elapsed = shooter.delay + select(flies, time, 0);
  const Vec3<T> moved =
      (target.velocity + load_target_acceleration(rows, row) * (elapsed * 0.5)) * elapsed;
  const Vec3<T> impact = select(pair, target.position + moved, Vec3<T>::zero());
  const Vec3<T> to_launch = shooter.velocity * shooter.delay;
  const Vec3<T> range = (target.position - shooter.position) + (moved - to_launch);
  const Lanes<T> scale = safe_scale(largest_magnitude(range));
  const Vec3<T> aim_point =
      shooter.position + (to_launch + direction * (length(range * scale) / scale));
  store<"impact">(rows, row, impact);
  store<"aim_point">(rows, row, select(flies, aim_point, impact));
}

template <class T, std::size_t Capacity>
VOLLEY_NOINLINE void store_answers(Rows<T> rows, const Answers<T, Capacity>& answers) {
  const bool wants_velocity = is_wanted<"velocity">(rows);
  const bool wants_points = is_wanted<"impact", "aim_point">(rows);
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const auto [status, time, aim] = answers.load(row);
    const Mask<T> invalid = status.is(Status::invalid);
    const Vec3<T> direction = aim * (select(invalid, 0, 1) / length(aim));
    store_status(rows, row, status);
    store<"time">(rows, row, time);
    store<"direction">(rows, row, direction);
    if (wants_velocity) store_launch_velocity(rows, row, !invalid, direction);
    if (wants_points) store_points(rows, row, has_target(rows, row) & !invalid, time, direction);
  }
}

}  // namespace volley::VOLLEY_TARGET::lob
