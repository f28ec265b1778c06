// ballistic over a block. Short passes estimate each row's time and try to prove it. The few rows
// left over are checked in full, packed together and marched. A last pass writes the outputs.
#include "solve/flight_fields.hpp"
#include "solve/lob_march.hpp"
#include "solve/lob_quick.hpp"
#include "solve/queue.hpp"
#include "solve/solves.hpp"
#include "solve/unsettled.hpp"

namespace volley::VOLLEY_TARGET {
namespace lob {
namespace {

template <Air Kind, class T>
using Models = FlightModels<Kind, T, schema::ballistic>;

// In `Answers::time`, besides a flight time, 0 for a beam and infinity for a miss.
template <class T>
constexpr T undecided = not_a_number<T>;
template <class T>
constexpr T overlapping = -1;
template <class T>
constexpr T without_target = -2;
template <class T>
constexpr T bad_row = -3;

template <class T>
struct Answers {
  Scratch<T> time;
  Scratch<T> x, y, z;  // of ordinary length: along the shot if it flies, else along D

  VOLLEY_INLINE Vec3<T> aim(std::size_t row) const {
    return {x.load(row), y.load(row), z.load(row)};
  }
  VOLLEY_INLINE void store(std::size_t row, Lanes<T> new_time, const Vec3<T>& new_aim) {
    time.store(row, new_time);
    x.store(row, new_aim.x);
    y.store(row, new_aim.y);
    z.store(row, new_aim.z);
  }
};

template <class T>
VOLLEY_INLINE Mask<T> is_high(Rows<T> rows, std::size_t row) {
  return is_zero<"arc">(rows) ? Mask<T>::of(false) : load<"arc">(rows, row) > 0;
}

/// Whether the fields that the path cannot vouch for are in range.
template <class T>
VOLLEY_INLINE Mask<T> has_valid_signs(Rows<T> rows, std::size_t row) {
  Mask<T> valid = (load<"speed">(rows, row) >= 0) & (load<"max_time">(rows, row) >= 0);
  if (!is_zero<"delay", "barrel", "thrust">(rows)) {
    valid &= (load<"delay">(rows, row) >= 0) & (load<"barrel">(rows, row) >= 0) &
             (load<"thrust">(rows, row) >= 0);
  }
  if (!is_zero<"arc">(rows)) valid &= load<"arc">(rows, row) <= int{VOLLEY_ARC_HIGH};
  return valid;
}

/// A valid row with a target clear of the barrel, in which nothing can overflow.
template <Air Kind, class T>
VOLLEY_INLINE Mask<T> is_ordinary(Rows<T> rows, std::size_t row, Uses uses,
                                  const Path<T, Kind>& path) {
  constexpr T low = smallest_ordinary<T>;
  constexpr T high = largest_ordinary<T>;
  const Lanes<T> total = length_squared(path.start.offset) + length_squared(path.drift.offset) +
                         length_squared(path.bend.offset) + square(path.drift.radius) +
                         square(path.bend.radius);
  Mask<T> ordinary = has_valid_signs(rows, row) & (total <= high * high) &
                     (power(path.start, path.start) >= low * low);
  if constexpr (Kind == Air::any) ordinary &= path.rate <= high;
  // These can be huge and yet cancel out of the path.
  if (uses.moving_shooter) {
    const Lanes<T> speed = sum_of_magnitudes(load<"shooter_velocity">(rows, row));
    ordinary &= speed * (1 + abs(load<"inherit">(rows, row))) <= high;
  }
  if (uses.acceleration)
    ordinary &= sum_of_magnitudes(load<"target_acceleration">(rows, row)) <= high;
  if (uses.delay) ordinary &= load<"delay">(rows, row) <= high;
  if (!is_zero<"target_index">(rows))
    ordinary &= load<"target_index">(rows, row) == int{target_found};
  return ordinary;
}

/// Decides the ordinary rows. Returns whether that was all of them.
template <Air Kind, class T>
VOLLEY_NOINLINE bool solve_quickly(Rows<T> rows, Answers<T>& answers) {
  // Enough steps for 99% of everyday lobs, on the quartic and then, with drag, on the gap.
  constexpr int quartic_steps = sizeof(T) == sizeof(float) ? 2 : 3;
  constexpr int gap_steps = sizeof(T) == sizeof(float) ? 1 : 2;
  constexpr int further_steps = 3;

  const std::size_t count = rows.block.rows;
  const Uses uses = Uses::of(rows);
  const Models<Kind, T> models(rows);
  Table<T, Path<T, Kind>> paths;
  Table<T, Quartic<T>> quartics;
  Scratch<T> estimates;  // NaN in a row that is not ordinary

  for (std::size_t row = 0; row < count; row += lane_count<T>) {
    const Path<T, Kind> path = path_of<Kind>(rows, row, uses, models.at(row));
    paths.store(row, path);
    Quartic<T> quartic = quartic_of(path);
    quartic.c0 = select(is_ordinary(rows, row, uses, path), quartic.c0, undecided<T>);
    quartics.store(row, quartic);
  }
  for (std::size_t row = 0; row < count; row += lane_count<T>)
    estimates.store(row, first_estimate(quartics.load(row), is_high(rows, row)));
  for (int step = 0; step < quartic_steps; ++step) {
    for (std::size_t row = 0; row < count; row += lane_count<T>)
      estimates.store(row, improve(quartics.load(row), estimates.load(row), is_high(rows, row)));
  }
  if constexpr (Kind == Air::any) {
    for (std::size_t row = 0; row < count; row += lane_count<T>)
      estimates.store(row, time_of(estimates.load(row), paths.load(row).rate));
    for (int step = 0; step < gap_steps; ++step) {
      for (std::size_t row = 0; row < count; row += lane_count<T>) {
        const Path<T> path = paths.load(row);
        const Lanes<T> time = estimates.load(row);
        estimates.store(row, select(path.rate > 0, improve(path, time, is_high(rows, row)), time));
      }
    }
  }

  // Stores what the estimate proves, and returns the lanes that are worth another step.
  Mask<T> hopeless = Mask<T>::of(false);
  const auto decide = [&](std::size_t row) {
    const Path<T, Kind> path = paths.load(row);
    const Lanes<T> time = estimates.load(row);
    const Verdict<T> verdict = examine(path, time, is_high(rows, row));
    const Mask<T> decided = verdict.zero | verdict.never;
    const Mask<T> hit = verdict.zero & (time <= load<"max_time">(rows, row));
    answers.store(row, select(hit, time, select(decided, infinity<T>, undecided<T>)),
                  select(hit, verdict.aim, path.start.offset));
    hopeless |= !(decided | (time <= largest_ordinary<T>));
    return (time <= largest_ordinary<T>)&!decided;
  };
  Unsettled<T> unsettled;
  for (std::size_t row = 0; row < count; row += lane_count<T>) unsettled.add(row, decide(row));
  for (int step = 0; step < further_steps && !unsettled.empty(); ++step) {
    unsettled.round([&](std::size_t row, Mask<T> open) {
      const Lanes<T> time = estimates.load(row);
      estimates.store(row, select(open, improve(paths.load(row), time, is_high(rows, row)), time));
      return decide(row);
    });
  }
  return unsettled.empty() && !any(hopeless);
}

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
  constexpr T horizon = by_precision<T>(0x1p60, 0x1p480);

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
                            (shot_speed + shot_pull * (1 + model.kick) + path.rate <= largest_size);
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
  answers.store(row, select(open, time, answers.time.load(row)),
                select(open, aim, answers.aim(row)));

