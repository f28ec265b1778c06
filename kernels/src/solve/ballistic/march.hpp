// The way that is right for any lob: advance from time 0 by steps that cannot pass a zero.
//
// Each step expands the power of the sphere about the present time, from the geometry there, so
// rounding never builds up. Without drag the expansion is an exact quartic, and drag adds a bounded
// remainder. Terms that help are dropped, and those that harm are folded into the second order.
#pragma once

#include "solve/ballistic/path.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// A function that is at least value + slope x + curve x^2 - sum of harm[i] x^(3 + i) for x >= 0.
template <class T>
struct LowerBound {
  Lanes<T> value, slope, curve;
  Lanes<T> harm[4];
};

/// floor(log2 x), or far below any exponent if x is not positive.
template <class T>
VOLLEY_INLINE Lanes<T> rough_log2(Lanes<T> x) {
  return select(x > 0, exponent_of(x), -16 * exponent_bias<T>);
}

template <class T>
VOLLEY_INLINE Lanes<T> rough_exp2(Lanes<T> x) {
  return power_of_two(nearest_whole(clamp(x, 1 - exponent_bias<T>, exponent_bias<T>)));
}

/// How far value + slope x + curve x^2 surely stays above zero; infinity if it always does. It
/// stops at a lowest point below `slack` too, so that rounding does not step over a touch.
template <class T>
VOLLEY_INLINE Lanes<T> safe_run(Lanes<T> value, Lanes<T> slope, Lanes<T> curve, Lanes<T> slack) {
  // The value can be as small as eps^2, and its product with a faint curve must not underflow.
  const Lanes<T> scale = normalising_scale(value);
  value *= scale;
  slope *= scale;
  curve *= scale;
  slack *= scale;
  // Raised by its rounding error, which near a double root would move the root by sqrt(eps).
  const Lanes<T> discriminant = square(slope) * (1 + 8 * epsilon<T>)-4 * value * curve;
  const Lanes<T> sum = sqrt(discriminant) + abs(slope);
  const Mask<T> falling = slope < 0;
  const Mask<T> crosses = falling & (discriminant >= 0);
  const Mask<T> stops = select(falling, discriminant + 4 * slack * curve >= 0, curve < 0) | crosses;
  const Lanes<T> run = select(crosses, 2 * value, select(falling, -slope, sum)) /
                       select(crosses, sum, 2 * abs(curve));
  return select(stops, run, infinity<T>);
}

template <class T>
VOLLEY_INLINE Lanes<T> safe_run(const LowerBound<T>& bound, Lanes<T> slack, Lanes<T> longest) {
  // Look no further than where some harmful term outgrows all the helpful ones. Any distance would
  // be safe; this one is within a small factor of the best.
  const Lanes<T> helpful[] = {rough_log2(bound.value), rough_log2(bound.slope),
                              rough_log2(bound.curve)};
  Lanes<T> outgrown = infinity<T>;
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const Lanes<T> harm = rough_log2(bound.harm[i]);
    const Lanes<T> meets = max(max((helpful[0] - harm) * (1.0 / (i + 3)),  //
                                   (helpful[1] - harm) * (1.0 / (i + 2))),
                               (helpful[2] - harm) * (1.0 / (i + 1)));
    outgrown = min(outgrown, select(bound.harm[i] > 0, meets, infinity<T>));
  }
  const Lanes<T> harmless = min(safe_run(bound.value, bound.slope, bound.curve, slack), longest);
  const Lanes<T> look = min(harmless, rough_exp2(outgrown));
  const Lanes<T> harm =
      look *
      (bound.harm[0] + look * (bound.harm[1] + look * (bound.harm[2] + look * bound.harm[3])));
  const Lanes<T> run = min(safe_run(bound.value, bound.slope, bound.curve - harm, slack), look);
  return select(outgrown < infinity<T>, run, harmless);
}

/// The sphere x units of time from now is now + speed x + half_turn x^2 + jerk y, for some y
/// between x^3 (1 - rate unit x / 4) and x^3. The units bring all four to about 1 or less.
template <class T>
struct Expansion {
  Sphere<T> now, speed, half_turn, jerk;
  Lanes<T> unit;     // of time
  Lanes<T> size;     // of the terms of `now`, which is at most sqrt(3) S
  Lanes<T> scale;    // of lengths
  Lanes<T> trusted;  // how many units ahead the expansion holds
};

template <class T>
VOLLEY_INLINE Expansion<T> expansion_at(const Path<T>& path, Lanes<T> time) {
  Travel<T> way = travel(path.rate, time);
  // `fall` may overflow, which does no harm where nothing depends on it.
  const Bulk<T> bulk = bulk_of(path);
  way.fall = select(bulk.bend > 0, way.fall, 0);
  const Sphere<T> speed = change_at(path, way, time);
  const Sphere<T> fading = (path.bend + path.drift * -path.rate) * (way.fade * 0.5);
  const Sphere<T> half_turn{fading.offset + path.swerve, fading.radius};

  // The unit is the time in which the first of the terms reaches the size. The jerk is
  // -fading rate / 3, which could underflow before it is scaled.
  const Lanes<T> size = bulk.after(way) + sum_of_magnitudes(path.swerve) * time * time;
  const Lanes<T> turn_size = sum_of_magnitudes(half_turn);
  const Lanes<T> fading_size = sum_of_magnitudes(fading);
  const Lanes<T> log_size = rough_log2(size);
  const Lanes<T> log_jerk_time =
      (log_size + 1 - rough_log2(fading_size) - rough_log2(path.rate)) * (1.0 / 3);
  const Lanes<T> unit = rough_exp2(min(min(log_size - rough_log2(sum_of_magnitudes(speed)),
                                           (log_size - rough_log2(turn_size)) * 0.5),
                                       log_jerk_time));
  const Lanes<T> scale = safe_scale(size);

  // Squares of a faint term underflow. Within `reach` units it could not have mattered.
  constexpr T reach = by_precision<T>(0x1p20, 0x1p160);
  const Mask<T> faint = (turn_size > 0) & (turn_size * unit * unit * scale < 1 / (reach * reach));
  // Beyond 1 / rate the terms of a fading motion cancel, so they must not outgrow the size.
  const Lanes<T> uncancelled = max(1 / path.rate, rough_exp2(log_jerk_time - 1)) / unit;
  const Lanes<T> trusted = select(min(fading_size, path.rate) > 0, min(uncancelled, reach),
                                  select(faint, reach, infinity<T>));
  return {sphere_at(path, way, time) * scale,
          speed * unit * scale,
          half_turn * unit * unit * scale,
          fading * unit * (path.rate * (-1.0 / 3)) * unit * unit * scale,
          unit,
          size * scale,
          scale,
          trusted};
}

