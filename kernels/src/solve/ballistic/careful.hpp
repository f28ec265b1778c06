// The rows of ballistic that no estimate settled: checked in full, packed together and marched.
#pragma once

#include "block/flight_fields.hpp"
#include "solve/ballistic/march.hpp"
#include "solve/ballistic/outputs.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// A row that waits for the march.
template <class T>
struct Waiting {
  Path<T> path;
  Lanes<T> end;      // of the window
  Lanes<T> trusted;  // the time up to which the path is as good as the inputs
  Lanes<T> arc;
  Lanes<T> row;
};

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
  const Lanes<T> target_pull = sum_of_magnitudes(load<"target_acceleration">(rows, row));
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

/// When anything has travelled well past the promised range. The slowest promised speed gets there
/// before time^2 overflows.
template <class T>
VOLLEY_INLINE Lanes<T> last_time(const Sizes<T>& sizes, const FlightModel<T>& model) {
  const Lanes<T> horizon = max(sizes.start * 0x1p12, by_precision<T>(0x1p42, 0x1p280));
  const Lanes<T> rate = model.rate.high;
  const Lanes<T> running = min(horizon / sizes.target_speed, sqrt(horizon / sizes.target_pull));
  // Drag turns the shot's fall into a steady speed, and may stop its coast short of the horizon.
  const Lanes<T> falling = max(horizon / sizes.shot_pull * rate, sqrt(horizon / sizes.shot_pull));
  const Lanes<T> push = sizes.shot_speed + sizes.shot_pull * model.kick;
  const Lanes<T> coasting = select(push < horizon * rate, infinity<T>, horizon / push);
  return min(min(running, falling), min(coasting, largest<T>));
}

/// Answers the `open` lanes that need no flight, and queues the rest.
template <class T>
VOLLEY_INLINE void sort_out(Rows<T> rows, std::size_t row, Mask<T> open,
                            const FlightModel<T>& model, Answers<T>& answers,
                            Queue<T, Waiting<T>>& queue) {
  // Far wider than the promised range, and narrow enough that no term of the march overflows.
  constexpr T smallest_size = by_precision<T>(0x1p-40, 0x1p-300);
  constexpr T largest_size = by_precision<T>(0x1p40, 0x1p300);

  const Shooter<T> shooter = load_shooter(rows, row);
  const Lookup<T> lookup = load_lookup(rows, row);
  const Sizes<T> sizes = sizes_of(rows, row);
  const Mask<T> beam = shooter.speed == infinity<T>;
  const Lanes<T> shot_pace = sizes.shot_speed + sizes.shot_pull;
  const Lanes<T> pace = shot_pace + sizes.target_speed + sizes.target_pull;
  const Mask<T> valid_gun = is_valid(shooter) & has_valid_signs(rows, row) &
                            (shot_pace + model.kick + model.rate.high <= largest_size);
  const Mask<T> valid = valid_gun & !(lookup.none | lookup.out_of_range) &
                        (sizes.start + pace <= largest_size) &
                        (sizes.no_start | (sizes.start >= smallest_size)) &
                        (beam | (pace == 0) | (pace >= smallest_size));

  const Path<T> path = path_of<Air::any>(rows, row, Uses::of(rows), model);
  const Sphere<T> start =
      path.start * safe_scale(max(largest_magnitude(path.start.offset), shooter.barrel));
  const Mask<T> overlap = power(start, start) <= 0;
  const Lanes<T> time =
      select(valid, select(overlap, overlapping<T>, select(beam, 0, undecided<T>)),
             select(lookup.none & valid_gun, without_target<T>, bad_row<T>));
  const Vec3<T> aim = select(valid, unit_or(path.start.offset, x_axis<T>()), x_axis<T>());
  const Answer<T> settled = answers.load(row);
  answers.store(row, {select(open, time, settled.time), select(open, aim, settled.aim)});

  const Mask<T> flies = open & valid & !(overlap | beam);
  if (!any(flies)) return;
  const Mask<T> faint =
      is_faint(sizes.target_speed) | is_faint(sizes.target_pull) | is_faint(sizes.shot_pull);
  queue.push(flies, {path, min(last_time(sizes, model), shooter.max_time),
                     select(faint, by_precision<T>(0x1p40, 0x1p340), infinity<T>),
                     load<"arc">(rows, row), row_numbers<T>(row)});
}

/// Decides the rows that are still undecided.
template <class T>
VOLLEY_NOINLINE void solve_carefully(Rows<T> rows, Answers<T>& answers) {
  FlightModels<Air::any, T, schema::ballistic> models(rows);
  Queue<T, Waiting<T>> queue;
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Mask<T> open = !(answers.load(row).time >= 0);
    if (any(open)) sort_out(rows, row, open, models.at(row), answers, queue);
  }
  queue.seal();
  for (std::size_t at = 0; at < queue.size(); at += lane_count<T>) {
    const Waiting<T> waiting = queue.load(at);
    const Arrival<T> arrival = march(waiting.path, waiting.end, waiting.arc > 0);
    const Vec3<T> aim = unit_or(select(arrival.time < infinity<T>, arrival.aim, Vec3<T>::zero()),
                                unit_or(waiting.path.start.offset, x_axis<T>()));
    const Mask<T> sound = min(waiting.end, arrival.time) <= waiting.trusted;
    answers.scatter(waiting.row, {select(sound, arrival.time, bad_row<T>), aim});
  }
}

}  // namespace volley::VOLLEY_TARGET::lob
