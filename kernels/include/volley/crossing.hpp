#pragma once

#include <volley/call.hpp>
#include <volley/column.hpp>
#include <volley/integrator.hpp>

namespace volley {

/// Which passes count, by their direction relative to the plane's normal.
enum class Sense : std::uint64_t {
  any = VOLLEY_SENSE_ANY,
  against = VOLLEY_SENSE_AGAINST,
  along = VOLLEY_SENSE_ALONG
};

/// A value in brackets is a default; an input without one is required.
template <class T>
struct CrossingInputs {
  Vector<T> position{};
  Vector<T> velocity{};
  Vector<T> gravity{};
  Column<T> drag{};         // [0] linear, per second
  Integrator integrator{};  // [exact]
  double step{};            // [none] the engine's fixed time step; only with a stepped integrator
  Vector<T> plane_point{};
  Vector<T> plane_normal{};  // any non-zero length
  Column<T> radius{};        // [0]
  Column<T> max_time{};      // [infinity]
  Sense sense{};             // [any]
};

template <class T>
struct CrossingOutputs {
  Output<Status> status{};
  Output<T> time{};
  VectorOutput<T> position{};  // of the centre
  VectorOutput<T> velocity{};
};

/// When and where a ball passes a plane.
template <class T>
Result crossing(std::size_t count, const CrossingInputs<T>& inputs,
                const CrossingOutputs<T>& outputs, const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_crossing_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_crossing_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_crossing_f32, volley_crossing_f64);
  return detail::Caller::call(options, function, count, &c_inputs, &c_outputs);
}

}  // namespace volley
