// The sure search in air: walk up through the times of flight until the goal's gap changes sign.
//
// At each time the throw is first brought near enough to the target for that sign to be certain. A
// step then follows the gap's tangent, which cannot pass over a dip that bends one way. Where the
// gap has turned between two readings, the scan looks back. Once a zero is enclosed, the step is
// Newton's or halves the enclosure.
#pragma once

#include "solve/launch/first_zero.hpp"

namespace volley::VOLLEY_TARGET::throwing {

/// What a trial says of the gap of the throw that does meet the target at its time.
template <class T>
struct Reading {
  Lanes<T> time;
  Lanes<T> gap;
  Lanes<T> slope;  // by the logarithm of the time
  Lanes<T> slope_doubt;
  Mask<T> is_near;    // these are worth something
  Mask<T> is_sure;    // of the gap's sign
  Mask<T> is_futile;  // no throw is going to be found for this time

  VOLLEY_INLINE Lanes<T> to_zero() const { return -time * gap / slope; }
  /// The slope of the gap's size.
  VOLLEY_INLINE Lanes<T> growth() const { return select(gap > 0, slope, -slope); }
};

/// Where a scan may go from a reading.
template <class T>
struct Leeway {
  Window<T> window;  // the first that ends after the reading
  Lanes<T> longest_step;
  Lanes<T> last_step;  // negative if it went back
  Lanes<T> patience;   // a gap that grows after this time is given up
};

template <class T>
struct ScanStep {
  Lanes<T> time;
  Mask<T> is_at_zero;  // as far as the tangent can tell
  Mask<T> is_over;
};

template <class T>
struct Scan {
  Enclosure<T> zero;  // `high` is 0 in a row that does not scan
  Lanes<T> side;      // the gap's sign before the zero; 0 until it is known
  Lanes<T> trend;     // at `low`: 1 if the gap grows, -1 if it may be closing, 0 if it was not read
  Lanes<T> resume;    // if above 0, the enclosure may hold only a turn; the scan goes on from here

  VOLLEY_INLINE Mask<T> is_on() const { return zero.high > 0; }

  VOLLEY_INLINE ScanStep<T> advance(const Reading<T>& reading, const Leeway<T>& leeway) {
    const Lanes<T> time = reading.time;
    const Mask<T> is_sure = reading.is_sure & !reading.is_futile;
    const Lanes<T> to_zero = reading.to_zero();
    const Lanes<T> newton = time + to_zero;
    const Mask<T> moves_on = is_sure | reading.is_futile;
    const Lanes<T> cleared = note(reading, is_sure);

    // An enclosure that closes on no zero holds a jump of the gap, or the end of the throws. But if
    // the tangent's zero is just outside, one of its ends was misread.
    const Mask<T> is_closed =
        moves_on & (zero.high - zero.low < select(is_sure, 1e-3, 0.03) * time);
    const Mask<T> is_close = is_sure & (abs(to_zero) < 0.05 * time) & (side * reading.slope < 0);
    const Mask<T> jumps = is_closed & !is_close;
    zero = {select(is_closed & is_close & (newton < zero.low), newton + to_zero, zero.low),
            select(is_closed & is_close & (newton > zero.high), infinity<T>, zero.high)};
    const Mask<T> is_enclosed = (!jumps) & (zero.high < infinity<T>);

    // A small gap may be closing although its slope says not.
    const Lanes<T> closing =
        max(reading.slope_doubt - max(reading.growth(), 0), smallest_normal<T>);
    const Lanes<T> wary = clamp(abs(reading.gap) / closing, 0.06, 0.5);
    const Lanes<T> stride = min(select(is_sure, wary, 0.25) * time, leeway.longest_step);

    // A zero that leads back to the first side is not the first.
    const Mask<T> is_inside = reading.is_near & !(reading.is_futile | jumps | (cleared > 0)) &
                              (side * reading.slope <= 0) & (newton >= zero.low) &
                              (newton <= min(zero.high, max(leeway.window.end, time)));
    const Mask<T> converges = abs(to_zero) <= max(0.7 * abs(leeway.last_step), 0.05 * time);
    // An unsure reading moves no end, so steps that do not shrink would go on for ever.
    const Mask<T> creeps = to_zero * leeway.last_step > 0.9 * square(leeway.last_step);
    const Mask<T> is_at_zero =
        is_inside & select(is_sure, select(is_enclosed, converges, to_zero <= stride),
                           (abs(to_zero) < 0.03 * time) & (abs(side) > 0) & !creeps);
    const Lanes<T> onward =
        select(jumps, zero.high * 1.002, select(cleared > 0, cleared * 1.06, time + stride));
    const Lanes<T> middle = select(zero.low > 0, zero.middle(), 0.6 * zero.high);
    // If a turn is a parabola that passes zero, twice the tangent's step ends beyond zero.
    const Mask<T> has_turned = (resume > 0) & (zero.high == time);
    const Lanes<T> within =
        select(has_turned, max(min(newton + to_zero, 0.998 * time), middle), middle);
    Lanes<T> next = select(is_enclosed, within, min(onward, leeway.window.end));
    const Lanes<T> at_zero =
        max(time + damped(to_zero, leeway.last_step), max(zero.low, 0.5 * time));
    next = select(is_at_zero, at_zero, select(moves_on, next, time));

    const Mask<T> leaves = moves_on & !(is_enclosed | is_at_zero);
    const Mask<T> is_between_windows = leaves & (leeway.window.start > time);
    next = select(is_between_windows, leeway.window.start, next);
    restart(jumps | is_between_windows, next);

    const Mask<T> is_weary = (next > leeway.patience) & !(is_sure & (to_zero > 0));
    return {next, is_at_zero,
            leaves & ((leeway.window.end == 0) | is_weary | (next > 8 * leeway.patience))};
  }

