#pragma once

#include <volley/call.hpp>
#include <volley/column.hpp>

namespace volley {

enum class Motion : std::uint64_t {
  linear = VOLLEY_MOTION_LINEAR,  // knob and tip each move on a straight line
  rigid = VOLLEY_MOTION_RIGID,    // the bat turns about `pivot` at a constant rate
};

/// A value in brackets is a default; an input without one is required.
template <class T>
struct BatBallInputs {
  Vector<T> knob_from{};
  Vector<T> knob_to{};
  Vector<T> tip_from{};
  Vector<T> tip_to{};
  Vector<T> ball_from{};
  Vector<T> ball_to{};
  Column<T> ball_radius{};
  Column<T> bat_radius{};   // at the tip
  Column<T> knob_radius{};  // [bat_radius]
  Column<T> duration{};     // of the frame, above 0
  Motion motion{};          // [linear]
  double pivot{};           // [0] the point of a rigid bat that moves straight: knob 0, tip 1
};

template <class T>
struct BatBallOutputs {
  Output<Status> status{};
  Output<T> time{};                // 0 to `duration`
  VectorOutput<T> point{};         // on the bat's surface
  VectorOutput<T> normal{};        // unit, bat to ball
  Output<T> along{};               // knob 0, tip 1
  Output<T> depth{};               // of an overlap, else 0
  VectorOutput<T> bat_velocity{};  // at the contact
  Output<T> closing_speed{};       // negative if the ball is already leaving
};

/// The first contact of a ball and a swung bat within one frame.
template <class T>
Result bat_ball(std::size_t count, const BatBallInputs<T>& inputs, const BatBallOutputs<T>& outputs,
                const Options& options = {}) {
  const auto c_inputs = detail::to_c<volley_bat_ball_inputs>(inputs);
  const auto c_outputs = detail::to_c<volley_bat_ball_outputs>(outputs);
  const auto function = detail::by_precision<T>(volley_bat_ball_f32, volley_bat_ball_f64);
  return detail::Caller::call(options, function, count, &c_inputs, &c_outputs);
}

}  // namespace volley
