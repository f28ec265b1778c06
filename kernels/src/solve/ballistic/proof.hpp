// What one look at an estimated time proves about an ordinary lob.
#pragma once

#include "solve/ballistic/path.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// Sizes between these need no scaling: no sum of squares overflows or loses digits.
template <class T>
inline constexpr T smallest_ordinary = by_precision<T>(0x1p-30, 0x1p-240);
template <class T>
inline constexpr T largest_ordinary = by_precision<T>(0x1p30, 0x1p240);

/// A valid row with a target clear of the barrel, in which nothing can overflow.
template <Air Kind, class T>
VOLLEY_INLINE Mask<T> is_ordinary(Rows<T> rows, std::size_t row, Uses uses,
                                  const Path<T, Kind>& path, const Bulk<T>& bulk) {
  constexpr T low = smallest_ordinary<T>;
  constexpr T high = largest_ordinary<T>;
  Mask<T> ordinary = has_valid_signs(rows, row) & (bulk.start + bulk.drift + bulk.bend <= high) &
                     (power(path.start, path.start) >= low * low);
  if constexpr (Kind == Air::any) ordinary &= path.rate <= high;
  // These can be huge and yet cancel out of the path.
  if (uses.moving_shooter) {
    const Lanes<T> speed = sum_of_magnitudes(load<"shooter_velocity">(rows, row));
    ordinary &= speed * (1 + abs(load<"inherit">(rows, row))) <= high;
  }
  if (uses.acceleration) {
    const Lanes<T> pull = sum_of_magnitudes(load<"target_acceleration">(rows, row));
    ordinary &= (pull <= high) & !is_faint(pull);
  }
  if (uses.delay) ordinary &= load<"delay">(rows, row) <= high;
  if (!is_zero<"target_index">(rows))
    ordinary &= load<"target_index">(rows, row) == int{target_found};
  return ordinary;
}

/// Descartes' rule of signs on the power of the sphere, as a series in `coast`. After its first
/// three terms, the coefficients change sign at most once, to that of the bend's power.
template <Air Kind, class T>
VOLLEY_INLINE Mask<T> has_at_most_two_zeros(const Path<T, Kind>& path) {
  constexpr T margin = 0x1p-10;  // so that rounding decides no sign
  const Lanes<T> second = power(path.drift, path.drift) + power(path.start, path.bend);
  const Lanes<T> last = power(path.bend, path.bend);
  Mask<T> two =
      (second < -margin * square(path.drift.radius)) & (last > margin * square(path.bend.radius));
  if constexpr (Kind == Air::any) {
    two &= (3 * last >= path.rate * power(path.drift, path.bend)) &
           (sum_of_magnitudes(path.swerve) == 0);
  }
  return two;
}

template <class T>
struct Verdict {
  Mask<T> zero;   // the time is the wanted zero of the gap
  Mask<T> never;  // the gap has no zero
};

/// Along the line of sight at `time`, the gap is height + climb coast + lift fall. That bound is
/// nowhere above the true gap, meets it at `time`, and curves one way only. If it starts above zero
/// and is falling through it, this is the first zero. If it stays above zero, there is none.
///
/// Anything near a touch is left to the march, so that the two arcs of a row always agree on it.
template <Air Kind, class T>
VOLLEY_INLINE Verdict<T> examine(const Path<T, Kind>& path, const Bulk<T>& bulk, Lanes<T> time,
                                 const Travel<T>& way, const Sight<T>& sight, Mask<T> high) {
  constexpr T clearance = 6 * epsilon<T>;  // twice what the march counts as zero
  const Lanes<T> height = gap_along(sight.unit, path.start) - clearance * bulk.start;
  const Lanes<T> climb = gap_along(sight.unit, path.drift) - clearance * bulk.drift;
  const Lanes<T> lift = gap_along(sight.unit, path.bend) - clearance * bulk.bend;
  const Lanes<T> bound = height + climb * way.coast + lift * way.fall;
  const Lanes<T> slope = climb * way.fade + lift * way.coast;

  // `size` is at most S, so the tolerance is a quarter of the contract's, or a sixteenth with drag.
  const Lanes<T> size = sight.distance + sight.radius;
  Lanes<T> tolerance = 8 * epsilon<T> * size;
  Lanes<T> least_curve = lift;  // of the bound, on the side of `time` where it is lowest
  Lanes<T> gap_slope = slope;
  Lanes<T> terms = bulk.after(way);
  const Mask<T> ordinary = (min(sight.distance, time) >= smallest_ordinary<T>)&(
      max(time, sight.distance) <= largest_ordinary<T>);
  Mask<T> zero = ordinary;
  Mask<T> never = ordinary;
  if constexpr (Kind == Air::any) {
    tolerance = select(path.rate > 0, 2 * tolerance, tolerance);
    const Lanes<T> fading_curve = lift - path.rate * climb;
    least_curve = min(lift, fading_curve * way.fade);
    // A swerve away only widens the gap. Any swerve can turn the curve once, and up then down
    // could hide an earlier zero.
    const Lanes<T> swerve = 2 * dot(sight.unit, path.swerve);
    never &= swerve >= 0;
    zero &= min(fading_curve + swerve, -(fading_curve * way.fade + swerve)) <= 0;
    gap_slope += swerve * time;
    terms += sum_of_magnitudes(path.swerve) * time * time;
  }
  // A parabola's lowest point is slope^2 / (2 curve) below; 1.9 leaves room for rounding.
  const Lanes<T> clear = 1.9 * least_curve * bound - square(slope);
  never &= min(min(height, least_curve), clear) > 0;

  Mask<T> wanted = max(64 * tolerance - height, gap_slope) < 0;
  if (any(high)) wanted = select(high, has_at_most_two_zeros(path) & (gap_slope > 0), wanted);
  // The gap curves by at most 10 terms^2 / (size time^2), so this slope takes it 12 eps terms deep.
  zero &= (abs(sight.distance - sight.radius) <= tolerance) &
          (square(gap_slope * time) * size > 256 * epsilon<T> * terms * square(terms));
  return {zero & wanted, never};
}

}  // namespace volley::VOLLEY_TARGET::lob
