// What a player can cover, and how long a ball is sure to stay out of it.
//
// The ball is in play when three gaps are all closed: it is not too high, not too low, and not too
// far. It stays out of play for as long as any one of them stays open. So conservative advancement
// may take the longest of their safe steps.
#pragma once

#include "block/flight_fields.hpp"
#include "block/ranges.hpp"
#include "block/status.hpp"
#include "math/safe_wait.hpp"
#include "math/upright.hpp"
#include "schema/reach.hpp"

namespace volley::VOLLEY_TARGET::fielding {

template <class T>
using Rows = View<T, schema::reach>;

/// A row that has travelled this far has left the promised range far behind, and is a miss.
template <class T>
inline constexpr T horizon = by_precision<T>(0x1p42, 0x1p302);

template <class T>
struct Player {
  Lanes<T> speed, reaction, reach;
  Lanes<T> min_height, max_height;

  VOLLEY_INLINE Lanes<T> range_at(Lanes<T> time) const {
    return reach + speed * max(time - reaction, 0);
  }
};

template <class T>
VOLLEY_INLINE Player<T> load_player(Rows<T> rows, std::size_t row) {
  return {load<"player_speed">(rows, row), load<"reaction">(rows, row),
          load<"player_reach">(rows, row), load<"min_height">(rows, row),
          load<"max_height">(rows, row)};
}

/// The ball at time 0, from the player.
template <class T>
VOLLEY_INLINE Vec3<T> load_offset(Rows<T> rows, std::size_t row) {
  return load<"position">(rows, row) - load<"player_position">(rows, row);
}

/// Whether all but the drag and the air is valid. `up` is the row's, made unit.
template <class T>
VOLLEY_INLINE Mask<T> is_valid(Rows<T> rows, std::size_t row, const Vec3<T>& up) {
  const Player<T> player = load_player(rows, row);
  const Lanes<T> rolling = load<"rolling">(rows, row);
  const Lanes<T> extent = sum_of_magnitudes(load_offset(rows, row)) + player.reach;
  const Lanes<T> pace = sum_of_magnitudes(load<"velocity">(rows, row)) +
                        sum_of_magnitudes(load<"gravity">(rows, row)) + rolling + player.speed;
  const Lanes<T> least = min(min(player.speed, player.reach), min(player.reaction, rolling));
  // A ball's speed may be damped to anything. But these would take longer than T can count.
  const Mask<T> is_brisk =
      flight_sizes<T>.holds_or_is_zero(player.speed) & flight_sizes<T>.holds_or_is_zero(rolling) &
      flight_sizes<T>.holds_or_is_zero(sum_of_magnitudes(load<"gravity">(rows, row)));
  return is_brisk & (least >= 0) & is_finite(player.reaction) & (load<"max_time">(rows, row) >= 0) &
         (extent + pace <= flight_sizes<T>.high) & is_finite(up) &
         (abs(player.min_height) + abs(player.max_height) >= 0);
}

/// The ball at one time, from the player.
template <class T>
struct Sighting {
  Upright<T> offset;
  Upright<T> velocity;
  Lanes<T> level_slack, height_slack;  // gaps this small count as closed
};

/// A parabola that stays below a gap.
template <class T>
struct Gap {
  Lanes<T> size, slope, curve;
  Lanes<T> slack;  // a gap this small counts as closed

  VOLLEY_INLINE Mask<T> is_open() const { return size > slack; }
};

/// Of the two limits of height, only the nearer can be open.
template <class T>
struct Gaps {
  Gap<T> height, level;

  VOLLEY_INLINE Mask<T> in_play() const { return !(height.is_open() | level.is_open()); }
};

/// `least_acceleration` bounds the ball's from now on: `level(bearing)` along a level unit vector,
/// and `upright(sign)` along `sign` times up.
template <class T, class LeastAcceleration>
VOLLEY_INLINE Gaps<T> gaps_at(const Player<T>& player, Lanes<T> time, const Sighting<T>& ball,
                              LeastAcceleration least_acceleration) {
  const Lanes<T> above = ball.offset.height - player.max_height;
  const Lanes<T> below = player.min_height - ball.offset.height;
  const Lanes<T> away = select(above > below, 1, -1);

  // The distance is never less than its part along the present bearing: a separating plane.
  const Lanes<T> distance = safe_length(ball.offset.level);
  const Vec3<T> bearing = ball.offset.level * (1 / distance);
  const Mask<T> runs = time >= player.reaction;
  const Lanes<T> slope = dot(ball.velocity.level, bearing) - select(runs, player.speed, 0);
  // A player who gains on the ball only by rounding would catch it at an absurd time.
  const Mask<T> keeps_pace = runs & (abs(slope) <= 16 * epsilon<T> * player.speed);
  return {{max(above, below), away * ball.velocity.height, least_acceleration.upright(away),
           ball.height_slack},
          {distance - player.range_at(time), select(keeps_pace, 0, slope),
           least_acceleration.level(bearing), ball.level_slack + smallest_normal<T> / 2}};
}

/// For a ball that is not in play, a later time before which it will not be.
template <class T>
VOLLEY_INLINE Lanes<T> next_look(const Player<T>& player, Lanes<T> time, const Gaps<T>& gaps) {
  const auto& [height, level] = gaps;
  const Lanes<T> height_wait =
      select((player.min_height > player.max_height) | !(height.size < horizon<T>), infinity<T>,
             safe_wait(height.size, height.slope, height.curve));
  const Lanes<T> level_wait =
      min(safe_wait(level.size, level.slope, level.curve),
          select(time >= player.reaction, infinity<T>, player.reaction - time));
  const Lanes<T> wait =
      max(select(height.is_open(), height_wait, 0), select(level.is_open(), level_wait, 0));
  return time + max(wait, epsilon<T> * time);
}

/// `travel` is the ball's since time 0. It and `velocity` count only in a hit.
template <class T>
VOLLEY_INLINE void store_play(Rows<T> rows, std::size_t row, Statuses<T> status, Lanes<T> time,
                              const Vec3<T>& travel, const Vec3<T>& velocity) {
  const Mask<T> plays = status.is(Status::hit);
  store_status(rows, row, status.with(plays & (time == 0), Status::overlap));
  store<"time">(rows, row, select(plays, time, infinity<T>));
  store_motion(rows, row, plays, {load<"position">(rows, row) + travel, velocity});
  if (!is_wanted<"direction">(rows)) return;
  const Vec3<T> up = exact_unit(load<"up">(rows, row));
  const Vec3<T> offset = load_offset(rows, row) + travel;
  const Vec3<T> way = split_cleanly(offset * safe_scale(largest_magnitude(offset)), up).level;
  // Twice, as a steep way's rounding is not level.
  const Vec3<T> direction = unit_or(split(way, up).level, Vec3<T>::zero());
  store<"direction">(rows, row, select(plays, direction, Vec3<T>::zero()));
}

}  // namespace volley::VOLLEY_TARGET::fielding
