// reach for a ball that rolls, or flies without air. Both move by velocity coast + pull fall: a
// rolling ball has no drag, is pulled against its velocity, and stops.
#pragma once

#include "block/unfinished.hpp"
#include "math/coasting.hpp"
#include "solve/reach/player.hpp"

namespace volley::VOLLEY_TARGET::fielding {

template <class T>
struct Course {
  Vec3<T> velocity, pull;
  Lanes<T> rate;
  Lanes<T> stop;  // the time; infinity in flight
};

template <class T>
VOLLEY_INLINE Course<T> course_of(Rows<T> rows, std::size_t row, const FlightModel<T>& model) {
  const Vec3<T> velocity = load<"velocity">(rows, row);
  const Vec3<T> gravity = load<"gravity">(rows, row);
  const Course<T> flying{velocity * model.velocity_gain + gravity * model.gravity_lead,
                         gravity * model.gravity_gain, model.rate.high, infinity<T>};
  const Lanes<T> rolling = load<"rolling">(rows, row);
  const Mask<T> rolls = rolling > 0;
  if (!any(rolls)) return flying;
  const Vec3<T> heading = unit_or(velocity, Vec3<T>::zero());
  return {select(rolls, velocity, flying.velocity), select(rolls, heading * -rolling, flying.pull),
          select(rolls, 0, flying.rate),
          select(rolls, dot(velocity, heading) / rolling, infinity<T>)};
}

/// Without a pull, a slow ball may take so long that `fall` alone overflows.
template <class T>
VOLLEY_INLINE Curves<T> curves_on_course(Lanes<T> rate, Lanes<T> stop, Lanes<T> time) {
  const Curves<T> curves = curves_of(rate, min(time, stop));
  return {curves.fade, curves.coast, min(curves.fall, largest<T>)};
}

template <class T>
struct Chase {
  Player<T> player;
  Upright<T> offset, velocity, pull;
  Lanes<T> rate, stop;
  Lanes<T> end;  // of the window
  Lanes<T> time;
};

/// The acceleration keeps its direction and fades, so with drag only what closes a gap will last.
template <class T>
struct FadingAcceleration {
  Upright<T> now;
  Lanes<T> most;  // that lasts

