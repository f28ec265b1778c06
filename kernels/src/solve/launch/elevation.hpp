// The throw that leaves at a given angle. A v(t) is the target's place, raised by the ball's drop.
// So the gap is how far that point is above the cone of throws:
//
//   cos(elevation) (height(t) + B |gravity|) - sin(elevation) distance(t).
#pragma once

#include "math/trig.hpp"
#include "solve/launch/first_zero.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <class T>
inline constexpr T quarter_turn = static_cast<T>(1.5707963267948966);

template <class T>
VOLLEY_INLINE Rotation<T> tilt_of(Lanes<T> elevation) {
  const Rotation<T> tilt = rotation_by(elevation);
  return {select(abs(elevation) < quarter_turn<T>, max(tilt.cosine, 0), 0), tilt.sine};
}

/// The target's level distance from the shooter: a hyperbola in time.
template <class T>
struct Track {
  Lanes<T> along;  // at time 0, from the nearest point of the track
  Lanes<T> aside;  // the least distance
  Lanes<T> speed;

  VOLLEY_INLINE static Track of(const Vec3<T>& start, const Vec3<T>& velocity) {
    const Vec3<T> heading = unit_or(velocity, Vec3<T>::zero());
    const Lanes<T> along = dot(start, heading);
    return {along, length(start - heading * along), dot(velocity, heading)};
  }
  VOLLEY_INLINE Lanes<T> distance(Lanes<T> way) const { return sqrt(square(way) + square(aside)); }
  /// The second derivative, at that distance. Within `blur` of the shooter it is capped.
  VOLLEY_INLINE Lanes<T> curve(Lanes<T> distance, Lanes<T> blur) const {
    return square(speed * min(aside / distance, 1)) / max(max(distance, blur), smallest_normal<T>);
  }
};

template <class T>
VOLLEY_NOINLINE Arrival<T> time_by_elevation(Mask<T> open, const Throw<T>& pass,
                                             Lanes<T> elevation) {
  const Rotation<T> tilt = tilt_of(elevation);
  const Upright<T> start = split(pass.offset, pass.gravity.up);
  const Upright<T> drift = split_cleanly(pass.drift, pass.gravity.up);
  const Track<T> track = Track<T>::of(start.level, drift.level);
  const Lanes<T> pull = pass.pull();
  const Lanes<T> lead = pass.gravity.strength * pass.model.gravity_lead;
  const auto aim_height = [&](const Curves<T>& curves, Lanes<T> time) VOLLEY_INLINE_LAMBDA {
    return start.height + drift.height * time + (pull * curves.fall + lead * curves.coast);
  };

  constexpr int patience = 4;  // probes without a leap, which most rows do not need
  int probes = 0;
  const auto above_cone = [&](Lanes<T> time, Lanes<T> span) VOLLEY_INLINE_LAMBDA {
    const Curves<T> curves = curves_of(pass.rate(), time);
    const Lanes<T> way = track.along + track.speed * time;
    const Lanes<T> distance = track.distance(way);
    const Lanes<T> value = tilt.cosine * aim_height(curves, time) - tilt.sine * distance;
    const Lanes<T> climb = drift.height + pull * curves.coast + lead * curves.fade;
    const Lanes<T> receding = track.speed * select(distance > 0, way / distance, 1);

    const Lanes<T> drop_curve = tilt.cosine * (pull - lead * pass.rate()) * curves.fade;
    const Lanes<T> later = way + max(track.speed * span, 0);
    const Lanes<T> extent = abs(track.along) + track.aside + track.speed * time;
    const Lanes<T> blur = max(abs(value) * (1.0 / 16), epsilon<T> * extent);
    const Lanes<T> sharpest = -tilt.sine * track.curve(track.distance(clamp(0, way, later)), blur);
    const Lanes<T> flattest =
        -tilt.sine * track.curve(track.distance(max(abs(way), abs(later))), blur);
    // The sharp turn ahead of a target that nears the shooter would keep every step short. Until
    // then, its distance is under its chord.
    Lanes<T> leap = 0;
    if (const Mask<T> nears = (way < 0) & (times_sign(tilt.sine, value) > 0);
        ++probes > patience && any(nears)) {
      const Lanes<T> until = -way / track.speed;
      const Lanes<T> slope = tilt.cosine * climb + tilt.sine * (distance - track.aside) / until;
      const Lanes<T> wait =
          safe_wait(abs(value), times_sign(slope, value), min(times_sign(drop_curve, value), 0));
      leap = select(nears & (abs(value) > blur), min(0.99 * wait, until), 0);
    }
    return Probe<T>{value,
                    tilt.cosine * climb - tilt.sine * receding,
                    drop_curve * (1 - min(max(pass.rate() * span, 0), 1)) + min(sharpest, flattest),
                    drop_curve + max(sharpest, flattest),
                    infinity<T>,
                    tilt.cosine * (sum_of_magnitudes(pass.offset) + abs(drift.height) * time +
                                   pull * curves.fall + abs(lead) * curves.coast) +
                        abs(tilt.sine) * extent,
                    leap};
  };
  const Arrival<T> arrival =
      first_zero<T>(open, {0, pass.last_time()}, Mask<T>::of(false), above_cone);
  // An upright cone is a line, which also holds the throws the other way.
  const Mask<T> upright = tilt.cosine <= 64 * epsilon<T>;
  if (!any(upright)) return arrival;
  const Lanes<T> height = aim_height(curves_of(pass.rate(), arrival.time), arrival.time);
  const Mask<T> reversed = upright & arrival.status.is(Status::hit) & (height * tilt.sine < 0);
  return {arrival.status.with(reversed, Status::miss), arrival.time};
}

}  // namespace volley::VOLLEY_TARGET::throwing
