// What the plane between the target and the sphere, at an estimated time, proves about an ordinary
// lob.
#pragma once

#include "solve/ballistic/path.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// A valid row with a target clear of the barrel, in which nothing can overflow.
template <Drag Kind, class T>
VOLLEY_INLINE Mask<T> is_ordinary(Rows<T> rows, std::size_t row, Uses uses,
                                  const Path<T, Kind>& path, const Magnitudes<T>& magnitudes) {
  constexpr T low = ordinary_sizes<T>.low;
  constexpr T high = ordinary_sizes<T>.high;
  Mask<T> ordinary = has_valid_signs(rows, row) &
                     (magnitudes.constant + magnitudes.per_coast + magnitudes.per_fall <= high) &
                     (power(path.constant, path.constant) >= low * low);
  if constexpr (Kind == Drag::any) ordinary &= path.rate <= high;
  // These can be huge and yet cancel out of the path.
  if (uses.moving_shooter) {
    const Lanes<T> speed = sum_of_magnitudes(load<"shooter_velocity">(rows, row));
    ordinary &= speed * (1 + abs(load<"inherit">(rows, row))) <= high;
  }
  if (uses.acceleration) {
    const Lanes<T> pull = sum_of_magnitudes(load_target_acceleration(rows, row));
    ordinary &= (pull <= high) & !is_faint(pull);
  }
  if (uses.delay) ordinary &= load<"delay">(rows, row) <= high;
  if (!is_zero<"target_index">(rows))
    ordinary &= load<"target_index">(rows, row) == int{target_found};
  return ordinary;
}

/// Descartes' rule of signs on the power of the sphere, as a series in `coast`. After its first
/// three terms, the coefficients change sign at most once, to that of `per_fall`'s power.
template <Drag Kind, class T>
VOLLEY_INLINE Mask<T> has_at_most_two_zeros(const Path<T, Kind>& path) {
  constexpr T margin = 0x1p-10;  // so that rounding decides no sign
  const Lanes<T> second =
      power(path.per_coast, path.per_coast) + power(path.constant, path.per_fall);
  const Lanes<T> last = power(path.per_fall, path.per_fall);
  Mask<T> two = (second < -margin * square(path.per_coast.radius)) &
                (last > margin * square(path.per_fall.radius));
  if constexpr (Kind == Drag::any) {
    two &= (3 * last >= path.rate * power(path.per_coast, path.per_fall)) &
           (sum_of_magnitudes(path.per_time_squared) == 0);
  }
  return two;
}

template <class T>
struct Verdict {
  Mask<T> zero;   // the time is the wanted zero of the gap
  Mask<T> never;  // the gap has no zero
};

/// Along the normal at `time`, the gap is height + climb coast + lift fall. That bound is
/// nowhere above the true gap, meets it at `time`, and curves one way only. If it starts above zero
/// and is falling through it, this is the first zero. If it stays above zero, there is none.
///
/// Anything near a touch is left to conservative advancement, so that the two arcs of a row always
/// agree on it.
template <Drag Kind, class T>
VOLLEY_INLINE Verdict<T> verdict_at(const Path<T, Kind>& path, const Magnitudes<T>& magnitudes,
                                    Lanes<T> time, const Curves<T>& curves,
                                    const Separation<T>& separation, Mask<T> high) {
  constexpr T clearance = 6 * epsilon<T>;  // twice what advancement counts as zero
  const Lanes<T> height =
      gap_along(separation.normal, path.constant) - clearance * magnitudes.constant;
  const Lanes<T> climb =
      gap_along(separation.normal, path.per_coast) - clearance * magnitudes.per_coast;
  const Lanes<T> lift =
      gap_along(separation.normal, path.per_fall) - clearance * magnitudes.per_fall;
  const Lanes<T> bound = height + climb * curves.coast + lift * curves.fall;
  const Lanes<T> slope = climb * curves.fade + lift * curves.coast;

  // `size` is at most S, so the tolerance is a quarter of the contract's, or a sixteenth with drag.
  const Lanes<T> size = separation.distance + separation.radius;
  Lanes<T> tolerance = 8 * epsilon<T> * size;
  Lanes<T> least_curve = lift;  // of the bound, on the side of `time` where it is lowest
  Lanes<T> gap_slope = slope;
  Lanes<T> terms = magnitudes.after(curves);
  const Mask<T> ordinary = (min(separation.distance, time) >= ordinary_sizes<T>.low) &
                           (max(time, separation.distance) <= ordinary_sizes<T>.high);
  Mask<T> zero = ordinary;
  Mask<T> never = ordinary;
  if constexpr (Kind == Drag::any) {
    tolerance = select(path.rate > 0, 2 * tolerance, tolerance);
    const Lanes<T> fading_curve = lift - path.rate * climb;
    least_curve = min(lift, fading_curve * curves.fade);
    // A target that accelerates away only widens the gap. Any acceleration can turn the curve once,
    // and up then down could hide an earlier zero.
    const Lanes<T> fleeing = 2 * dot(separation.normal, path.per_time_squared);
    never &= fleeing >= 0;
    zero &= min(fading_curve + fleeing, -(fading_curve * curves.fade + fleeing)) <= 0;
    gap_slope += fleeing * time;
    terms += sum_of_magnitudes(path.per_time_squared) * time * time;
  }
  // A parabola's lowest point is slope^2 / (2 curve) below; 1.9 leaves room for rounding.
  const Lanes<T> clear = 1.9 * least_curve * bound - square(slope);
  never &= min(min(height, least_curve), clear) > 0;

  Mask<T> wanted = max(64 * tolerance - height, gap_slope) < 0;
  if (any(high)) wanted = select(high, has_at_most_two_zeros(path) & (gap_slope > 0), wanted);
  // The gap curves by at most 10 terms^2 / (size time^2), so this slope takes it 12 eps terms deep.
  zero &= (abs(separation.distance - separation.radius) <= tolerance) &
          (square(gap_slope * time) * size > 256 * epsilon<T> * terms * square(terms));
  return {zero & wanted, never};
}

}  // namespace volley::VOLLEY_TARGET::lob
