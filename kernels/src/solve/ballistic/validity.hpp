// Which rows of ballistic are valid, and which are answered at launch, without a flight.
#pragma once

#include "solve/ballistic/outputs.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// The terms of S, each from 1 to sqrt(3) times too large.
template <class T>
struct Sizes {
  Lanes<T> start;  // S at launch
  Lanes<T> target_speed, target_pull;
  Lanes<T> shot_speed, shot_pull;  // a beam's speed counts as 0
  Mask<T> no_start;                // `start` is truly 0, and has not just underflowed
};

template <class T>
VOLLEY_INLINE Sizes<T> sizes_of(Rows<T> rows, std::size_t row) {
  const Shooter<T> shooter = load_shooter(rows, row);
  const Target<T> target = load_target(rows, row);
  const Lanes<T> target_pull = sum_of_magnitudes(load_target_acceleration(rows, row));
  const Lanes<T> target_speed = sum_of_magnitudes(target.velocity) + target_pull * shooter.delay;
  const Lanes<T> shooter_speed = sum_of_magnitudes(shooter.velocity);
  const Lanes<T> extent = sum_of_magnitudes(target.position - shooter.position) + shooter.barrel;
  return {
      extent + (target_speed + shooter_speed) * shooter.delay,
      target_speed,
      target_pull,
      select(shooter.speed == infinity<T>, 0, shooter.speed) + shooter_speed * abs(shooter.inherit),
      sum_of_magnitudes(load<"gravity">(rows, row)) + load<"thrust">(rows, row),
      extent + min(target_speed + shooter_speed + target_pull, shooter.delay) == 0};
}

template <class T>
struct AtLaunch {
  Answer<T> answer;  // a miss where the shot `flies`
  Mask<T> flies;
};

/// `offset` is D. `model_size` is the sum of the flight model's own numbers, or NaN.
template <class T>
VOLLEY_INLINE AtLaunch<T> answer_at_launch(Rows<T> rows, std::size_t row, const Sizes<T>& sizes,
                                           const Vec3<T>& offset, Lanes<T> model_size) {
  constexpr Range<T> range = flight_sizes<T>;
  const Shooter<T> shooter = load_shooter(rows, row);
  const Lookup<T> lookup = load_lookup(rows, row);
  const Mask<T> beam = shooter.speed == infinity<T>;
  const Lanes<T> shot_pace = sizes.shot_speed + sizes.shot_pull;
  const Lanes<T> pace = shot_pace + sizes.target_speed + sizes.target_pull;
  const Mask<T> valid_gun =
      is_valid(shooter) & has_valid_signs(rows, row) & (shot_pace + model_size <= range.high);
  const Mask<T> valid =
      valid_gun & !(lookup.none | lookup.out_of_range) & (sizes.start + pace <= range.high) &
      (sizes.no_start | (sizes.start >= range.low)) & (beam | (pace == 0) | (pace >= range.low));

  const Sphere<T> start = Sphere<T>{offset, shooter.barrel} *
                          safe_scale(max(largest_magnitude(offset), shooter.barrel));
  const Mask<T> overlap = power(start, start) <= 0;
  const Mask<T> at_once = valid & (overlap | beam);
  const Statuses<T> status = Statuses<T>::hit_or_miss(at_once)
                                 .with(at_once & overlap, Status::overlap)
                                 .with(!(valid | (lookup.none & valid_gun)), Status::invalid);
  return {{status, select(at_once, 0, infinity<T>),
           select(valid, unit_or(offset, x_axis<T>()), x_axis<T>())},
          valid & !at_once};
}

}  // namespace volley::VOLLEY_TARGET::lob
