// Estimates of the time of impact, by Cauchy's method: each step goes to the root of the local
// parabola. They promise nothing; separating_plane.hpp judges them.
#pragma once

#include "solve/ballistic/path.hpp"

namespace volley::VOLLEY_TARGET::lob {

/// The power of the sphere, as a polynomial in w = 2 fall / coast. Without drag w is the time and
/// the polynomial is exact.
template <class T>
struct Quartic {
  Lanes<T> c0, c1, c2, c3, c4;
};

/// w / coast = 1 + 2/3 rate w + (rate w)^2 / 18 - ..., so the sphere times that is nearly a
/// parabola in w. A twentieth for the last factor keeps it within 2% up to rate t = 2.
template <Drag Kind, class T>
VOLLEY_INLINE Quartic<T> quartic_of(const Path<T, Kind>& path) {
  const Sphere<T>& start = path.constant;
  Sphere<T> linear = path.per_coast;
  Sphere<T> curved = path.per_fall * 0.5;
  if constexpr (Kind == Drag::any) {
    linear = linear + start * (path.rate * (2.0 / 3));
    curved = curved + start * (square(path.rate) * 0.05);
    curved.offset = curved.offset + path.per_time_squared;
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
  const Lanes<T> balance = select(q.c0 > 0, rough_fourth_root(q.c0, q.c4), not_a_number<T>);
  const Lanes<T> outer = 2 * select(high, q.c4, q.c0);
  const Lanes<T> inner = select(high, q.c3, q.c1);
  const Lanes<T> sum = max(sqrt(square(inner) - 2 * outer * q.c2) - inner, 0);
  const Lanes<T> root = select(high, sum, outer) / select(high, outer, sum);
  return select(high, max(root, balance), min(root, balance));
}

/// (twice_value + 2 slope x + curve x^2) / 2
template <class T>
struct Parabola {
  Lanes<T> twice_value, slope, curve;
};

/// How far back the parabola falls through zero, or rises for the high arc, or else turns. Such
/// steps converge cubically, and also near a double root.
template <class T>
VOLLEY_INLINE Lanes<T> overshoot(const Parabola<T>& p, Mask<T> high) {
  const Lanes<T> discriminant = square(p.slope) - p.twice_value * p.curve;
  const Lanes<T> root = sqrt(discriminant);
  const Mask<T> crosses = discriminant > 0;
  return select(crosses, p.twice_value, p.slope) /
         select(crosses, select(high, p.slope + root, p.slope - root), p.curve);
}

/// The quartic over w^2, in ln w: there its two ends weigh alike, and its lowest point is about
/// where an unreachable target comes nearest.
template <class T>
VOLLEY_INLINE Parabola<T> parabola_at(const Quartic<T>& q, Lanes<T> w) {
  const Lanes<T> w_squared = square(w);
  const Lanes<T> first = q.c1 * w;
  const Lanes<T> third = q.c3 * w * w_squared;
  const Lanes<T> fourth = q.c4 * w_squared * w_squared;
  const Lanes<T> outer = q.c0 + fourth;
  const Lanes<T> inner = first + third;
  return {2 * (outer + (inner + q.c2 * w_squared)), 2 * (fourth - q.c0) + (third - first),
          4 * outer + inner};
}

/// w e^-back, to second order and by at most a factor of 2.5.
template <class T>
VOLLEY_INLINE Lanes<T> scaled_back(Lanes<T> w, Lanes<T> back) {
  back = clamp(back, -1, 1);
  return w - w * back * (1 - back * 0.5);
}

/// The gap itself, in time.
template <Drag Kind, class T>
VOLLEY_INLINE Parabola<T> parabola_at(const Path<T, Kind>& path, Lanes<T> time,
                                      const Curves<T>& curves, const Separation<T>& separation) {
  const Sphere<T> velocity = velocity_at(path, curves, time);
  const Lanes<T> receding = dot(separation.normal, velocity.offset);
  const Lanes<T> slope = receding - velocity.radius;
  Lanes<T> curve = gap_along(separation.normal, path.per_fall) +
                   (length_squared(velocity.offset) - square(receding)) * (1 / separation.distance);
  if constexpr (Kind == Drag::any)
    curve += 2 * dot(separation.normal, path.per_time_squared) * (1 + path.rate * time) -
             path.rate * slope;
  return {2 * (separation.distance - separation.radius), slope, curve};
}

template <class T>
VOLLEY_INLINE Lanes<T> stepped_back(Lanes<T> time, Lanes<T> back) {
  return max(time - back, time * 0.5);
}

}  // namespace volley::VOLLEY_TARGET::lob