  // The window ends before anything travels past the horizon. Drag slows the shot's travel.
  const Lanes<T> steady = horizon / (target_speed + target_pull * shooter.delay);
  const Lanes<T> falling = max(sqrt(horizon / shot_pull), horizon / shot_pull * path.rate);
  const Lanes<T> coasting =
      select(shot_speed < horizon * path.rate, infinity<T>, horizon / shot_speed);
  const Lanes<T> end = min(min(min(steady, sqrt(horizon / target_pull)), min(falling, coasting)),
                           min(shooter.max_time, largest<T>));
  queue.push(open & valid & !(lookup.none | overlap | beam),
             {path, end, load<"arc">(rows, row), row_numbers<T>(row)});
}

/// Decides the rows that are still undecided.
template <class T>
VOLLEY_NOINLINE void solve_carefully(Rows<T> rows, Answers<T>& answers) {
  const Models<Air::any, T> models(rows);
  Queue<T, Waiting<T>> queue;
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Mask<T> open = !(answers.time.load(row) >= 0);
    if (any(open)) sort_out(rows, row, open, models.at(row), answers, queue);
  }
  queue.seal();
  for (std::size_t at = 0; at < queue.size(); at += lane_count<T>) {
    const Waiting<T> waiting = queue.load(at);
    const Arrival<T> arrival = march(waiting.path, waiting.end, waiting.arc > 0);
    const Vec3<T> aim = unit_or(select(arrival.time < infinity<T>, arrival.aim, Vec3<T>::zero()),
                                unit_or(waiting.path.start.offset, x_axis<T>()));
    answers.time.scatter(waiting.row, select(arrival.time > 0, arrival.time, bad_row<T>));
    answers.x.scatter(waiting.row, aim.x);
    answers.y.scatter(waiting.row, aim.y);
    answers.z.scatter(waiting.row, aim.z);
  }
}

/// Halfway between two unit vectors, or `toward` if they are opposite.
template <class T>
VOLLEY_INLINE Vec3<T> bisector(const Vec3<T>& toward, const Vec3<T>& up, Mask<T> wanted) {
  Vec3<T> sum = toward + up;
  Lanes<T> sum_squared = length_squared(sum);
  const Mask<T> steep = wanted & (sum_squared < 0.25);
  if (any(steep)) [[unlikely]] {
    // The sum should be square to the difference. What it has along that is rounding.
    const Vec3<T> across = toward - up;
    sum = select(steep, sum - across * (dot(sum, across) / length_squared(across)), sum);
    sum_squared = length_squared(sum);
    wanted &= sum_squared > 16 * epsilon<T> * epsilon<T>;
  }
  return select(wanted, sum * (1 / sqrt(sum_squared)), toward);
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
      (target.velocity + load<"target_acceleration">(rows, row) * (elapsed * 0.5)) * elapsed;
  const Vec3<T> impact = select(pair, target.position + moved, Vec3<T>::zero());
  const Vec3<T> to_launch = shooter.velocity * shooter.delay;
  const Vec3<T> range = (target.position - shooter.position) + (moved - to_launch);
  const Lanes<T> scale = safe_scale(largest_magnitude(range));
  const Vec3<T> aim_point =
      shooter.position + (to_launch + direction * (length(range * scale) / scale));
  store<"impact">(rows, row, impact);
  store<"aim_point">(rows, row, select(flies, aim_point, impact));
}

template <class T>
VOLLEY_NOINLINE void store_answers(Rows<T> rows, const Answers<T>& answers) {
  const auto up_at = [rows](std::size_t row) {
    return -unit_or(load<"gravity">(rows, row), Vec3<T>::zero());
  };
  Vec3<T> up = up_at(0);
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    if (!is_constant<"gravity">(rows)) up = up_at(row);
    const Lanes<T> time = answers.time.load(row);
    const Mask<T> miss = time == infinity<T>;
    const Mask<T> hit = (time >= 0) & !miss;
    const Mask<T> overlap = time == overlapping<T>;
    const Mask<T> invalid = time == bad_row<T>;
    const Vec3<T> aim = answers.aim(row);
    const Vec3<T> direction = bisector(aim * select(invalid, 0, 1 / length(aim)), up, miss);
    store_status(rows, row, hit, overlap, invalid);
    store<"time">(rows, row, select(time >= overlapping<T>, max(time, 0), infinity<T>));
    store<"direction">(rows, row, direction);
    if (is_wanted<"velocity">(rows)) store_launch_velocity(rows, row, !invalid, direction);
    if (is_wanted<"impact", "aim_point">(rows))
      store_points(rows, row, time >= overlapping<T>, time, direction);
  }
}

}  // namespace
}  // namespace lob

template <class T>
void solve_ballistic(const Block& block) {
  const lob::Rows<T> rows{block};
  lob::Answers<T> answers;
  const bool done = is_vacuum(rows) ? lob::solve_quickly<Air::vacuum>(rows, answers)
                                    : lob::solve_quickly<Air::any>(rows, answers);
  if (!done) lob::solve_carefully(rows, answers);
  lob::store_answers(rows, answers);
}

template Solve solve_ballistic<float>;
template Solve solve_ballistic<double>;

}  // namespace volley::VOLLEY_TARGET
