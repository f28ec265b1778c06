// The throw that just clears a point.
//
// Seen from above, the ball runs straight to where the target will be, and passes the point's plane
// at some share of that way. There it is above the straight line to the target by its sag,
//
//   pull (share fall(t) - fall(t')),   where coast(t') = share coast(t).
#pragma once

#include "solve/launch/first_zero.hpp"
#include "solve/launch/leap.hpp"

namespace volley::VOLLEY_TARGET::throwing {

/// The times at which the plane is on the way. All three vectors are level.
template <class T>
struct Passable {
  Window<T> windows[2];
  Lanes<T> enters;  // the circle, or 0. Until then the share grows

  /// The target must be ahead, on the point's side of the shooter. It must also be outside the
  /// circle whose diameter runs from the shooter to the point (Thales), or it is short of the
  /// plane.
  VOLLEY_INLINE static Passable of(const Vec3<T>& start, const Vec3<T>& velocity,
                                   const Vec3<T>& point, Lanes<T> last_time) {
    const Lanes<T> ahead = dot(point, start);
    const Lanes<T> gaining = dot(point, velocity);
    const Lanes<T> abreast = -ahead / gaining;
    const Lanes<T> from = select(gaining > 0, max(abreast, 0), 0);
    const Lanes<T> until = select(gaining < 0, min(abreast, last_time),
                                  select((gaining > 0) | (ahead > 0), last_time, 0));

    const Vec3<T> heading = unit_or(velocity, Vec3<T>::zero());
    const Lanes<T> speed = dot(velocity, heading);
    const Vec3<T> from_centre = start - point * 0.5;
    const Lanes<T> leaving = dot(from_centre, heading);
    const Lanes<T> depth =
        length_squared(point * 0.5) - length_squared(from_centre - heading * leaving);
    const Mask<T> cuts = (depth > 0) & (speed > 0);
    const Lanes<T> outside = dot(start, start - point);
    const Lanes<T> far_cut = -(leaving + times_sign(sqrt(depth), leaving));
    const Lanes<T> near_cut = select(outside == 0, 0, outside / far_cut);
    const Lanes<T> enters = select(cuts, min(near_cut, far_cut) / speed, infinity<T>);
    const Lanes<T> leaves = select(cuts, max(near_cut, far_cut) / speed, infinity<T>);
    // A target that runs through the shooter leaves windows that are only rounding.
    const Lanes<T> blur =
        select(speed > 0,
               16 * epsilon<T> * (sum_of_magnitudes(start) + sum_of_magnitudes(point)) / speed, 0);
    const Mask<T> stays_inside = (speed == 0) & (outside <= 0);
    const auto window = [&](Lanes<T> first, Lanes<T> last) VOLLEY_INLINE_LAMBDA {
      const Lanes<T> shortest = select(cuts & (last < last_time), blur, 0);
      const Mask<T> is_real = (last - first > shortest) & !stays_inside;
      return Window<T>{first, select(is_real, last, 0)};
    };
    return {{window(from, min(enters, until)), window(max(from, leaves), until)},
            select(cuts, enters, 0)};
  }
};

template <class T>
VOLLEY_NOINLINE Arrival<T> time_to_clear(Mask<T> open, const Throw<T>& pass,
                                         const Vec3<T>& obstacle) {
  const Upright<T> start = split(pass.offset, pass.gravity.up);
  const Upright<T> drift = split_cleanly(pass.drift, pass.gravity.up);
  const Upright<T> point = split(obstacle, pass.gravity.up);
  const Lanes<T> pull = pass.pull();
  const Lanes<T> pace = length(drift.level);
  const Lanes<T> scene = length(start.level) + length(point.level);

  const Lanes<T> gaining = dot(point.level, drift.level);
  const Passable<T> passable =
      Passable<T>::of(start.level, drift.level, point.level, pass.last_time());

  constexpr int patience = 2;  // probes without a leap, which most rows do not need
  int probes = 0;
  Lanes<T> last_time;
  Lanes<T> last_slope = 0;
  const auto clearance = [&](Lanes<T> time, Lanes<T> /*span*/) VOLLEY_INLINE_LAMBDA {
    const Vec3<T> way = start.level + drift.level * time;
    const Lanes<T> distance = max(length(way), smallest_normal<T>);
    const Vec3<T> heading = way * (1 / distance);
    // Where the track grazes the circle, a window may take in times at which this is over 1.
    const Lanes<T> ratio = dot(point.level, heading) / distance;
    const Lanes<T> share = clamp(ratio, 0, 1);
    const Lanes<T> excess = max(ratio - 1, 0);
    const Lanes<T> share_slope =
        dot(point.level * (1 / distance) - heading * (2 * share), drift.level) / distance;

    const Curves<T> curves = curves_of(pass.rate(), time);
    const Lanes<T> fade = max((1 - share) + share * curves.fade, square(Lanes<T>(epsilon<T>)));
    const Lanes<T> fall = after_coasting(pass.rate(), share * curves.coast, fade).fall;
    const Lanes<T> aim_height = start.height + drift.height * time + pull * curves.fall;
    const Lanes<T> stretch = pull * share / fade;
    // A ball that has all but stopped falls steeply past the plane. A slope over less than the
    // share's own rounding would allow no step that changes it.
    const Lanes<T> plunge = pull * share / max(fade, 16 * epsilon<T>) * curves.coast * curves.coast;
    const Lanes<T> slope = share * drift.height + stretch * (1 - share) * curves.coast +
                           select(excess > 16 * epsilon<T>, 0, share_slope * (aim_height - plunge));
    // The curve for a fixed share is exact for a still target, and else too great for a graze.
    const Lanes<T> seen_curve =
        select(time > last_time, (slope - last_slope) / (time - last_time), largest<T>);
    const Lanes<T> curve = clamp(2 * seen_curve, 0, stretch * (1 - share) * curves.fade / fade);
    last_time = time;
    last_slope = slope;
    const Lanes<T> gap = share * aim_height - pull * fall - point.height;
    // So that a step holds at most one turn of the gap, it must not change the share or the bearing
    // much. As the share nears 1 the sag collapses, which could hide that the ball has cleared the
    // point. Far from the scene the gap is all but straight.
    const Lanes<T> room =
        select((gap < 0) & (share_slope > 0), clamp(0.6 * (1 - share), 4 * epsilon<T>, 0.2), 0.2);
    const Lanes<T> longest_step = min((room + excess) / abs(share_slope),
                                      distance / pace * max(distance / scene * 0.125, 0.25));
    Lanes<T> leap = 0;
    if (++probes > patience) {
      const Lanes<T> far_shrinking =
          select(gaining > 0, share * pace * (pace / gaining), infinity<T>);
      const Lanes<T> weight = share * pull;
      leap = safe_leap<T>({share, -share_slope / share, far_shrinking, time < passable.enters},
                          {gap,
                           share * (start.height + drift.height * time),
                           share * drift.height,
                           {weight * curves.fade, weight * curves.coast, weight * curves.fall},
                           point.height});
    }
    // A target abreast of the shooter and level with the point leaves a zero with no slope.
    const Lanes<T> bend = select(share_slope * drift.height < 0, -1, 1);
    return Probe<T>{gap,
                    select(slope == 0, times_sign(Lanes<T>(smallest_normal<T>), bend), slope),
                    0,
                    curve,
                    longest_step,
                    share * (abs(start.height) + abs(drift.height) * time + pull * curves.fall) +
                        sum_of_magnitudes(obstacle),
                    leap};
  };

  Arrival<T> arrival{Status::miss, 0};
  for (const Window<T>& window : passable.windows) {
    const Mask<T> wanted = open & arrival.status.is(Status::miss) & (window.start < window.end);
    last_time = infinity<T>;
    probes = 0;
    const Arrival<T> found = first_zero(wanted, window, window.start > 0, clearance);
    arrival = {arrival.status.with(wanted, found.status), select(wanted, found.time, arrival.time)};
  }
  return arrival;
}

}  // namespace volley::VOLLEY_TARGET::throwing
