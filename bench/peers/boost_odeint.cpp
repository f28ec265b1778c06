#include <array>

#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/generation/generation_runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/generation/make_controlled.hpp>

#include "bench/peers/air.hpp"

namespace volley::peers {

void odeint_flight(const FlyBall* balls, BallState* states, std::size_t count, Ballpark park,
                   float time) {
  namespace odeint = boost::numeric::odeint;
  using State = std::array<float, 6>;
  // The quickest of a grid of settings at which every fly ball is within 1e-4 of its path's length.
  constexpr float absolute_error = 2e-3F;
  constexpr float relative_error = 1e-4F;
  constexpr float first_step = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [p, v, spin] = balls[i];
    const auto law = [forces = BallForces(park, spin)](const State& now, State& rate, float) {
      const Vec acceleration = forces({now[3], now[4], now[5]});
      rate = {now[3], now[4], now[5], acceleration.x, acceleration.y, acceleration.z};
    };
    State state{p.x, p.y, p.z, v.x, v.y, v.z};
    odeint::integrate_adaptive(odeint::make_controlled<odeint::runge_kutta_dopri5<State, float>>(
                                   absolute_error, relative_error),
                               law, state, 0.0F, time, first_step);
    states[i] = {Status::hit, {state[0], state[1], state[2]}, {state[3], state[4], state[5]}};
  }
}

}  // namespace volley::peers
