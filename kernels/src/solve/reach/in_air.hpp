// reach for a ball in air. Most legs of its flight are plainly out of play. The others are searched
// by conservative advancement, as the closed form is. A flight stops at such a leg until all have,
// so that one search serves a whole vector.
#pragma once

#include "block/flights.hpp"
#include "block/unfinished.hpp"
#include "solve/reach/player.hpp"

namespace volley::VOLLEY_TARGET::fielding {

/// The control points of a leg's acceleration, which lies within their hull.
template <class T>
struct LegAcceleration {
  Vec3<T> points[4];
  Vec3<T> up;

  VOLLEY_INLINE static LegAcceleration of(const Leg<T>& leg, const Vec3<T>& up) {
    const Vec3<T> zero = Vec3<T>::zero();
    if (leg.is_chord) return {{zero, zero, zero, zero}, up};
    const Lanes<T> per_duration = 1 / leg.duration;
    const Vec3<T> excess = (leg.mean_velocity - leg.first.velocity) * (20 * per_duration);
    const Vec3<T> gain = (leg.last.velocity - leg.first.velocity) * per_duration;
    const Vec3<T>& first = leg.first.acceleration;
    const Vec3<T>& last = leg.last.acceleration;
    return {
        {first, excess - gain * 8 + last - first * 2, gain * 12 - excess + first - last * 2, last},
        up};
  }

  VOLLEY_INLINE Lanes<T> level(const Vec3<T>& bearing) const {
    return min(min(dot(points[0], bearing), dot(points[1], bearing)),
               min(dot(points[2], bearing), dot(points[3], bearing)));
  }
  VOLLEY_INLINE Lanes<T> upright(Lanes<T> sign) const { return level(up * sign); }
};

/// Whether a sinking ball will never rise: even at the greatest airspeed that it can still reach,
/// lift and updraught are less than its weight. `step` is 0 for the exact law.
template <class T>
VOLLEY_INLINE Mask<T> cannot_rise(const AirLaw<T>& law, const Vec3<T>& up, Lanes<T> airspeed,
                                  T step) {
  const Lanes<T> pull = length(law.gravity - law.wind * law.drag);
  const Lanes<T> linear = law.damping(0);
  const Lanes<T> terminal = 2 * pull / (linear + sqrt(square(linear) + 4 * law.air_drag * pull));
  const Lanes<T> fastest = 1.1 * max(airspeed, terminal);  // with room for an engine's errors
  const Lanes<T> lift = length(split(law.magnus, up).level) * fastest * law.lift_share(fastest);
  const Lanes<T> updraught = (law.damping(fastest) - law.drag) * max(dot(law.wind, up), 0);
  return (lift + updraught < -dot(law.gravity, up)) & (law.damping(fastest) * step < 1);
}

template <class T>
class AirChase {
 public:
  VOLLEY_INLINE explicit AirChase(Rows<T> rows)
      : rows_(rows), flights_(rows), tolerance_(option<"tolerance">(rows)) {}

