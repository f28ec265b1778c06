#pragma once

#include <volley/call.hpp>
#include <volley/column.hpp>
#include <volley/integrator.hpp>

namespace volley {

/// Which of two shots: the first time the target comes within reach, or the time it leaves it.
enum class Arc : std::uint8_t { low = VOLLEY_ARC_LOW, high = VOLLEY_ARC_HIGH };

/// A value in brackets is a default; an input without one is required.
template <class T>
struct BallisticInputs {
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
  Vector<T> gravity{};
  Column<T> drag{};         // [0] linear, per second
  Integrator integrator{};  // [exact]
  double step{};            // [none] the engine's fixed time step; only with a stepped integrator
  Vector<T> target_acceleration{};  // [0]
  Column<T> thrust{};               // [0] acceleration along `direction`
  Column<Arc> arc{};                // [low]
};

template <class T>
struct BallisticOutputs {
  Output<Status> status{};
  Output<T> time{};             // of flight
  VectorOutput<T> direction{};  // unit
  VectorOutput<T> velocity{};   // to give the projectile, inherited part included
  VectorOutput<T> impact{};     // where the target is when hit
  VectorOutput<T> aim_point{};  // where to draw the lead reticle
};

/// A lobbed or powered shot at a moving target.
template <class T>
Result ballistic(std::size_t count, const BallisticInputs<T>& inputs,
                 const BallisticOutputs<T>& outputs, const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_ballistic_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_ballistic_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_ballistic_f32, volley_ballistic_f64);
  return detail::Caller::call(options, function, count, &c_inputs, &c_outputs);
}

}  // namespace volley
