// The quick way to an ordinary lob: estimate the time with no guarantee, then prove the answer.
#pragma once

#include "solve/lob_path.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// The power of the sphere, as a polynomial in w = 2 fall / coast. Without drag w is the time and
/// the polynomial is exact.
template <class T>
struct Quartic {
  Lanes<T> c0, c1, c2, c3, c4;
};

/// w / coast = 1 + 2/3 rate w + (rate w)^2 / 18 - ..., so the sphere times that is nearly a
/// parabola in w. A twentieth for the last factor keeps it within 2% up to rate t = 2.
template <Air Kind, class T>
VOLLEY_INLINE Quartic<T> quartic_of(const Path<T, Kind>& path) {
  const Sphere<T>& start = path.start;
  Sphere<T> linear = path.drift;
  Sphere<T> curved = path.bend * 0.5;
  if constexpr (Kind == Air::any) {
    linear = linear + start * (path.rate * (2.0 / 3));
    curved = curved + start * (square(path.rate) * 0.05);
    curved.offset = curved.offset + path.swerve;
  }
  return {power(start, start), 2 * power(start, linear),
          power(linear, linear) + 2 * power(start, curved), 2 * power(linear, curved),
          power(curved, curved)};
}

/// Right to third order for small rate w, and in the limit of large.
template <class T>
VOLLEY_INLINE Lanes<T> time_of(Lanes<T> w, Lanes<T> rate) {
  const Lanes<T> x = rate * w;
  return w * ((6 + x) / (6 + 2 * x));
}

/// The low arc is near the root of the three lowest terms, and the high arc near that of the three
/// highest. The two lie on either side of the w at which the outer terms are equal.
template <class T>
VOLLEY_INLINE Lanes<T> first_estimate(const Quartic<T>& q, Mask<T> high) {
  const Lanes<T> balance = sqrt(sqrt(abs(q.c0 / q.c4)));
  const Lanes<T> outer = 2 * select(high, q.c4, q.c0);
  const Lanes<T> inner = select(high, q.c3, q.c1);
  const Lanes<T> sum = max(sqrt(square(inner) - 2 * outer * q.c2) - inner, 0);
  const Lanes<T> root = select(high, sum, outer) / select(high, outer, sum);
  return select(high, max(root, balance), min(root, balance));
}

/// The step to where value + slope x + curve x^2 / 2 falls through zero, or rises for the high arc,
/// or else to its turning point. This converges cubically, and also near a double root.
template <class T>
VOLLEY_INLINE Lanes<T> parabola_step(Lanes<T> value, Lanes<T> slope, Lanes<T> curve, Mask<T> high) {
  const Lanes<T> twice_value = 2 * value;
  const Lanes<T> discriminant = square(slope) - twice_value * curve;
  const Lanes<T> root = sqrt(discriminant);
  const Mask<T> crosses = discriminant > 0;
  const Lanes<T> back = select(crosses, twice_value, slope) /
                        select(crosses, select(high, slope + root, slope - root), curve);
  return -back;
}

/// A step on the quartic over w^2, in ln w: there its two ends weigh alike, and its lowest point
/// is about where an unreachable target comes nearest.
template <class T>
VOLLEY_INLINE Lanes<T> improve(const Quartic<T>& q, Lanes<T> w, Mask<T> high) {
  const Lanes<T> w_squared = square(w);
  const Lanes<T> first = q.c1 * w;
  const Lanes<T> third = q.c3 * w * w_squared;
  const Lanes<T> fourth = q.c4 * w_squared * w_squared;
  const Lanes<T> outer = q.c0 + fourth;
  const Lanes<T> inner = first + third;
  const Lanes<T> step =
      clamp(parabola_step(outer + inner + q.c2 * w_squared, 2 * (fourth - q.c0) + (third - first),
                          4 * outer + inner, high),
            -1, 1);
  return w + w * step * (1 + step * 0.5);
}

