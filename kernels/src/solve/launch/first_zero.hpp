// The first time at which a goal is met: conservative advancement on the goal's gap, and Newton's
// method within a bracket if a step should pass a zero after all.
#pragma once

#include "math/safe_wait.hpp"
#include "solve/launch/throw.hpp"

namespace volley::VOLLEY_TARGET::throwing {

/// A gap at one time, and how it may bend over a span of time from there.
template <class T>
struct Probe {
  Lanes<T> value;
  Lanes<T> slope;
  Lanes<T> least_curve, most_curve;
  Lanes<T> longest_step;
  Lanes<T> size;      // of the terms, which rounding is relative to
  Lanes<T> leap = 0;  // a step that is known by other means to be safe
};

template <class T>
struct Window {
  Lanes<T> start, end;
};

/// Where a zero is known to be. `high` is infinite until a step has passed one.
template <class T>
struct Enclosure {
  Lanes<T> low, high;

  VOLLEY_INLINE Lanes<T> middle() const {
    return select(high > 4 * low, sqrt(max(low, high * 0x1p-16)) * sqrt(high), (low + high) * 0.5);
  }
  VOLLEY_INLINE Mask<T> is_closed() const { return high <= low * (1 + 4 * epsilon<T>); }
};

/// Searches the `open` lanes; the others are misses. A zero at the window's start counts only where
/// `may_start`. `probe_at(time, span)` gives a Probe.
template <class T, class ProbeAt>
VOLLEY_INLINE Arrival<T> first_zero(Mask<T> open, const Window<T>& window, Mask<T> may_start,
                                    ProbeAt probe_at) {
  constexpr int most_steps = 6 * std::numeric_limits<T>::digits;
  constexpr T rounding = 4 * epsilon<T>;
  Arrival<T> arrival{Status::miss, window.start};
  Enclosure<T> zero{window.start, infinity<T>};
  Lanes<T> side = 1;  // the gap's sign before the zero
  Lanes<T> bias = 0;  // lifts the gap clear of a zero at the start that does not count
  Lanes<T> tight_span = 0;
  Mask<T> looks_to_the_end = Mask<T>::of(true);
  Lanes<T> last_step = infinity<T>;
  for (int steps = 0; steps < most_steps && any(open); ++steps) {
    const Lanes<T> time = arrival.time;
    const Lanes<T> span = select(looks_to_the_end, infinity<T>, tight_span);
    const Probe<T> probe = probe_at(time, span);
    const Lanes<T> noise = rounding * probe.size;
    if (steps == 0) {
      const Mask<T> leaves_zero = (abs(probe.value) <= noise) & !may_start;
      side = select(select(leaves_zero, probe.slope, probe.value) < 0, -1, 1);
      bias = select(leaves_zero, max(3 * noise, smallest_normal<T>), 0);
    }
    const Lanes<T> gap = side * probe.value + bias;
    const Lanes<T> slope = side * probe.slope;
    zero = {select(gap < 0, zero.low, time), select(gap < 0, time, zero.high)};
    const Mask<T> enclosed = zero.high < infinity<T>;
    const Mask<T> ended = (time >= window.end) & !enclosed;
    const Lanes<T> newton = time - gap / slope;
    const Mask<T> arrives = (!ended) & ((abs(gap) <= noise) | zero.is_closed());
    const Mask<T> lost = !is_finite(gap);
    arrival.status =
        arrival.status.with(open & arrives, Status::hit).with(open & lost, Status::invalid);
    open &= !(arrives | ended | lost);

    const Lanes<T> wait =
        safe_wait(gap, slope, select(side > 0, probe.least_curve, -probe.most_curve));
    const Lanes<T> step =
        max(min(wait, min(probe.longest_step, span)), max(probe.leap, 2 * epsilon<T> * time));
    // A short span gives tight bounds, which a graze needs. One that hardly shrinks may need none.
    tight_span = max(16 * step, select(looks_to_the_end, tight_span, tight_span * (1.0 / 16)));
    looks_to_the_end = (step >= span) & ((slope >= 0) | (wait > 256 * span)) & !looks_to_the_end;
    const Mask<T> is_stuck = open & !(enclosed | (time + step > time));
    arrival.status = arrival.status.with(is_stuck, Status::invalid);
    open &= !is_stuck;
    Lanes<T> next = min(time + step, window.end);
    if (any(enclosed)) {
      // A step that rounds to an end of the enclosure is moved just inside, where it closes it.
      const Lanes<T> inside =
          clamp(newton, zero.low * (1 + 2 * epsilon<T>), zero.high * (1 - 2 * epsilon<T>));
      const Mask<T> converges = (abs(inside - newton) <= rounding * inside) &
                                (abs(inside - time) <= min(0.5 * last_step, 0.25 * time));
      next = select(enclosed, select(converges, inside, zero.middle()), next);
    }
    last_step = abs(next - time);
    arrival.time = select(open, next, time);
  }
  return {arrival.status.with(open, Status::invalid), arrival.time};
}

}  // namespace volley::VOLLEY_TARGET::throwing
