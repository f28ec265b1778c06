// A body in air. With u = velocity - wind, its acceleration is
//
//   gravity - drag velocity - (air_drag |u| + spin_drag) u + (magnus x u) |u| / (|u| + saturation),
//
// where the spin is already part of `spin_drag`, `magnus` and `saturation`.
#pragma once

#include "math/unit.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct AirLaw {
  Vec3<T> gravity;
  Vec3<T> wind;
  Vec3<T> magnus;
  Lanes<T> drag;
  Lanes<T> air_drag;
  Lanes<T> spin_drag;
  Lanes<T> saturation;  // above 0

  /// The factor of -u.
  VOLLEY_INLINE Lanes<T> drag_factor(Lanes<T> airspeed) const {
    return air_drag * airspeed + spin_drag;
  }
  /// The rate at which a change of velocity across u dies away. Along u, add air_drag |u|.
  VOLLEY_INLINE Lanes<T> damping(Lanes<T> airspeed) const { return drag_factor(airspeed) + drag; }
  /// The share of the lift that saturation leaves.
  VOLLEY_INLINE Lanes<T> lift_share(Lanes<T> airspeed) const {
    return airspeed / (airspeed + saturation);
  }
};

/// The terms that may be other than 0 in a block. Leaving out the rest changes no result.
struct AirTerms {
  bool drag{}, wind{}, lift{};
};

/// Without wind, the airspeed has the same bits.
template <class T>
VOLLEY_INLINE Lanes<T> speed_of(const Vec3<T>& velocity, Lanes<T> airspeed, AirTerms terms) {
  return terms.wind ? length(velocity) : airspeed;
}

/// `airspeed` is the length of `airflow`, which a caller may find in an earlier pass.
template <class T>
VOLLEY_INLINE Vec3<T> acceleration_at(const AirLaw<T>& law, AirTerms terms, const Vec3<T>& velocity,
                                      const Vec3<T>& airflow, Lanes<T> airspeed) {
  const Lanes<T> drag = law.drag_factor(airspeed);
  const Lanes<T> lift = terms.lift ? law.lift_share(airspeed) : 0;
  const Vec3<T> u = held(airflow);
  Vec3<T> acceleration = law.gravity;
  if (terms.drag) acceleration = acceleration - velocity * law.drag;
  acceleration = acceleration - u * held(drag);
  if (terms.lift) acceleration = acceleration + cross(held(law.magnus), u) * held(lift);
  return acceleration;
}

/// The balance of forces at a given airspeed, where it is linear in the velocity.
template <class T>
struct Balance {
  Lanes<T> per_damping;
  Vec3<T> lift;

  VOLLEY_INLINE Balance(const AirLaw<T>& law, Lanes<T> airspeed)
      : per_damping(1 / law.damping(airspeed)), lift(law.magnus * law.lift_share(airspeed)) {}

  VOLLEY_INLINE Vec3<T> turning() const { return lift * per_damping; }

  /// The velocity at which damping and lift cancel `pull`.
  VOLLEY_INLINE Vec3<T> under(const Vec3<T>& pull) const {
    const Vec3<T> sinking = pull * per_damping;
    return (sinking + cross(turning(), sinking) + turning() * dot(turning(), sinking)) *
           (1 / (1 + length_squared(turning())));
  }
};

/// The velocity at which the forces balance, from an `airspeed` that may still be far above that.
template <class T>
VOLLEY_INLINE Vec3<T> terminal_velocity(const AirLaw<T>& law, Lanes<T> airspeed, Mask<T> open,
                                        Lanes<T> tolerance) {
  const Vec3<T> pull = law.gravity - law.wind * law.drag;
  // Newton's method on the airspeed, with a bound for its slope. Under air_drag alone it is
  // Heron's; at worst a round halves the error.
  for (int round = 0; round < 64 && any(open); ++round) {
    const Balance<T> balance(law, airspeed);
    const Lanes<T> slope =
        min(law.air_drag * airspeed * balance.per_damping + length_squared(balance.turning()), 1);
    const Lanes<T> change = (length(balance.under(pull)) - airspeed) / (1 + slope);
    airspeed = select(open, airspeed + change, airspeed);
    open &= abs(change) > airspeed * (tolerance * (1.0 / 64) + 4 * epsilon<T>);
  }
  const Balance<T> balance(law, airspeed);
  // Linear drag can hold the body to a drift far slower than the wind, in which u + wind cancels.
  const Lanes<T> wind_rate = law.drag_factor(airspeed);
  const Vec3<T> drift =
      balance.under(law.gravity + law.wind * wind_rate - cross(balance.lift, law.wind));
  return select(law.drag > wind_rate + largest_magnitude(balance.lift), drift,
                balance.under(pull) + law.wind);
}

}  // namespace volley::VOLLEY_TARGET
