// crossing: the first time at which a ball passes a plane in a given sense.
//
// Along the normal, the flight model makes the gap
//
//   height + climb coast(t) + lift fall(t).
//
// Its curvature never changes sign, so it falls through zero at most once and rises through it at
// most once. With the signs turned to suit `sense`, the answer is the one fall.
#include "schema/crossing.hpp"

#include "block/flight_fields.hpp"
#include "block/queue.hpp"
#include "block/unsettled.hpp"
#include "math/unit.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
using Rows = View<T, schema::crossing>;

/// Sizes far beyond the promised range, between which no step overflows or meets the denormals.
template <class T>
struct Limits {
  static constexpr T largest_size = by_precision<T>(0x1p44, 0x1p300);
  static constexpr T smallest_size = by_precision<T>(0x1p-110, 0x1p-960);
  /// The normal is scaled to this, so that its product with a denormal keeps its digits.
  static constexpr T normal_size = by_precision<T>(0x1p30, 0x1p60);
  /// Against a strong drag, a weak gravity takes nearly this long to cross the promised range.
  static constexpr T longest_time = by_precision<T>(0x1p100, 0x1p900);
  /// Before this time drag has done nothing, and only a row of promised sizes is trusted.
  static constexpr T brief_time = by_precision<T>(0x1p-55, 0x1p-400);
  /// Such a row moves less than its tolerance in this time, so no crossing is given an earlier one.
  static constexpr T shortest_time = by_precision<T>(0x1p-85, 0x1p-600);
};

// Between passes, a time can also be one of these.
template <class T>
constexpr T no_crossing = not_a_number<T>;
template <class T>
constexpr T bad_row = -1;

/// In units of 1 / |normal|: leaving the normal unrounded keeps a ball on the plane exactly on it.
template <class T>
struct Gap {
  Lanes<T> height;
  Lanes<T> climb;
  Lanes<T> lift;
  Lanes<T> rate;
};

/// normal . (high + low), to eps of the result unless that is below eps^2 of the terms.
template <class T>
VOLLEY_NOINLINE Lanes<T> careful_dot(const Vec3<T>& normal, const Vec3<T>& high,
                                     const Vec3<T>& low) {
  const Wide<T> x = wide_product(normal.x, high.x);
  const Wide<T> y = wide_product(normal.y, high.y);
  const Wide<T> z = wide_product(normal.z, high.z);
  const Wide<T> xy = wide_sum(x.high, y.high);
  const Wide<T> xyz = wide_sum(xy.high, z.high);
  return xyz.high + ((xy.low + xyz.low) + (x.low + y.low + z.low) + dot(normal, low));
}

/// Distances along the normal from the plane as given, and how fast they change.
template <class T>
struct Projection {
  Lanes<T> distance;
  Lanes<T> velocity;
  Lanes<T> gravity;
};

template <class T>
VOLLEY_NOINLINE Projection<T> careful_projection(Rows<T> rows, std::size_t row,
                                                 const Vec3<T>& normal) {
  const Vec3<T> position = load<"position">(rows, row);
  const Vec3<T> point = load<"plane_point">(rows, row);
  const Wide<T> x = wide_sum(position.x, -point.x);
  const Wide<T> y = wide_sum(position.y, -point.y);
  const Wide<T> z = wide_sum(position.z, -point.z);
  return {careful_dot<T>(normal, {x.high, y.high, z.high}, {x.low, y.low, z.low}),
          careful_dot(normal, load<"velocity">(rows, row), Vec3<T>::zero()),
          careful_dot(normal, load<"gravity">(rows, row), Vec3<T>::zero())};
}

