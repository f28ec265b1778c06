// How a flight in air changes with its launch: the variational equations, solved leg by leg with
// the air frozen at the leg's mean velocity. That is right to a few per cent, which sets only how
// fast Newton's method converges, never its answer.
#pragma once

#include "math/air_law.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct Matrix3 {
  Vec3<T> x, y, z;  // columns

  VOLLEY_INLINE static Matrix3 diagonal(Lanes<T> value) {
    return {{value, 0, 0}, {0, value, 0}, {0, 0, value}};
  }
  friend VOLLEY_INLINE Vec3<T> operator*(const Matrix3& m, const Vec3<T>& v) {
    return m.x * v.x + m.y * v.y + m.z * v.z;
  }
  friend VOLLEY_INLINE Matrix3 operator*(const Matrix3& m, Lanes<T> s) {
    return {m.x * s, m.y * s, m.z * s};
  }
};

/// For a matrix whose entries are near 1.
template <class T>
struct Inverse3 {
  Vec3<T> x, y, z;  // rows

  VOLLEY_INLINE static Inverse3 of(const Matrix3<T>& m) {
    const Vec3<T> first = cross(m.y, m.z);
    const Lanes<T> per_determinant = 1 / dot(m.x, first);
    return {first * per_determinant, cross(m.z, m.x) * per_determinant,
            cross(m.x, m.y) * per_determinant};
  }
  friend VOLLEY_INLINE Vec3<T> operator*(const Inverse3& m, const Vec3<T>& v) {
    return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
  }
};

/// The derivatives of position and velocity by a vector that sets the launch.
template <class T>
struct Sensitivity {
  Matrix3<T> position;
  Matrix3<T> velocity;
};

namespace sensitivity_detail {

/// The flight model's three curves, by a Pade approximant that stays right as rate time grows.
template <class T>
struct RoughCurves {
  Lanes<T> fade, coast, fall;

  VOLLEY_INLINE static RoughCurves at(Lanes<T> rate, Lanes<T> time) {
    const Lanes<T> z = min(rate * time, 0x1p36);
    const Lanes<T> coasting = 1 + z * (0.5 + z * (1.0 / 6));
    const Lanes<T> fade = 1 / (1 + z * coasting);
    return {fade, time * (coasting * fade),
            time * (time * ((0.5 + z * (1.0 / 3 + z * (1.0 / 6))) * fade))};
  }
};

}  // namespace sensitivity_detail

/// Carries `from` over a leg. `thrust` is the derivative of the acceleration by the launch vector.
/// A `duration` of 0 changes nothing, if the rest is finite.
///
/// Along the unit vector `secant`, the result leaves out that a faster launch meets more drag. It
/// is then the slope of the secant from no launch at all, which holds over far larger changes.
template <class T>
VOLLEY_INLINE Sensitivity<T> sensitivity_after(const Sensitivity<T>& from, const AirLaw<T>& law,
                                               AirTerms terms, const Vec3<T>& mean_velocity,
                                               Lanes<T> duration, Lanes<T> thrust, bool has_thrust,
                                               const Vec3<T>& secant = Vec3<T>::zero()) {
  using Curves = sensitivity_detail::RoughCurves<T>;
  const Vec3<T> u = mean_velocity - law.wind;
  const Lanes<T> airspeed = length(u);
  const Vec3<T> heading = u * (1 / max(airspeed, smallest_normal<T>));
  const Curves across = Curves::at(law.damping(airspeed), duration);
  const Curves along = Curves::at(law.damping(2 * airspeed), duration);
  const Curves extra{along.fade - across.fade, along.coast - across.coast,
                     along.fall - across.fall};
  const Lanes<T> share = terms.lift ? law.lift_share(airspeed) : 0;

  // The lift is linear in u but for its share, which grows with the airspeed.
  const auto lift_on = [&](const Vec3<T>& change) VOLLEY_INLINE_LAMBDA {
    return cross(law.magnus, change + heading * (dot(heading, change) * (1 - share))) * share;
  };
  const Lanes<T> left_out = dot(heading, from.velocity * secant);
  const auto carry = [&](Vec3<T>& position, Vec3<T>& velocity, Vec3<T> force,
                         Lanes<T> of_secant) VOLLEY_INLINE_LAMBDA {
    const Vec3<T> start = velocity;
    const Lanes<T> forward = dot(heading, start) - left_out * of_secant;
    position = position + (start * across.coast + heading * (forward * extra.coast));
    velocity = start * across.fade + heading * (forward * extra.fade);
    if (!terms.lift && !has_thrust) return;
    if (terms.lift) {
      const Vec3<T> mean = (start + velocity) * 0.5;
      force = force + lift_on(mean + (force + lift_on(mean)) * (across.coast * 0.5));
    }
    const Lanes<T> pushed = dot(heading, force) - thrust * dot(heading, secant) * of_secant;
    position = position + (force * across.fall + heading * (pushed * extra.fall));
    velocity = velocity + (force * across.coast + heading * (pushed * extra.coast));
  };
  Sensitivity<T> to = from;
  carry(to.position.x, to.velocity.x, {thrust, 0, 0}, secant.x);
  carry(to.position.y, to.velocity.y, {0, thrust, 0}, secant.y);
  carry(to.position.z, to.velocity.z, {0, 0, thrust}, secant.z);
  return to;
}

}  // namespace volley::VOLLEY_TARGET
