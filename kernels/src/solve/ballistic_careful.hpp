// The rows of ballistic that no estimate settled: checked in full, packed together and marched.
#pragma once

#include "solve/ballistic_march.hpp"
#include "solve/ballistic_outputs.hpp"
#include "solve/flight_fields.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// A row that waits for the march.
template <class T>
struct Waiting {
  Path<T> path;
  Lanes<T> end;  // of the window
  Lanes<T> arc;
  Lanes<T> row;
};

/// Answers the `open` lanes that need no flight, and queues the rest.
template <class T>
VOLLEY_INLINE void sort_out(Rows<T> rows, std::size_t row, Mask<T> open,
                            const FlightModel<T>& model, Answers<T>& answers,
                            Queue<T, Waiting<T>>& queue) {
  // Far wider than the promised range, and narrow enough that no term of the march overflows.
  constexpr T smallest_size = by_precision<T>(0x1p-40, 0x1p-300);
  constexpr T largest_size = by_precision<T>(0x1p40, 0x1p300);

  const Shooter<T> shooter = load_shooter(rows, row);
  const Target<T> target = load_target(rows, row);
  const Lookup<T> lookup = load_lookup(rows, row);
  const Path<T> path = path_of<Air::any>(rows, row, Uses::of(rows), model);
  const Mask<T> beam = shooter.speed == infinity<T>;

  const Lanes<T> target_speed = sum_of_magnitudes(target.velocity);
  const Lanes<T> target_pull = sum_of_magnitudes(load<"target_acceleration">(rows, row));
  const Lanes<T> shooter_speed = sum_of_magnitudes(shooter.velocity);
  const Lanes<T> shot_speed = select(beam, 0, shooter.speed) + shooter_speed * abs(shooter.inherit);
  const Lanes<T> shot_pull =
      sum_of_magnitudes(load<"gravity">(rows, row)) + load<"thrust">(rows, row);
  const Lanes<T> extent = sum_of_magnitudes(target.position - shooter.position) + shooter.barrel;
  const Lanes<T> parting = target_speed + shooter_speed + target_pull * shooter.delay;
  const Lanes<T> size = extent + parting * shooter.delay;
  const Lanes<T> pace = target_speed + target_pull + shot_speed + shot_pull;

  const Mask<T> valid_gun = is_valid(shooter) & has_valid_signs(rows, row) &
                            (shot_speed + shot_pull + model.kick + path.rate <= largest_size);
  // Tested on the factors, since a product can underflow to 0.
  const Mask<T> no_size =
      extent + min(target_speed + shooter_speed + target_pull, shooter.delay) == 0;
  const Mask<T> valid = valid_gun & !lookup.out_of_range & (size + pace <= largest_size) &
                        (no_size | (size >= smallest_size)) &
                        (beam | (pace == 0) | (pace >= smallest_size));

  const Lanes<T> scale = safe_scale(max(largest_magnitude(path.start.offset), shooter.barrel));
  const Mask<T> overlap = power(path.start * scale, path.start * scale) <= 0;
  Lanes<T> time = select(overlap, overlapping<T>, select(beam, 0, undecided<T>));
  time = select(valid, time, bad_row<T>);
  time = select(lookup.none & valid_gun, without_target<T>, time);
  const Vec3<T> aim =
      select(valid & !lookup.none, unit_or(path.start.offset, x_axis<T>()), x_axis<T>());
  const Answer<T> settled = answers.load(row);
  answers.store(row, {select(open, time, settled.time), select(open, aim, settled.aim)});

  // The window ends when anything has travelled well past the promised range, and before the
  // slowest promised speed makes time^2 overflow. Drag slows the shot's travel.
  const Lanes<T> horizon = max(size * 0x1p12, by_precision<T>(0x1p42, 0x1p280));
  const Lanes<T> steady = horizon / (target_speed + target_pull * shooter.delay);
  const Lanes<T> falling = max(sqrt(horizon / shot_pull), horizon / shot_pull * path.rate);
  const Lanes<T> push = shot_speed + shot_pull * model.kick;
  const Lanes<T> coasting = select(push < horizon * path.rate, infinity<T>, horizon / push);
  const Lanes<T> end = min(min(min(steady, sqrt(horizon / target_pull)), min(falling, coasting)),
                           min(shooter.max_time, largest<T>));
  queue.push(open & valid & !(lookup.none | overlap | beam),
             {path, end, load<"arc">(rows, row), row_numbers<T>(row)});
}

/// Decides the rows that are still undecided.
template <class T>
VOLLEY_NOINLINE void solve_carefully(Rows<T> rows, Answers<T>& answers) {
  const FlightModels<Air::any, T, schema::ballistic> models(rows);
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
    answers.scatter(waiting.row, {select(arrival.time > 0, arrival.time, bad_row<T>), aim});
  }
}

}  // namespace volley::VOLLEY_TARGET::lob
