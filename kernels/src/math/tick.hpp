// An engine's tick in air.
//
// Every integrator keeps the share r of the velocity, and adds q h times gravity and air. With the
// linear drag (1 - r) / (q h) in the law, that is one Euler step of the velocity, of length q h.
#pragma once

#include "math/flight_model.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct TickGains {
  Lanes<T> velocity;  // q: the velocity gains q h times the law's acceleration
  Lanes<T> chord;     // the body moves at this times the new velocity, or under `euler` the old
};

template <class T>
struct Tick {
  Lanes<T> drag;  // for the law; NaN if the engine's is not valid
  TickGains<T> gains;
};

template <class T>
VOLLEY_NOINLINE Tick<T> tick_of(Integrator integrator, T step, Lanes<T> drag) {
  const Lanes<T> rate = stepped_model(integrator, step, drag).rate.high;
  const Curves<T> one = curves_at<Drag::any, T>(rate * step, 1);  // fade = r
  const Lanes<T> q = damps_gravity(integrator) ? one.fade : 1;
  return {rate * one.coast / q, {q, integrator == Integrator::unity_physics ? 1 / one.fade : 1}};
}

}  // namespace volley::VOLLEY_TARGET
