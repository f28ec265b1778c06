#pragma once

#include <volley/call.hpp>
#include <volley/column.hpp>

namespace volley {

/// A value in brackets is a default; an input without one is required.
template <class T>
struct InterceptInputs {
  Vector<T> shooter_position{};
  Vector<T> shooter_velocity{};  // [0]
  Vector<T> target_position{};
  Vector<T> target_velocity{};          // [0]
  Column<T> speed{};                    // of the shot; infinity is a beam
  Column<T> inherit{};                  // [1] share of the shooter's velocity that the shot takes
  Column<T> delay{};                    // [0] before the shot leaves
  Column<T> barrel{};                   // [0] how far ahead of the shooter the shot starts
  Column<T> max_time{};                 // [infinity] of flight
  Column<std::int32_t> target_index{};  // [none] the target of each row, or -1
};

template <class T>
struct InterceptOutputs {
  Output<Status> status{};
  Output<T> time{};             // of flight
  VectorOutput<T> direction{};  // unit
  VectorOutput<T> impact{};     // where the target is when hit
  VectorOutput<T> aim_point{};  // where to draw the lead reticle
};

/// A straight shot at a moving target.
template <class T>
Result intercept(std::size_t count, const InterceptInputs<T>& inputs,
                 const InterceptOutputs<T>& outputs, const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_intercept_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_intercept_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_intercept_f32, volley_intercept_f64);
  return detail::Caller::call(options, function, count, &c_inputs, &c_outputs);
}

}  // namespace volley