/// `rate` is NaN in a row that is not valid.
template <class T>
VOLLEY_INLINE Gap<T> gap_of(Rows<T> rows, std::size_t row, const FlightModel<T>& model) {
  const Vec3<T> given_normal = load<"plane_normal">(rows, row);
  const Vec3<T> normal =
      given_normal * safe_scale(largest_magnitude(given_normal)) * Limits<T>::normal_size;
  const Vec3<T> offset = load<"position">(rows, row) - load<"plane_point">(rows, row);
  const Vec3<T> velocity = load<"velocity">(rows, row);
  const Vec3<T> gravity = load<"gravity">(rows, row);
  const Lanes<T> radius = load<"radius">(rows, row);
  const Lanes<T> normal_length = length(normal);
  const Lanes<T> shift = radius * normal_length;

  // Which side the ball starts on, and whether it starts on the plane, change the answer by far
  // more than rounding. Where rounding could have decided either, look again.
  const Vec3<T> terms{normal.x * offset.x, normal.y * offset.y, normal.z * offset.z};
  Projection<T> along{terms.x + terms.y + terms.z, dot(normal, velocity), dot(normal, gravity)};
  const Lanes<T> distance = abs(along.distance);
  const Mask<T> doubtful =
      min(distance, abs(distance - shift)) < 4 * epsilon<T> * sum_of_magnitudes(terms);
  if (any(doubtful)) [[unlikely]] {
    const Projection<T> careful = careful_projection(rows, row, normal);
    along = {select(doubtful, careful.distance, along.distance),
             select(doubtful, careful.velocity, along.velocity),
             select(doubtful, careful.gravity, along.gravity)};
  }

  const Lanes<T> size = sum_of_magnitudes(offset) + radius;
  const Lanes<T> speed = sum_of_magnitudes(velocity);
  const Lanes<T> total = size + speed + sum_of_magnitudes(gravity) + model.kick;
  const Lanes<T> least_scale = select(size == 0, speed * Limits<T>::brief_time, size);
  const Mask<T> valid = (total <= Limits<T>::largest_size) & (normal_length > 0) &
                        (min(radius, load<"max_time">(rows, row)) >= 0) &
                        ((least_scale >= Limits<T>::smallest_size) | (size + speed == 0));
  return {along.distance - select(along.distance < 0, -shift, shift),
          model.carry * along.velocity + model.kick * along.gravity, model.pull * along.gravity,
          select(valid, model.rate.high, not_a_number<T>)};
}

/// Turns the signs so that the wanted crossing is a fall.
template <class T>
VOLLEY_INLINE Gap<T> facing(std::uint64_t sense, const Gap<T>& gap) {
  Lanes<T> sign = sense == VOLLEY_SENSE_ALONG ? -1 : 1;
  if (sense == VOLLEY_SENSE_ANY)
    sign = select(select(gap.height == 0, gap.climb, gap.height) < 0, -1, 1);
  return {gap.height * sign, gap.climb * sign, gap.lift * sign, gap.rate};
}

/// When height + climb t + lift t^2 / 2 falls through zero, if that is after time 0.
template <class T>
VOLLEY_INLINE Lanes<T> parabola_fall(Lanes<T> height, Lanes<T> climb, Lanes<T> lift) {
  // Scaled as high as squaring allows, which leaves the most room above the denormals.
  constexpr T top = by_precision<T>(0x1p60, 0x1p500);
  const Lanes<T> size = max(max(abs(height), abs(climb)), max(abs(lift), 1 / top));
  const Lanes<T> scale = normalising_scale(size) * top;
  const Lanes<T> twice_height = height * scale * 2;
  climb *= scale;
  lift *= scale;
  // Of the two forms of that root, take the one that adds like signs.
  const Lanes<T> sum = sqrt(square(climb) - twice_height * lift) + abs(climb);
  const Mask<T> sinking = climb < 0;
  const Lanes<T> numerator = select(sinking, twice_height, sum);
  const Lanes<T> denominator = select(sinking, sum, -lift);
  const Lanes<T> time = numerator / denominator;
  return select((numerator > 0) & (denominator > 0), max(time, Limits<T>::shortest_time),
                no_crossing<T>);
}