/// A lower bound on `side` (1 or -1) times the power of the sphere. That product is `value` now.
template <class T>
VOLLEY_INLINE LowerBound<T> bound_of(const Expansion<T>& e, Lanes<T> rate, Lanes<T> side,
                                     Lanes<T> value) {
  const Lanes<T> twice = 2 * side;
  const Lanes<T> now_jerk = twice * power(e.now, e.jerk);
  const Lanes<T> third = twice * power(e.speed, e.half_turn) + now_jerk;
  const Lanes<T> fourth = side * power(e.half_turn, e.half_turn) +
                          min(twice * power(e.speed, e.jerk), 0) -
                          max(now_jerk, 0) * rate * e.unit * 0.25;
  return {value,
          twice * power(e.now, e.speed),
          side * power(e.speed, e.speed) + twice * power(e.now, e.half_turn),
          {max(-third, 0), max(-fourth, 0), max(-twice * power(e.half_turn, e.jerk), 0),
           max(-side * power(e.jerk, e.jerk), 0)}};
}

template <class T>
struct Arrival {
  Lanes<T> time;  // infinity for a miss, NaN if the march gave up
  Vec3<T> aim;    // along the shot, or zero if any direction will do
};

/// The first zero of the gap up to `end`, or for the `high` arc the next at which it opens.
template <class T>
VOLLEY_NOINLINE Arrival<T> march(const Path<T>& path, Lanes<T> end, Mask<T> high) {
  constexpr int most_steps = 8 * std::numeric_limits<T>::digits;
  // As shares of the size: a gap that counts as zero, a dip that is worth a look, and the room
  // that lets a step outlast a gap lost in rounding.
  constexpr T arrived = 3 * epsilon<T>;
  constexpr T grazing = 2 * epsilon<T>;
  constexpr T least_room = epsilon<T> / 8;

  Arrival<T> arrival{infinity<T>, Vec3<T>::zero()};
  Mask<T> marching = Mask<T>::of(true);
  Mask<T> inside = !marching;  // past the low arc, in search of the high
  Lanes<T> time = 0;
  Lanes<T> steepest = 0;  // slope of the gap since the low arc
  Lanes<T> shallow = 0;   // a gap that counted as zero there
  for (int step = 0; step < most_steps; ++step) {
    const Expansion<T> e = expansion_at(path, time);
    const Lanes<T> distance = length(e.now.offset);
    const Lanes<T> gap = distance - e.now.radius;
    const Lanes<T> spread = distance + e.now.radius;
    const Lanes<T> zero = arrived * e.size;
    const Lanes<T> opening = power(e.now, e.speed);

    const Mask<T> lost = marching & !is_finite(e.size);
    arrival.time = select(lost, not_a_number<T>, arrival.time);
    marching &= !lost;

    const Mask<T> closes = marching & !inside & (gap <= zero) & (time > 0);
    const Mask<T> opens = marching & inside & (gap >= -zero) & (opening >= 0);
    // If the gap was never clearly negative, the arcs are one touch and share its time.
    const Lanes<T> slope = 2 * abs(opening) / (spread * e.scale) / e.unit;
    steepest = select(closes, max(slope, 0), max(slope, steepest));
    shallow = select(closes, zero / e.scale, shallow);
    const Mask<T> touch = steepest * (time - arrival.time) <= 4 * shallow;
    const Mask<T> found = closes | (opens & !touch);
    arrival = {select(found, time, arrival.time), select(found, e.now.offset, arrival.aim)};
    inside |= closes;
    marching &= !(opens | (closes & !high));
    if (!any(marching)) break;

    const Lanes<T> side = select(inside, -1, 1);
    const Lanes<T> room = max(side * gap, least_room * e.size);
    const LowerBound<T> bound = bound_of(e, path.rate, side, room * max(spread, room));

    const Lanes<T> run = safe_run(bound, select(inside, 0, grazing * e.size * spread), e.trusted);
    const Lanes<T> next =
        max(max(time * (1 + epsilon<T>), smallest_normal<T>), time + run * e.unit);
    const Mask<T> misses = marching & (next > end);
    arrival.time = select(misses, infinity<T>, arrival.time);
    marching &= !misses;
    time = select(marching, next, time);
    if (!any(marching)) break;
  }
  arrival.time = select(marching, not_a_number<T>, arrival.time);
  return arrival;
}

}  // namespace volley::VOLLEY_TARGET::lob