  VOLLEY_INLINE void solve() {
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) set_up(row);
    do {
      flights_.fly([this](std::size_t at, const Leg<T>& leg, Mask<T> accurate)
                       VOLLEY_INLINE_LAMBDA { return watch(at, leg, accurate); });
      search_legs();
    } while (resume_flights());
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) store_outputs(row);
  }

 private:
  struct Scene {
    Vec3<T> offset, up;
  };

  struct Search {
    Statuses<T> status;  // a miss until it is known
    Lanes<T> flown;      // 1 or 0
    Lanes<T> waiting;    // 1 while the flight has stopped at a leg that may be in play
    Lanes<T> time;       // before which the ball is not in play
    Lanes<T> cleared;    // 1 while the leg that is being tried has been searched in vain
  };

  /// A ball that does not move.
  struct NoAcceleration {
    VOLLEY_INLINE static Lanes<T> level(const Vec3<T>& /*bearing*/) { return 0; }
    VOLLEY_INLINE static Lanes<T> upright(Lanes<T> /*sign*/) { return 0; }
  };

  VOLLEY_NOINLINE void set_up(std::size_t row) {
    const Body<T>& body = flights_.set_body(rows_, row);
    const Scene scene{load_offset(rows_, row), exact_unit(load<"up">(rows_, row))};
    const Player<T> player = load_player(rows_, row);
    const Vec3<T> velocity = load<"velocity">(rows_, row);
    const Lanes<T> max_time = load<"max_time">(rows_, row);
    const Mask<T> valid = is_valid(rows_, row, scene.up) & (body.law.drag >= 0);
    const Mask<T> at_once =
        gaps_at<T>(player, 0, sighting(scene, Vec3<T>::zero(), velocity, 0), NoAcceleration{})
            .in_play();
    const Mask<T> flies = valid & (max_time > 0) & (player.min_height <= player.max_height) &
                          (load<"rolling">(rows_, row) == 0) & !(at_once | has_no_air(rows_, row));
    scenes_.store(row, scene);
    balls_.store(row, {Vec3<T>::zero(), velocity});
    searches_.store(row, {Statuses<T>::hit_or_miss(at_once).with(!valid, Status::invalid),
                          select(flies, 1, 0), 0, 0, 0});
    flights_.launch(row, flies, velocity, min(max_time, flight_sizes<T>.high), tolerance_);
  }

  VOLLEY_INLINE static Sighting<T> sighting(const Scene& scene, const Vec3<T>& travel,
                                            const Vec3<T>& velocity, Lanes<T> slack) {
    const Lanes<T> rounding =
        epsilon<T> * (sum_of_magnitudes(scene.offset) + sum_of_magnitudes(travel));
    return {split(scene.offset + travel, scene.up), split_cleanly(velocity, scene.up), rounding,
            4 * rounding + slack};
  }

  VOLLEY_INLINE LegVerdict<T> watch(std::size_t at, const Leg<T>& leg, Mask<T> accurate) {
    const Scene scene = scenes_.load(at);
    const Player<T> player = load_player(rows_, at);
    const Upright<T> start = split(scene.offset + leg.travel, scene.up);
    const auto rise = leg.along([&](const Vec3<T>& v) { return dot(v, scene.up); });
    Lanes<T> lowest = 0;
    Lanes<T> highest = 0;
    const ControlPoints<T, 5> points = rise.control_points();
#pragma GCC unroll 5
    for (int i = 1; i <= 5; ++i) {
      lowest = min(lowest, points.at[i]);
      highest = max(highest, points.at[i]);
    }
    if (leg.is_chord) {
      lowest -= leg.stray();
      highest += leg.stray();
    }
    const Mask<T> too_low = start.height + highest < player.min_height;
    const Search search = searches_.load(at);
    Mask<T> close =
        accurate & (search.cleared == 0) & !(too_low | (start.height + lowest > player.max_height));
    // A leg that lands is mostly the last, and the search tests those of a whole vector at once.
    const Mask<T> lands = start.height + rise.shift < player.min_height;
    const Mask<T> defers = lands & !leg.is_run();
    if (any(close & !defers)) close &= defers | !is_too_far(player, start.level, scene.up, leg);
    const Mask<T> halve = close & leg.is_run();
    close &= !halve;
    searches_.store(at, &Search::waiting, select(close, 1, search.waiting));
    searches_.store(at, &Search::time, select(close, leg.time, search.time));
    searches_.store(at, &Search::cleared, select(accurate, 0, search.cleared));
    const Mask<T> ends_low = accurate & lands & !(close | halve);
    return {any(ends_low) ? close | stays_low(at, ends_low) : close, halve};
  }

  /// Of the balls whose leg ends too low, those that will never come up again.
  VOLLEY_NOINLINE Mask<T> stays_low(std::size_t at, Mask<T> ends_low) const {
    const Vec3<T> up = scenes_.load(at).up;
    const Vec3<T> velocity = flights_.leg(at).last.velocity;
    const AirLaw<T> law = flights_.body(at).law;
    return ends_low & (dot(velocity, up) <= 0) &
           cannot_rise(law, up, length(velocity - law.wind), option<"step">(rows_));
  }

  /// Whether a plane separates a whole leg from the player's range, which is convex in time.
  VOLLEY_INLINE static Mask<T> is_too_far(const Player<T>& player, const Vec3<T>& start,
                                          const Vec3<T>& up, const Leg<T>& leg) {
    const Vec3<T> middle =
        split(start + split_cleanly(leg.mean_velocity, up).level * (0.5 * leg.duration), up).level;
    const Vec3<T> bearing = middle * (1 / length(middle));
    const ControlPoints<T, 5> points =
        leg.along([&](const Vec3<T>& v) { return dot(v, bearing); }).control_points();
    const Lanes<T> range = player.range_at(leg.time);
    const Lanes<T> gain = (player.range_at(leg.time + leg.duration) - range) * 0.2;
    Lanes<T> least = 0;
#pragma GCC unroll 5
    for (int i = 1; i <= 5; ++i) least = min(least, points.at[i] - gain * i);
    if (leg.is_chord) least -= leg.stray();
    return dot(start, bearing) + least > range;
  }

  VOLLEY_NOINLINE void search_legs() {
    constexpr int most_steps = 4 * std::numeric_limits<T>::digits;  // 3 is usual
    Unfinished<T> searching;
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>)
      searching.add(row, searches_.load(row).waiting > 0);
    WideSliceTable<T, Gaps<T>> gaps;
    searching.run_in_place(
        [&]() VOLLEY_INLINE_LAMBDA {
          searching.each_open([&](std::size_t at, Mask<T> open)
                                  VOLLEY_INLINE_LAMBDA { locate(at, open); });
          searching.each([&](std::size_t at) VOLLEY_INLINE_LAMBDA { gaps.store(at, measure(at)); });
        },
        [&](const Slot<T>& slot) VOLLEY_INLINE_LAMBDA {
          return advance(slot.at, slot.open, gaps.load(slot.at)) &
                 Mask<T>::of(slot.round + 1 < most_steps);
        });
  }

  // The three passes of a step of conservative advancement.

  VOLLEY_INLINE void locate(std::size_t at, Mask<T> open) {
    const Leg<T> leg = flights_.leg(at);
    const Lanes<T> share = min((searches_.load(at).time - leg.time) / leg.duration, 1);
    balls_.store_where(open, at, leg.at(share));
  }

  VOLLEY_INLINE Gaps<T> measure(std::size_t at) const {
    const Leg<T> leg = flights_.leg(at);
    const Scene scene = scenes_.load(at);
    const Lanes<T> time = searches_.load(at).time;
    const auto [travel, velocity] = balls_.load(at);
    // The clock cannot tell times apart that are closer than its own rounding.
    const Lanes<T> blur = 2 * epsilon<T> * time * largest_magnitude(velocity);
    return gaps_at(load_player(rows_, at), time,
                   sighting(scene, travel, leg.is_chord ? leg.mean_velocity : velocity, blur),
                   LegAcceleration<T>::of(leg, scene.up));
  }

  /// Returns the lanes that are still within their legs.
  VOLLEY_INLINE Mask<T> advance(std::size_t at, Mask<T> open, const Gaps<T>& gaps) {
    const Flight<T>& flight = flights_.flight(at);
    const Search search = searches_.load(at);
    const Lanes<T> next = next_look(load_player(rows_, at), search.time, gaps);
    const Mask<T> in_range = sum_of_magnitudes(balls_.load(at).travel) <= horizon<T>;
    const Mask<T> arrives = open & gaps.in_play() & in_range;
    const Mask<T> goes_on = open & in_range & (next <= flight.time + flight.duration) & !arrives;
    searches_.store(at, {search.status.with(arrives, Status::hit), search.flown,
                         select(arrives, 0, search.waiting), select(goes_on, next, search.time),
                         select(open & !(arrives | goes_on), 1, search.cleared)});
    return goes_on;
  }

  /// A leg that was searched in vain is passed, and one whose search did not end is halved. Returns
  /// whether any row flies on.
  VOLLEY_NOINLINE bool resume_flights() {
    bool any_flies = false;
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) {
      const Search search = searches_.load(row);
      Mask<T> waiting = search.waiting > 0;
      if (!any(waiting)) continue;
      searches_.store(row, &Search::waiting, 0);
      const Mask<T> unsure = waiting & (search.cleared == 0);
      const Leg<T> leg = flights_.leg(row);
      const Scene scene = scenes_.load(row);
      const Lanes<T> height = dot(scene.offset + leg.travel, scene.up) +
                              dot(leg.mean_velocity, scene.up) * leg.duration;
      waiting &= !stays_low(row, waiting & !unsure & (height < load<"min_height">(rows_, row)));
      if (leg.is_chord) {
        searches_.store(row, &Search::status, search.status.with(unsure, Status::invalid));
        waiting &= !unsure;
      }
      flights_.resume(row, waiting, unsure);
      any_flies = any_flies || any(waiting);
    }
    return any_flies;
  }

  VOLLEY_INLINE void store_outputs(std::size_t row) const {
    const Search search = searches_.load(row);
    const auto [travel, velocity] = balls_.load(row);
    const Mask<T> lost = (search.flown > 0) & flights_.outcome(row).is(Status::invalid);
    store_play(rows_, row, search.status.with(lost, Status::invalid),
               min(search.time, load<"max_time">(rows_, row)), travel, velocity);
  }

  Rows<T> rows_;
  WideFlights<T, Seen::throughout> flights_;
  WideSliceTable<T, Scene> scenes_;
  WideSliceTable<T, typename Leg<T>::Point> balls_;  // at the time of the search
  WideSliceTable<T, Search> searches_;
  T tolerance_;
};

template <class T>
VOLLEY_NOINLINE void chase_in_air(const Block& block) {
  AirChase<T>(Rows<T>{block}).solve();
}

}  // namespace volley::VOLLEY_TARGET::fielding