 private:
  /// Where the slope is too small, Newton's steps swing to and fro. This is the secant's step then.
  VOLLEY_INLINE static Lanes<T> damped(Lanes<T> step, Lanes<T> last_step) {
    const Lanes<T> rebound = -step / last_step;
    return select((rebound > 0.3) & (rebound < 4), step / (1 + rebound), step);
  }

  /// Moves an end of the enclosure to the reading. Returns the time up to which a turn has proved
  /// to hold no zero, or 0.
  VOLLEY_INLINE Lanes<T> note(const Reading<T>& reading, Mask<T> is_sure) {
    const Lanes<T> time = reading.time;
    const Lanes<T> sign = select(reading.gap > 0, 1, -1);
    const Mask<T> grows = reading.growth() > 0;
    const Lanes<T> nearest_zero = time + 0.7 * reading.to_zero();  // the slope may be too small
    const Mask<T> is_first = zero.low == 0;
    const Mask<T> may_hold_zero =
        (nearest_zero > select(is_first, 0.6 * time, zero.low)) & (nearest_zero < zero.high);
    const Mask<T> points_back = is_sure & grows & may_hold_zero;

    // Where the throws begin, a zero may lie just after; where they give out, just before.
    side = select(is_sure & (side == 0), sign, side);
    side = select(points_back & (trend == 0) & !is_first, -sign, side);
    const Mask<T> has_passed =
        select(is_sure, side * sign < 0, reading.is_futile & (abs(trend) > 0));

    // A gap that was closing and now grows may have passed through zero and back.
    const Mask<T> is_on_first_side = is_sure & !has_passed;
    const Mask<T> was_closing = (trend < 0) | is_first | (nearest_zero > 0.985 * time);
    const Mask<T> is_open = (zero.high == infinity<T>) | (resume > 0);  // else a zero is enclosed
    const Mask<T> turns =
        is_on_first_side & points_back & was_closing & is_open & (zero.low < 0.997 * time);
    const Mask<T> is_clear = is_on_first_side & (resume > 0) & (!turns) &
                             (grows | (time > select(may_hold_zero, 0.997, 0.95) * zero.high));
    const Lanes<T> cleared = select(is_clear, resume, 0);

    const Mask<T> lowers_high = has_passed | turns;
    zero = {select((is_sure | reading.is_futile) & !lowers_high, max(time, cleared), zero.low),
            select(lowers_high, time, select(is_clear, infinity<T>, zero.high))};
    const Mask<T> recedes =
        is_clear | (reading.growth() > select(trend > 0, 0, reading.slope_doubt));
    trend = select(is_on_first_side & !turns, select(recedes, 1, -1), trend);
    resume = select(turns, max(resume, time), select(has_passed | is_clear, 0, resume));
    return cleared;
  }

  VOLLEY_INLINE void restart(Mask<T> where, Lanes<T> time) {
    zero = {select(where, time, zero.low), select(where, infinity<T>, zero.high)};
    side = select(where, 0, side);
    trend = select(where, 0, trend);
    resume = select(where, 0, resume);
  }
};

}  // namespace volley::VOLLEY_TARGET::throwing
