// In air an answer is flown by the reference, and held to the default tolerance.
#include <algorithm>

#include "bench/referee/referee.hpp"
#include "scalar_ref/air/aim.hpp"
#include "scalar_ref/air/flight.hpp"
#include "support/kernels/ballistic.hpp"

namespace volley::bench {
namespace {

using Answers = support::Columns<double>;
using Vector = scalar_ref::Vec3<double>;

constexpr double accuracy = 1e-9;

Vector vector_of(const Answers& answers, const char* output, std::size_t row) {
  return scalar_ref::vec3_cast<double>(answers.point(output, row));
}

double tolerance_of(const Trial& trial) { return std::max(1e-4, trial.leniency.slack); }

/// Whether the ball is where the answer says after `time`, and as fast, and `gap` is within tol.
template <class Row>
bool is_on_the_path(const Row& ball, double time, const Answers& answers, std::size_t row,
                    double tolerance, double gap) {
  const auto state = scalar_ref::fly<double>(ball, ball, ball.velocity, time, accuracy);
  if (!state) return false;
  const double error =
      length(vector_of(answers, "position", row) - (ball.position + state->travel));
  return std::max(error, std::abs(gap)) <= tolerance * state->length &&
         length(vector_of(answers, "velocity", row) - state->velocity) <=
             tolerance * state->top_speed;
}

IsRight flight_rule(const Trial& trial) {
  return [&, balls = support::read_rows<scalar_ref::AirFlightRow>(trial.exact.inputs)](
             const Answers& answers, std::size_t row) {
    return status_of(answers, row) == Status::hit &&
           is_on_the_path(balls[row], balls[row].time, answers, row, tolerance_of(trial), 0);
  };
}

IsRight landing_rule(const Trial& trial) {
  return [&, balls = support::read_rows<scalar_ref::AirCrossingRow>(trial.exact.inputs)](
             const Answers& answers, std::size_t row) {
    const double gap = answers.get("position", row, 1) - balls[row].radius;
    return status_of(answers, row) == Status::hit &&
           is_on_the_path(balls[row], answers.get("time", row), answers, row, tolerance_of(trial),
                          gap);
  };
}

/// Whether a shot 1% slower could hit too, so that the low arc is promised.
bool is_well_within_reach(const scalar_ref::AirBallisticRow& lob) {
  const auto easiest = scalar_ref::first_spell(lob, 1e-5).easiest;
  return easiest && easiest->power() <= 0.99;
}

bool ends_on_target(const scalar_ref::AirBallisticRow& lob, const Vector& direction, double time,
                    double tolerance) {
  const auto end =
      scalar_ref::path_of<double>(lob, direction, direction * lob.speed, accuracy).fly_to(time);
  return end && length(end->travel - lob.line_of_sight(time)) <= tolerance * end->length;
}

IsRight low_arc_rule(const Trial& trial) {
  using Lob = scalar_ref::AirBallisticRow;
  return [&, lobs = support::read_ballistic_rows<double, Lob>(trial.exact.inputs)](
             const Answers& answers, std::size_t row) {
    const double time = answers.get("time", row);
    const double earliest = trial.exact.outputs.get("time", row);
    const Status status = status_of(answers, row);
    const bool is_real = status == Status::hit
                             ? ends_on_target(lobs[row], vector_of(answers, "direction", row), time,
                                              tolerance_of(trial))
                             : status == Status::miss;
    return is_real && (time <= 1.05 * earliest || !is_well_within_reach(lobs[row]));
  };
}

const AddRule flights({"flight/fly_balls", "flight/fly_balls_ticks"}, flight_rule);
const AddRule landings({"crossing/fly_balls", "crossing/fly_balls_ticks"}, landing_rule);
const AddRule low_arcs({"ballistic/lobs_air", "ballistic/lobs_air_ticks"}, low_arc_rule);

}  // namespace
}  // namespace volley::bench