  VOLLEY_INLINE Lanes<T> level(const Vec3<T>& bearing) const {
    return min(dot(now.level, bearing), most);
  }
  VOLLEY_INLINE Lanes<T> upright(Lanes<T> sign) const { return min(sign * now.height, most); }
};

template <class T>
struct Play {
  Statuses<T> status;
  Lanes<T> time;
};

/// Returns the lanes that go on.
template <class T>
VOLLEY_INLINE Mask<T> advance(const Slot<T>& slot, Table<T, Chase<T>>& chases,
                              Table<T, Play<T>>& plays) {
  constexpr int most_steps = 4 * std::numeric_limits<T>::digits;  // 4 is usual
  const Chase<T> chase = chases.load(slot.at);
  const Lanes<T> time = chase.time;
  const Curves<T> curves = curves_on_course(chase.rate, chase.stop, time);
  const auto mix = [&](Lanes<T> of_velocity, Lanes<T> of_pull) VOLLEY_INLINE_LAMBDA {
    return Upright<T>{chase.velocity.level * of_velocity + chase.pull.level * of_pull,
                      chase.velocity.height * of_velocity + chase.pull.height * of_pull};
  };
  const Mask<T> moves = time < chase.stop;
  const Lanes<T> fade = select(moves, curves.fade, 0);
  const Upright<T> travel = mix(curves.coast, curves.fall);
  const Lanes<T> level_size = sum_of_magnitudes(chase.offset.level) +
                              sum_of_magnitudes(chase.velocity.level) * curves.coast +
                              sum_of_magnitudes(chase.pull.level) * curves.fall;
  const Lanes<T> height_size = abs(chase.offset.height) +
                               abs(chase.velocity.height) * curves.coast +
                               abs(chase.pull.height) * curves.fall;
  // A height near the denormals would take a time that is among them.
  const Lanes<T> finest_height = (level_size + chase.player.reach) * (epsilon<T> * epsilon<T>);
  const Sighting<T> ball{{chase.offset.level + travel.level, chase.offset.height + travel.height},
                         mix(fade, select(moves, curves.coast, 0)),
                         epsilon<T> * level_size,
                         4 * epsilon<T> * height_size + finest_height};
  const Gaps<T> gaps = gaps_at(
      chase.player, time, ball,
      FadingAcceleration<T>{mix(-chase.rate * fade, fade), select(chase.rate > 0, 0, largest<T>)});

  const Lanes<T> safe = next_look(chase.player, time, gaps);
  const Lanes<T> next = select(moves, min(safe, chase.stop), safe);
  chases.store(slot.at, &Chase<T>::time, min(next, chase.end));
  const Mask<T> in_range = level_size + height_size + chase.player.range_at(time) <= horizon<T>;
  const Mask<T> hit = gaps.in_play() & in_range;
  // The end of the window gets a look of its own if rounding may have put a step past it.
  const Mask<T> ends = (time >= chase.end) | (next * (1 - 64 * epsilon<T>) > chase.end) | !in_range;
  const Mask<T> done = slot.open & (hit | ends | Mask<T>::of(slot.round + 1 == most_steps));
  // In a scene far below the range, `fall` may be among the denormals.
  const Mask<T> too_brief = hit & (time > 0) & (time < by_precision<T>(0x1p-55, 0x1p-400)) &
                            (level_size + height_size + chase.player.reach < flight_sizes<T>.low);
  slot.retire(
      done, plays,
      {Statuses<T>::hit_or_miss(hit).with(too_brief | !(hit | ends), Status::invalid), time});
  return slot.open & !done;
}

template <class T>
VOLLEY_INLINE void store_outputs(Rows<T> rows, std::size_t row, const FlightModel<T>& model,
                                 const Play<T>& play) {
  const Course<T> course = course_of(rows, row, model);
  const Curves<T> curves = curves_on_course(course.rate, course.stop, play.time);
  // An engine stores a velocity of its own, which is not the slope of the path.
  const Vec3<T> gain = select(load<"rolling">(rows, row) > 0, course.pull,
                              load<"gravity">(rows, row) * model.stored_gain);
  const Vec3<T> velocity = load<"velocity">(rows, row) * curves.fade + gain * curves.coast;
  store_play(rows, row, play.status, play.time,
             course.velocity * curves.coast + course.pull * curves.fall,
             select((play.time < course.stop) | (play.time == 0), velocity, Vec3<T>::zero()));
}

template <class T>
VOLLEY_NOINLINE void reach_in_closed_form(const Block& block) {
  const Rows<T> rows{block};
  FlightModels<Drag::any, T, schema::reach> models(rows);
  Table<T, Chase<T>> chases;
  Table<T, Play<T>> plays;
  Unfinished<T> chasing;
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    const FlightModel<T> model = models.at(row);
    const Course<T> course = course_of(rows, row, model);
    const Vec3<T> up = exact_unit(load<"up">(rows, row));
    chases.store(row, {load_player(rows, row), split_cleanly(load_offset(rows, row), up),
                       split_cleanly(course.velocity, up), split_cleanly(course.pull, up),
                       course.rate, course.stop, min(load<"max_time">(rows, row), largest<T>), 0});
    plays.store(row, {Status::invalid, 0});
    chasing.add(row, is_valid(rows, row, up) & (model.rate.high >= 0));
  }
  chasing.template run<4>(chases,
                          [&](const Slot<T>& slot) { return advance(slot, chases, plays); });
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>)
    store_outputs(rows, row, models.at(row), plays.load(row));
}

}  // namespace volley::VOLLEY_TARGET::fielding
