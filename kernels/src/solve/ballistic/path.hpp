// The geometry of ballistic.
//
// At time t after launch, the shots in all directions form a sphere. Gravity and the inherited
// velocity move its centre; barrel, speed and thrust grow its radius. The gap is the distance from
// that sphere to the target, and the shot to take is the one that points at the target from the
// centre. Since t = coast + rate fall, the flight model makes both parts of the sphere
//
//   constant + per_coast coast(t) + per_fall fall(t) + per_time_squared t^2.
#pragma once

#include "block/flight_fields.hpp"
#include "block/gun_fields.hpp"
#include "math/unit.hpp"
#include "schema/ballistic.hpp"

namespace volley::VOLLEY_TARGET::lob {

template <class T>
using Rows = View<T, schema::ballistic>;

/// The sphere of shots as the target sees it, or one of its derivatives.
template <class T>
struct Sphere {
  Vec3<T> offset;  // from the centre to the target
  Lanes<T> radius;

  friend VOLLEY_INLINE Sphere operator+(const Sphere& a, const Sphere& b) {
    return {a.offset + b.offset, a.radius + b.radius};
  }
  friend VOLLEY_INLINE Sphere operator*(const Sphere& a, Lanes<T> s) {
    return {a.offset * s, a.radius * s};
  }
  /// power(s, s) = |offset|^2 - radius^2 has the sign of the gap, and no square root.
  friend VOLLEY_INLINE Lanes<T> power(const Sphere& a, const Sphere& b) {
    return dot(a.offset, b.offset) - a.radius * b.radius;
  }
  /// The gap measured along a unit vector, which is never more than the gap itself.
  friend VOLLEY_INLINE Lanes<T> gap_along(const Vec3<T>& unit, const Sphere& s) {
    return dot(unit, s.offset) - s.radius;
  }
  friend VOLLEY_INLINE Lanes<T> sum_of_magnitudes(const Sphere& s) {
    return sum_of_magnitudes(s.offset) + abs(s.radius);
  }
};

template <class T, Drag Kind = Drag::any>
struct Path {
  Sphere<T> constant, per_coast, per_fall;
  Vec3<T> per_time_squared;  // half the target's acceleration; without drag it is in `per_fall`
  Lanes<T> rate;
};

template <class T>
struct Path<T, Drag::none> {
  Sphere<T> constant, per_coast, per_fall;
};

template <Drag Kind, class T>
VOLLEY_INLINE Sphere<T> sphere_at(const Path<T, Kind>& path, const Curves<T>& curves,
                                  Lanes<T> time) {
  Sphere<T> sphere = path.constant + path.per_coast * curves.coast + path.per_fall * curves.fall;
  if constexpr (Kind == Drag::any)
    sphere.offset = sphere.offset + path.per_time_squared * time * time;
  return sphere;
}

template <Drag Kind, class T>
VOLLEY_INLINE Sphere<T> velocity_at(const Path<T, Kind>& path, const Curves<T>& curves,
                                    Lanes<T> time) {
  Sphere<T> velocity = path.per_coast * curves.fade + path.per_fall * curves.coast;
  if constexpr (Kind == Drag::any)
    velocity.offset = velocity.offset + path.per_time_squared * (2 * time);
  return velocity;
}

/// How large the terms of a path are, and so how large its rounding is.
template <class T>
struct Magnitudes {
  Lanes<T> constant, per_coast, per_fall;

  /// At most sqrt(3) S.
  VOLLEY_INLINE Lanes<T> after(const Curves<T>& curves) const {
    return constant + per_coast * curves.coast + per_fall * curves.fall;
  }
};

template <Drag Kind, class T>
VOLLEY_INLINE Magnitudes<T> magnitudes_of(const Path<T, Kind>& path) {
  return {sum_of_magnitudes(path.constant), sum_of_magnitudes(path.per_coast),
          sum_of_magnitudes(path.per_fall)};
}

/// How the target and the sphere lie at one time.
template <class T>
struct Separation {
  Vec3<T> normal;  // unit, from the centre to the target
  Lanes<T> distance;
  Lanes<T> radius;
};

template <class T>
VOLLEY_INLINE Separation<T> separation_of(const Sphere<T>& sphere) {
  const Lanes<T> distance = length(sphere.offset);
  return {sphere.offset * (1 / distance), distance, sphere.radius};
}

/// Whether a speed or an acceleration is so near the denormals that the path rounds it badly.
template <class T>
VOLLEY_INLINE Mask<T> is_faint(Lanes<T> size) {
  return (size > 0) & (size < by_precision<T>(0x1p-110, 0x1p-1000));
}

/// Which optional fields a block uses. Leaving out the arithmetic of the others changes no result.
struct Uses {
  bool moving_shooter, delay, acceleration, step;

