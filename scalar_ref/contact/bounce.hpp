// The ball after a contact, worked in the contact's own axes: the normal, and the line of slip.
#pragma once

#include "scalar_ref/contract/promised_range.hpp"
#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

template <class T>
struct BounceRow {
  Vec3<T> velocity{};
  Vec3<T> spin{};
  Vec3<T> normal{};
  Vec3<T> surface_velocity{};
  T radius{};
  T restitution{};
  T friction{};
  T grip{};
  T inertia = T(0.4);
  T mass_ratio{};
  T along{};
  T balance{};
  T gyration = infinity<T>;

  bool is_well_formed() const {
    const auto is_fraction = [](const T& share) { return share >= T(0) && share <= T(1); };
    return is_finite(velocity) && is_finite(spin) && is_finite(normal) &&
           is_finite(surface_velocity) && is_finite_and_not_negative(radius) &&
           is_fraction(restitution) && is_finite_and_not_negative(friction) && is_fraction(grip) &&
           isfinite(inertia) && inertia > T(0) && is_finite_and_not_negative(mass_ratio) &&
           isfinite(along) && isfinite(balance) && gyration > T(0);
  }
  /// The contact's distance from the bat's centre of mass, in radii of gyration.
  T lever() const { return isfinite(gyration) ? abs(along - balance) / gyration : T(0); }
  /// The ball's mass over the mass that the bat shows at the contact.
  T recoil() const { return mass_ratio + mass_ratio * lever() * lever(); }
  /// Speeds may be as small as they like.
  bool is_within(const PromisedRange& range) const {
    const auto is_modest = [&](const auto&... sizes) { return ((sizes <= T(range.high)) && ...); };
    return range.holds(radius, inertia) &&
           is_modest(length(velocity), length(surface_velocity), length(spin), friction, abs(along),
                     abs(balance), lever(), recoil());
  }
};

template <class T>
struct BounceAnswer {
  Status status = Status::invalid;
  Vec3<T> velocity{};
  Vec3<T> spin{};
};

/// For a well-formed row of any size.
template <class T>
BounceAnswer<T> bounce_unchecked(const BounceRow<T>& row) {
  const Vec3<T> normal = unit(row.normal, Vec3<T>{});
  const Vec3<T> relative = row.velocity - row.surface_velocity;
  const T closing_speed = -dot(relative, normal);
  if (!(closing_speed > T(0))) return {Status::miss, row.velocity, row.spin};

  // The contact point is at -radius * normal. Crossing twice leaves the part in the surface.
  const Vec3<T> point_velocity = relative + cross(normal, row.spin * row.radius);
  const Vec3<T> slip = cross(cross(normal, point_velocity), normal);
  const Vec3<T> tangent = unit(slip, Vec3<T>{});

  // The masses that the contact shows along each axis, in units of the ball's.
  const bool turns = row.radius > T(0);
  const T normal_mass = T(1) / (T(1) + row.recoil());
  const T tangent_mass = T(1) / (T(1) + row.recoil() + (turns ? T(1) / row.inertia : T(0)));
  const T push = normal_mass * (T(1) + row.restitution) * closing_speed;
  const T rub = min(tangent_mass * (T(1) + row.grip) * length(slip), row.friction * push);
  const T turn = turns ? rub / row.inertia / row.radius : T(0);
  return {Status::hit, row.velocity + normal * push - tangent * rub,
          row.spin + cross(normal, tangent) * turn};
}

template <class T>
BounceAnswer<T> bounce(const BounceRow<T>& row) {
  if (!row.is_well_formed() || !row.is_within(promised_range<T>.widened())) return {};
  return bounce_unchecked(row);
}

}  // namespace volley::scalar_ref
