// Long steps for the goal `over`, while a target runs past the shooter or far away. The share of
// the way at which the plane stands then changes by powers of ten. Over that share, the gap is
//
//   line(t) + sag(t) - height / share.
//
// Here 1 / share is convex in time. The sag is from (1 - share) drop to drop = pull fall(t), and
// grows as the share shrinks, and with the time, though no faster than the drop. That bounds the
// gap from both sides.
#pragma once

#include "math/flight_model.hpp"
#include "math/safe_wait.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <class T>
struct Share {
  Lanes<T> value;
  Lanes<T> shrinking;       // the slope of 1 / share, times the share
  Lanes<T> most_shrinking;  // a bound on that slope from now on, likewise
  Mask<T> only_grows;
};

/// The terms of the gap, times the present share.
template <class T>
struct Clearance {
  Lanes<T> gap;
  Lanes<T> line, climb;  // the target's height and its slope
  Curves<T> drop;
  Lanes<T> height;  // of the point
};

/// How long the gap surely keeps its sign, or 0.
template <class T>
VOLLEY_NOINLINE Lanes<T> safe_leap(const Share<T>& share, const Clearance<T>& now) {
  const Mask<T> clears = now.gap > 0;
  const Mask<T> grows = share.shrinking < 0;
  const Lanes<T> shrinking =
      select(times_sign(now.height, now.gap) > 0, select(share.only_grows, 0, share.most_shrinking),
             share.shrinking);
  const Lanes<T> slope = now.climb - now.height * shrinking;
  // A share that grows is followed only while it is under a half.
  const Lanes<T> least_gap = select(grows, now.line + 0.5 * now.drop.fall - now.height, now.gap);
  const Lanes<T> longest =
      select(clears & grows, (2 * share.value - 1) / share.shrinking, infinity<T>);
  const Lanes<T> most_gap =
      select(share.only_grows, now.gap, now.line + now.drop.fall - now.height);
  const Lanes<T> room = select(clears, least_gap, -most_gap);
  const Lanes<T> wait =
      min(longest, safe_wait(room, select(clears, slope, -(slope + now.drop.coast)),
                             select(clears, 0, -now.drop.fade)));
  return select((room > 0) & is_finite(slope) & (wait > 0), 0.99 * wait, 0);
}

}  // namespace volley::VOLLEY_TARGET::throwing