  template <class T>
  VOLLEY_INLINE static Uses of(Rows<T> rows) {
    return {!is_zero<"shooter_velocity">(rows) || !is_constant<"inherit">(rows) ||
                !any(load<"inherit">(rows, 0) == 1),
            !is_zero<"delay">(rows), !is_zero<"target_acceleration">(rows),
            option<"integrator">(rows) != Integrator::exact};
  }
};

template <class T>
VOLLEY_INLINE Vec3<T> load_target_acceleration(Rows<T> rows, std::size_t row) {
  return load<"target_acceleration">(rows, row);
}

/// The target at launch, from the shooter at launch: D.
template <class T>
VOLLEY_INLINE Vec3<T> offset_at_launch(Rows<T> rows, std::size_t row, Uses uses) {
  const Vec3<T> offset = load<"target_position">(rows, row) - load<"shooter_position">(rows, row);
  if (!uses.delay) return offset;
  const Lanes<T> delay = load<"delay">(rows, row);
  const Vec3<T> parting = load<"target_velocity">(rows, row) - load<"shooter_velocity">(rows, row);
  return offset + (parting + load_target_acceleration(rows, row) * (delay * 0.5)) * delay;
}

/// A NaN or an infinity in any field but `max_time` and `arc` reaches the path.
template <Drag Kind, class T>
VOLLEY_INLINE Path<T, Kind> path_of(Rows<T> rows, std::size_t row, Uses uses,
                                    const FlightModel<T>& model) {
  const Vec3<T> acceleration = load_target_acceleration(rows, row);
  Vec3<T> target_velocity = load<"target_velocity">(rows, row);
  if (uses.acceleration)
    target_velocity = target_velocity + acceleration * load<"delay">(rows, row);

  // The shot's own part, first by the exact law.
  Sphere<T> per_coast{Vec3<T>::zero(), load<"speed">(rows, row)};
  Sphere<T> per_fall{-load<"gravity">(rows, row), load<"thrust">(rows, row)};
  if (uses.moving_shooter)
    per_coast.offset = load<"shooter_velocity">(rows, row) * -load<"inherit">(rows, row);
  if (uses.step) {
    per_coast = per_coast * model.velocity_gain + per_fall * model.gravity_lead;
    per_fall = per_fall * model.gravity_gain;
  }

  const Sphere<T> constant{offset_at_launch(rows, row, uses), load<"barrel">(rows, row)};
  per_coast.offset = per_coast.offset + target_velocity;
  if constexpr (Kind == Drag::none) {
    if (uses.acceleration) per_fall.offset = per_fall.offset + acceleration;
    return {constant, per_coast, per_fall};
  } else {
    const Lanes<T> rate = model.rate.high;
    per_fall.offset = per_fall.offset + target_velocity * rate;
    Vec3<T> per_time_squared = Vec3<T>::zero();
    if (uses.acceleration) {
      per_fall.offset = select(rate == 0, per_fall.offset + acceleration, per_fall.offset);
      per_time_squared = select(rate == 0, per_time_squared, acceleration * 0.5);
    }
    return {constant, per_coast, per_fall, per_time_squared, rate};
  }
}

/// Whether the fields that the path cannot vouch for are in range.
template <class T>
VOLLEY_INLINE Mask<T> has_valid_signs(Rows<T> rows, std::size_t row) {
  Mask<T> valid = (load<"speed">(rows, row) >= 0) & (load<"max_time">(rows, row) >= 0);
  if (!is_zero<"delay", "barrel", "thrust">(rows)) {
    valid &= (load<"delay">(rows, row) >= 0) & (load<"barrel">(rows, row) >= 0) &
             (load<"thrust">(rows, row) >= 0);
  }
  if (!is_zero<"arc">(rows)) valid &= load<"arc">(rows, row) <= int{VOLLEY_ARC_HIGH};
  return valid;
}

}  // namespace volley::VOLLEY_TARGET::lob
