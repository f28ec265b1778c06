// The law of air, and the inputs that it adds to a row.
#pragma once

#include "scalar_ref/flight/flight_model.hpp"

namespace volley::scalar_ref {

template <class T>
struct Air {
  T air_drag{};
  T spin_drag{};
  T magnus{};
  T magnus_saturation{};
  Vec3<T> wind{};
  Vec3<T> spin{};
  T tolerance{};  // 0 for the default

  bool is_well_formed() const {
    return is_finite_and_not_negative(air_drag) && is_finite_and_not_negative(spin_drag) &&
           is_finite_and_not_negative(magnus) && is_finite_and_not_negative(magnus_saturation) &&
           is_finite(wind) && is_finite(spin);
  }
  bool is_within(const PromisedRange& range) const {
    return range.holds(length(wind), length(spin)) && magnus_saturation <= T(range.high) &&
           max(air_drag, max(spin_drag, magnus)) <= T(range.high);
  }
  /// Whether the row keeps its closed form.
  bool is_vacuum() const {
    return is_well_formed() && air_drag == T(0) && spin_drag == T(0) && magnus == T(0);
  }
  T tolerance_or_default() const { return tolerance == T(0) ? T(1e-4) : tolerance; }
  /// To which a reference follows the path, so that its own error does not count.
  T accuracy() const { return max(tolerance_or_default() * T(1e-5), T(1e-15)); }

  /// The accelerations of a body that moves through the air at `u`.
  Vec3<T> resistance(const Vec3<T>& u) const {
    return u * -(air_drag * length(u) + spin_drag * length(spin));
  }
  Vec3<T> lift(const Vec3<T>& u) const {
    if (magnus == T(0) || is_zero(u)) return {};
    return cross(spin, u) * (magnus / (T(1) + magnus_saturation * length(spin) / length(u)));
  }
  Vec3<T> acceleration(const Vec3<T>& velocity) const {
    return resistance(velocity - wind) + lift(velocity - wind);
  }
};

template <class To, class From>
Air<To> air_cast(const Air<From>& air) {
  return {static_cast<To>(air.air_drag), static_cast<To>(air.spin_drag),
          static_cast<To>(air.magnus),   static_cast<To>(air.magnus_saturation),
          vec3_cast<To>(air.wind),       vec3_cast<To>(air.spin),
          static_cast<To>(air.tolerance)};
}

/// A kernel's row with the inputs of air. Double holds the rows of either precision exactly.
template <class Row>
struct InAir : Row, Air<double> {
  const Air<double>& air() const { return *this; }
  Air<double>& air() { return *this; }
  using Row::is_within;
  bool is_well_formed() const { return Row::is_well_formed() && air().is_well_formed(); }
};

}  // namespace volley::scalar_ref
