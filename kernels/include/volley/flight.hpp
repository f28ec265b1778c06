#pragma once

#include <volley/call.hpp>
#include <volley/column.hpp>
#include <volley/integrator.hpp>

namespace volley {

/// A value in brackets is a default; an input without one is required.
template <class T>
struct FlightInputs {
  Vector<T> position{};
  Vector<T> velocity{};
  Vector<T> gravity{};
  Column<T> drag{};         // [0] linear, per second
  Integrator integrator{};  // [exact]
  double step{};            // [none] the engine's fixed time step; only with a stepped integrator
  Column<T> time{};         // negative rewinds
};

template <class T>
struct FlightOutputs {
  Output<Status> status{};
  VectorOutput<T> position{};
  VectorOutput<T> velocity{};
};

/// Where a ball is at a given time.
template <class T>
Result flight(std::size_t count, const FlightInputs<T>& inputs, const FlightOutputs<T>& outputs,
              const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_flight_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_flight_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_flight_f32, volley_flight_f64);
  return detail::Caller::call(options, function, count, &c_inputs, &c_outputs);
}

}  // namespace volley