/// The same step on the gap itself.
template <Air Kind, class T>
VOLLEY_INLINE Lanes<T> improve(const Path<T, Kind>& path, Lanes<T> time, Mask<T> high) {
  const Travel<T> way = travel_of(path, time);
  const Sphere<T> sphere = sphere_at(path, way, time);
  const Sphere<T> change = change_at(path, way, time);
  const Lanes<T> distance = length(sphere.offset);
  const Lanes<T> per_distance = 1 / distance;
  const Vec3<T> unit = sphere.offset * per_distance;
  const Lanes<T> receding = dot(unit, change.offset);
  const Lanes<T> slope = receding - change.radius;
  Lanes<T> curve = gap_along(unit, path.bend) +
                   (length_squared(change.offset) - square(receding)) * per_distance;
  if constexpr (Kind == Air::any)
    curve += 2 * dot(unit, path.swerve) * (1 + path.rate * time) - path.rate * slope;
  return max(time + parabola_step(distance - sphere.radius, slope, curve, high), time * 0.5);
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
  Mask<T> zero;   // `time` is the wanted zero of the gap
  Mask<T> never;  // the gap has no zero
  Vec3<T> aim;    // along the shot, if `zero`
};

/// Sizes between these need no scaling: no sum of squares overflows or loses digits.
template <class T>
inline constexpr T smallest_ordinary = by_precision<T>(0x1p-30, 0x1p-240);
template <class T>
inline constexpr T largest_ordinary = by_precision<T>(0x1p30, 0x1p240);

/// What one look at `time` proves.
///
/// Along the direction to the target at `time`, the gap is height + climb coast + lift fall. That
/// is nowhere above the true gap, meets it at `time`, and curves one way only. If it starts above
/// zero and is falling through it, this is the first zero. If it stays above zero, there is none.
template <Air Kind, class T>
VOLLEY_INLINE Verdict<T> examine(const Path<T, Kind>& path, Lanes<T> time, Mask<T> high) {
  const Travel<T> way = travel_of(path, time);
  const Sphere<T> sphere = sphere_at(path, way, time);
  const Lanes<T> distance = length(sphere.offset);
  const Vec3<T> unit = sphere.offset * (1 / distance);
  const Lanes<T> height = gap_along(unit, path.start);
  const Lanes<T> climb = gap_along(unit, path.drift);
  const Lanes<T> lift = gap_along(unit, path.bend);
  const Lanes<T> bound = height + climb * way.coast + lift * way.fall;
  const Lanes<T> slope = climb * way.fade + lift * way.coast;

  // `size` is at most S. The tolerance is a quarter of the contract's, or a sixteenth with drag.
  const Lanes<T> size = distance + sphere.radius;
  Lanes<T> tolerance = 8 * epsilon<T> * size;
  Lanes<T> least_curve = lift;  // of the bound, on the side of `time` where it is lowest
  Lanes<T> full_slope = slope;
  Mask<T> first = Mask<T>::of(true);
  Mask<T> never = first;
  if constexpr (Kind == Air::any) {
    tolerance = select(path.rate > 0, 2 * tolerance, tolerance);
    least_curve -= path.rate * max(slope, 0);
    // A swerve away only widens the gap. Any swerve can turn the curve once, and up then down
    // could hide an earlier zero.
    const Lanes<T> swerve = 2 * dot(unit, path.swerve);
    const Lanes<T> fading_curve = lift - path.rate * climb;
    never = swerve >= 0;
    first = !((fading_curve + swerve > 0) & (fading_curve * way.fade + swerve < 0));
    full_slope += swerve * time;
  }
  first &= (height > 64 * tolerance) & (full_slope < 0);
  never &= (height > 0) & (lift > 0) & (bound > tolerance) &
           (1.9 * (bound - tolerance) * least_curve > square(slope));
  if (any(high)) first = select(high, has_at_most_two_zeros(path) & (full_slope > 0), first);

  // A touch is left to the march, which gives both arcs the same time.
  const Mask<T> zero = first & (abs(distance - sphere.radius) <= tolerance) &
                       (square(full_slope * time) > 8 * tolerance * size);
  const Mask<T> ordinary =
      (min(distance, time) >= smallest_ordinary<T>)&(max(time, distance) <= largest_ordinary<T>);
  return {zero & ordinary, never & ordinary, sphere.offset};
}

}  // namespace volley::VOLLEY_TARGET::lob