/// The answer in a vacuum. With drag, fall >= t^2 / (2 + rate t) turns the gap into a parabola that
/// lies below it if it curves up and above it if it curves down. So if the parabola has no fall the
/// gap has none, and else its fall is on the side from which Newton's method never overshoots.
template <Air Kind, class T>
VOLLEY_INLINE Lanes<T> first_estimate(std::uint64_t sense, const Gap<T>& gap) {
  Lanes<T> time;
  if constexpr (Kind == Air::vacuum) {
    time = parabola_fall(gap.height, gap.climb, gap.lift);
  } else {
    const Lanes<T> needed = gap.rate * gap.height;  // the speed that coasts just that far
    const Mask<T> stops_short = (gap.lift >= 0) & (needed + gap.climb >= 0);
    time = select(stops_short, no_crossing<T>,
                  parabola_fall(gap.height, gap.climb + needed * 0.5, gap.lift));
  }
  if (sense == VOLLEY_SENSE_AGAINST)
    time = select((gap.height == 0) & (select(gap.climb == 0, gap.lift, gap.climb) < 0), 0, time);
  return select(gap.rate >= 0, time, bad_row<T>);
}

/// One step of Newton's method. Returns the lanes that need another.
template <class T>
VOLLEY_INLINE Mask<T> refine(const Gap<T>& gap, const Travel<T>& way, Mask<T> open,
                             Lanes<T>& time) {
  constexpr T tolerance = 8 * epsilon<T>;  // about twice the rounding of the three terms
  const Lanes<T> climbed = gap.climb * way.coast;
  const Lanes<T> lifted = gap.lift * way.fall;
  const Lanes<T> value = gap.height + climbed + lifted;
  const Lanes<T> slope = gap.climb * way.fade + gap.lift * way.coast;
  const Lanes<T> terms = abs(gap.height) + abs(climbed) + abs(lifted);
  time = select(open & !(terms <= largest<T>), infinity<T>, time);
  open &= abs(value) > tolerance * terms;
  if (!any(open)) return open;

  // Where the slope barely changes over the step, the fall is surely near, and it is safe to
  // correct for the curve. That makes the convergence cubic.
  const Lanes<T> back = value / -abs(slope);  // a slope lost to underflow sends the time far off
  const Lanes<T> change = back * ((gap.lift - gap.rate * gap.climb) * way.fade / slope);
  const Mask<T> close = (max(abs(change), abs(gap.rate * back)) < 0.125) & (8 * back < time);
  const Lanes<T> next = time - back * select(close, 1 + change * 0.5, 1);
  // Having passed the turning point or the launch, it has shown that there is no fall.
  time = select(
      open, select((slope <= 0) & (next > 0), max(next, Limits<T>::shortest_time), no_crossing<T>),
      time);
  return open & (time <= Limits<T>::longest_time);
}

/// What the passes over a block hand on.
template <class T>
struct Passes {
  Table<T, Gap<T>> gaps;
  Scratch<T> times;
  Table<T, Travel<T>> ways;  // at `times`, with drag only
};

template <class T>
VOLLEY_NOINLINE void follow_drag(std::size_t count, Passes<T>& passes) {
  // The slowest rows, which barely coast to the plane, gain a factor of e in each round.
  constexpr int most_rounds = 2 * std::numeric_limits<T>::digits;
  Unsettled<T> unsettled;
  for (std::size_t row = 0; row < count; row += lane_count<T>)
    unsettled.add(row, Mask<T>::of(true));

  Table<T, ExpParts<T>> fades;
  const auto rate = [&](std::size_t row) { return passes.gaps.load(row).rate; };
  for (int round = 0; round <= most_rounds && !unsettled.empty(); ++round) {
    unsettled.each(
        [&](std::size_t row) { fades.store(row, fade_parts(rate(row), passes.times.load(row))); });
    unsettled.each([&](std::size_t row) {
      passes.ways.store(row, travel_from(fades.load(row), rate(row), passes.times.load(row)));
    });
    unsettled.round([&](std::size_t row, Mask<T> open) {
      Lanes<T> time = passes.times.load(row);
      open &= (rate(row) > 0) & (time > Limits<T>::brief_time) & (time <= Limits<T>::longest_time);
      open = refine(passes.gaps.load(row), passes.ways.load(row), open, time);
      passes.times.store(row, round < most_rounds ? time : select(open, bad_row<T>, time));
      return open;
    });
  }
}

