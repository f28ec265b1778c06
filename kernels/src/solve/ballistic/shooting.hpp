// One step of the shooting method: from where a trial shot ended, a better direction and time.
//
// With M the derivative of the shot's position by its direction n, the direction that would hit at
// time t is, to first order,
//
//   W(t) = n + M^-1 (target - shot).
//
// A hit needs |W| = 1: the low arc is where |W| falls through 1, and the high arc where it rises.
// In a vacuum, W times the radius of the sphere of shots is a parabola in time. So the step fits
// that parabola to the trial, and solves for its time as the closed form does.
#pragma once

#include "math/sensitivity.hpp"
#include "solve/ballistic/root_steps.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// A value and its first two derivatives, by the time in units of the trial's.
template <class T, class Value>
struct Taylor {
  Value value, slope, curve;

  VOLLEY_INLINE Taylor after(Lanes<T> delay) const {
    const Value last_slope = slope + curve * delay;
    return {value + (slope + last_slope) * (0.5 * delay), last_slope, curve};
  }
};

/// The sphere of shots as the trial shows it, in units of its radius then: W = offset / radius.
template <class T>
struct LocalSphere {
  Taylor<T, Vec3<T>> offset;
  Taylor<T, Lanes<T>> radius;
  Lanes<T> doubt;  // 1 or more: M gets rougher with each time constant of the flight
};

/// `miss` is the target less the shot. All lengths are in units of `radius.value`, which is 1.
/// `damping` is the air's rate times the trial's time.
template <class T>
VOLLEY_INLINE LocalSphere<T> local_sphere(const Vec3<T>& direction, const Taylor<T, Vec3<T>>& miss,
                                          const Sensitivity<T>& sensitivity,
                                          const Taylor<T, Lanes<T>>& radius, Lanes<T> damping) {
  // Differentiates M y = miss twice, with M'' = thrust - damping M'.
  const Inverse3<T> inverse = Inverse3<T>::of(sensitivity.position);
  const Vec3<T> y = inverse * miss.value;
  const Vec3<T> y_slope = inverse * (miss.slope - sensitivity.velocity * y);
  const Vec3<T> y_curve = inverse * (miss.curve - y * radius.curve -
                                     sensitivity.velocity * (y_slope * 2 - y * damping));
  const Vec3<T> w = direction + y;
  return {
      {w, y_slope + w * radius.slope, y_curve + y_slope * (2 * radius.slope) + w * radius.curve},
      radius,
      clamp(damping * (1.0 / 3), 1, 4)};
}

/// |W|^2 - 1 in the logarithm of the time, at `stretch` times the trial's.
template <class T>
VOLLEY_INLINE Parabola<T> parabola_at(const LocalSphere<T>& sphere, Lanes<T> stretch) {
  const auto offset = sphere.offset.after(stretch - 1);
  const auto radius = sphere.radius.after(stretch - 1);
  const Lanes<T> per_radius = 1 / radius.value;
  const Vec3<T> w = offset.value * per_radius;
  const Vec3<T> w_slope = (offset.slope - w * radius.slope) * per_radius;
  const Vec3<T> w_curve =
      (offset.curve - w * radius.curve - w_slope * (2 * radius.slope)) * per_radius;
  const Lanes<T> slope = 2 * stretch * dot(w, w_slope);
  const Lanes<T> curve = 2 * square(stretch) * (length_squared(w_slope) + dot(w, w_curve)) + slope;
  // Kept convex, so that the low arc is always to the left and the high arc to the right.
  return {2 * (length_squared(w) - 1), slope, max(curve, 0.25 * abs(slope) + smallest_normal<T>)};
}

/// The longest stretch over which the target cannot cross the edge of reach and come back: W moves
/// little further than to that edge.
template <class T>
VOLLEY_NOINLINE Lanes<T> careful_stretch(const LocalSphere<T>& sphere) {
  constexpr T delays[] = {T(0.2), T(0.35), T(0.6), T(1), T(1.8), T(3.5)};
  const Vec3<T>& now = sphere.offset.value;
  const Lanes<T> room = abs(length(now) - 1) + 0.25;
  Lanes<T> careful = 1.1;
  Mask<T> is_near = Mask<T>::of(true);
  for (const T delay : delays) {
    const Vec3<T> then = sphere.offset.after(delay).value * (1 / sphere.radius.after(delay).value);
    is_near &= length_squared(then - now) < square(room);
    careful = select(is_near, 1 + delay, careful);
  }
  return careful;
}

template <class T>
struct Correction {
  Vec3<T> turn;       // to add to the direction
  Lanes<T> stretch;   // to multiply the time by
  Lanes<T> size;      // of the larger change
  Mask<T> is_on_arc;  // the trial is on the wanted arc, or where the two are one
  Mask<T> is_out_of_reach;
};

/// Moves to the wanted arc, or else to where the target is nearest to reach. `longest` is the end
/// of the window and `furthest` that of this step, both in units of the trial's time.
template <class T>
VOLLEY_INLINE Correction<T> correction_on(const LocalSphere<T>& sphere, const Vec3<T>& direction,
                                          Mask<T> high, Lanes<T> longest, Lanes<T> furthest,
                                          Mask<T> open) {
  Lanes<T> stretch = 1;
  Mask<T> has_root = open;
  Mask<T> is_on_arc = open;
  for (int step = 0; step < 3 && any(open); ++step) {
    const Parabola<T> parabola = parabola_at(sphere, stretch);
    if (step == 0) is_on_arc = select(high, parabola.slope > 0, parabola.slope < 0);
    const Lanes<T> back = clamp(overshoot(parabola, high), -0.5, 0.5);
    const Lanes<T> next = scaled_back(stretch, back);
    const Mask<T> crosses = square(parabola.slope) > parabola.twice_value * parabola.curve;
    has_root = select(open, crosses & (next < longest), has_root);
    stretch = select(open, min(next, longest), stretch);
    open &= abs(back) > 0.05;
  }

  const Mask<T> is_cut_short = stretch > furthest;
  stretch = select(is_cut_short, furthest, stretch);

  const Vec3<T> wanted = sphere.offset.after(stretch - 1).value;
  const Lanes<T> wanted_length = length(wanted);
  const Vec3<T> turn = wanted * (1 / wanted_length) - direction;
  const Lanes<T> size = max(largest_magnitude(turn), abs(stretch - 1));
  // What the sensitivity and the parabola leave out grows with the correction. For a miss, it must
  // be too little to close the gap.
  const Lanes<T> excess = abs(wanted_length / sphere.radius.after(stretch - 1).value - 1);
  const Lanes<T> left_out = size * (0.15 + size) * sphere.doubt;
  return {turn, stretch, size, is_on_arc | (size < 0.01),
          (!(has_root | is_cut_short)) & (size < 0.4) & (excess + 5e-4 > left_out)};
}

}  // namespace volley::VOLLEY_TARGET::lob
