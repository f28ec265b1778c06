// The C ABI of the kernels that need nothing but their rows.
#include <volley/volley.h>

#include "batch/float_mode.hpp"
#include "batch/plan.hpp"
#include "batch/threads.hpp"
#include "schema/approach.hpp"
#include "schema/ballistic.hpp"
#include "schema/bat_ball.hpp"
#include "schema/crossing.hpp"
#include "schema/flight.hpp"
#include "schema/intercept.hpp"
#include "schema/roots.hpp"

namespace {

using volley::EntryPoints;
namespace batch = volley::batch;
namespace schema = volley::schema;

template <const schema::Kernel& Kernel, volley::Solve* EntryPoints::*Solve>
int32_t run(size_t real_bytes, size_t count, const void* inputs, const void* outputs,
            const volley_options* options, volley_error* error) {
  static_assert(Kernel.inputs.columns() <= volley::max_input_columns &&
                Kernel.outputs.columns() <= volley::max_output_columns);
  const batch::StandardFloatMode mode;
  batch::Plan plan;
  const int32_t code =
      batch::make_plan({Kernel, real_bytes, count, inputs, outputs, options, error}, plan);
  if (code == VOLLEY_OK) batch::run_plan(plan, plan.entry_points->*Solve);
  return code;
}

constexpr auto run_intercept = run<schema::intercept, &EntryPoints::intercept>;
constexpr auto run_ballistic = run<schema::ballistic, &EntryPoints::ballistic>;
constexpr auto run_bat_ball = run<schema::bat_ball, &EntryPoints::bat_ball>;
constexpr auto run_flight = run<schema::flight, &EntryPoints::flight>;
constexpr auto run_crossing = run<schema::crossing, &EntryPoints::crossing>;
constexpr auto run_approach = run<schema::approach, &EntryPoints::approach>;
constexpr auto run_roots = run<schema::roots, &EntryPoints::roots>;

}  // namespace

const char* volley_version(void) { return VOLLEY_VERSION; }

int32_t volley_intercept_f32(size_t count, const volley_intercept_inputs* inputs,
                             const volley_intercept_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run_intercept(sizeof(float), count, inputs, outputs, options, error);
}

int32_t volley_intercept_f64(size_t count, const volley_intercept_inputs* inputs,
                             const volley_intercept_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run_intercept(sizeof(double), count, inputs, outputs, options, error);
}

int32_t volley_ballistic_f32(size_t count, const volley_ballistic_inputs* inputs,
                             const volley_ballistic_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run_ballistic(sizeof(float), count, inputs, outputs, options, error);
}

int32_t volley_ballistic_f64(size_t count, const volley_ballistic_inputs* inputs,
                             const volley_ballistic_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run_ballistic(sizeof(double), count, inputs, outputs, options, error);
}

int32_t volley_bat_ball_f32(size_t count, const volley_bat_ball_inputs* inputs,
                            const volley_bat_ball_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run_bat_ball(sizeof(float), count, inputs, outputs, options, error);
}

int32_t volley_bat_ball_f64(size_t count, const volley_bat_ball_inputs* inputs,
                            const volley_bat_ball_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run_bat_ball(sizeof(double), count, inputs, outputs, options, error);
}

int32_t volley_flight_f32(size_t count, const volley_flight_inputs* inputs,
                          const volley_flight_outputs* outputs, const volley_options* options,
                          volley_error* error) {
  return run_flight(sizeof(float), count, inputs, outputs, options, error);
}

int32_t volley_flight_f64(size_t count, const volley_flight_inputs* inputs,
                          const volley_flight_outputs* outputs, const volley_options* options,
                          volley_error* error) {
  return run_flight(sizeof(double), count, inputs, outputs, options, error);
}

int32_t volley_crossing_f32(size_t count, const volley_crossing_inputs* inputs,
                            const volley_crossing_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run_crossing(sizeof(float), count, inputs, outputs, options, error);
}

int32_t volley_crossing_f64(size_t count, const volley_crossing_inputs* inputs,
                            const volley_crossing_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run_crossing(sizeof(double), count, inputs, outputs, options, error);
}

int32_t volley_approach_f32(size_t count, const volley_approach_inputs* inputs,
                            const volley_approach_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run_approach(sizeof(float), count, inputs, outputs, options, error);
}

int32_t volley_approach_f64(size_t count, const volley_approach_inputs* inputs,
                            const volley_approach_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run_approach(sizeof(double), count, inputs, outputs, options, error);
}

int32_t volley_roots_f32(size_t count, const volley_roots_inputs* inputs,
                         const volley_roots_outputs* outputs, const volley_options* options,
                         volley_error* error) {
  return run_roots(sizeof(float), count, inputs, outputs, options, error);
}

int32_t volley_roots_f64(size_t count, const volley_roots_inputs* inputs,
                         const volley_roots_outputs* outputs, const volley_options* options,
                         volley_error* error) {
  return run_roots(sizeof(double), count, inputs, outputs, options, error);
}
