// The flight model as the manual states it.
#pragma once

#include <utility>

#include "scalar_ref/flight/flight_model.hpp"

namespace volley::judging {

/// A and B, coded literally.
template <class Number>
std::pair<Number, Number> literal_terms(const scalar_ref::Medium<Number>& medium, Number t) {
  using enum scalar_ref::Integrator;
  using scalar_ref::exp;
  using scalar_ref::log;
  const Number c = medium.drag;
  const Number h = medium.step;
  const bool moves_undamped = medium.integrator == euler || medium.integrator == unity_physics;
  if (c == 0) return {t, t * (medium.integrator == euler ? t - h : t + h) / 2};
  if (medium.integrator == exact) return {(1 - exp(-c * t)) / c, (t - (1 - exp(-c * t)) / c) / c};
  Number r = 1 / (1 + c * h);
  if (medium.integrator == physx || medium.integrator == godot || moves_undamped) r = 1 - c * h;
  if (medium.integrator == bullet_physics) r = exp(h * log(1 - c));
  const Number q = medium.integrator == physx || medium.integrator == box2d_2 ? r : Number(1);
  const Number a = h * r * (1 - exp(t / h * log(r))) / (1 - r);
  if (medium.integrator == euler) return {a / r, h * (t - a / r) / (1 - r)};
  return {moves_undamped ? a / r : a, q * h * (t - a) / (1 - r)};
}

}  // namespace volley::judging