/// Whether the row's distance, speed and gravity are each 0 or about within the promised range.
template <class T>
VOLLEY_NOINLINE Mask<T> has_promised_sizes(Rows<T> rows, std::size_t row) {
  const auto promised = [](Lanes<T> size) {
    constexpr T low = by_precision<T>(0x1p-22, 0x1p-202);
    constexpr T high = by_precision<T>(0x1p32, 0x1p202);
    return (size == 0) | ((size >= low) & (size <= high));
  };
  const Vec3<T> offset = load<"position">(rows, row) - load<"plane_point">(rows, row);
  return promised(sum_of_magnitudes(offset) + load<"radius">(rows, row)) &
         promised(sum_of_magnitudes(load<"velocity">(rows, row))) &
         promised(sum_of_magnitudes(load<"gravity">(rows, row)));
}

template <Air Kind, class T>
void cross_planes(Rows<T> rows) {
  FlightModels<Kind, T, schema::crossing> models(rows);
  const std::uint64_t sense = option<"sense">(rows);
  const std::size_t count = rows.block.rows;
  Passes<T> passes;
  for (std::size_t row = 0; row < count; row += lane_count<T>) {
    passes.gaps.store(row, gap_of(rows, row, models.at(row)));
    prefetch_next_block<0, 2>(rows, row);
  }
  for (std::size_t row = 0; row < count; row += lane_count<T>) {
    const Gap<T> gap = facing(sense, passes.gaps.load(row));
    passes.gaps.store(row, gap);
    passes.times.store(row, first_estimate<Kind>(sense, gap));
    prefetch_next_block<1, 2>(rows, row);
  }
  if constexpr (Kind == Air::any) follow_drag(count, passes);

  for (std::size_t row = 0; row < count; row += lane_count<T>) {
    const FlightModel<T> model = models.at(row);
    const Lanes<T> time = passes.times.load(row);
    const Travel<T> way =
        Kind == Air::vacuum ? travel<Air::vacuum, T>(0, time) : passes.ways.load(row);
    const Lanes<T> drop = model.pull * way.fall + model.kick * way.coast;
    const Motion<T> motion = motion_after(rows, row, model, way, drop);

    Mask<T> invalid = time < 0;
    Mask<T> hit = (time >= 0) & (time <= load<"max_time">(rows, row));
    // A row of promised sizes gets too far only after its window has ended.
    const Vec3<T> sum = motion.position * 0.25 + motion.velocity;
    const Mask<T> too_far = !((time <= Limits<T>::longest_time) & is_finite(sum.x + sum.y + sum.z));
    // With drag such a time is only an estimate, and may be on the wrong side of `max_time`.
    const Mask<T> in_doubt = hit | ((model.rate.high > 0) & (time > Limits<T>::longest_time));
    const Mask<T> extreme = (in_doubt & too_far) | ((time > 0) & (time < Limits<T>::brief_time));
    if (any(extreme)) [[unlikely]] {
      invalid |= extreme & !has_promised_sizes(rows, row);
      hit &= !(too_far | invalid);
    }
    store_status(rows, row, hit, Mask<T>::of(false), invalid);
    store<"time">(rows, row, select(hit, time, infinity<T>));
    store_motion(rows, row, hit, motion);
  }
}

}  // namespace

template <class T>
void solve_crossing(const Block& block) {
  const Rows<T> rows{block};
  if (is_vacuum(rows)) {
    cross_planes<Air::vacuum>(rows);
  } else {
    cross_planes<Air::any>(rows);
  }
}

template Solve solve_crossing<float>;
template Solve solve_crossing<double>;

}  // namespace volley::VOLLEY_TARGET
