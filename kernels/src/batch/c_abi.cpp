// The C ABI of the kernels.
#include <volley/volley.h>

#include "batch/run.hpp"
#include "batch/target_set.hpp"
#include "schema/approach.hpp"
#include "schema/ballistic.hpp"
#include "schema/bat_ball.hpp"
#include "schema/crossing.hpp"
#include "schema/flight.hpp"
#include "schema/intercept.hpp"
#include "schema/roots.hpp"
#include "schema/select_target.hpp"

using volley::EntryPoints;
using volley::batch::run;
namespace schema = volley::schema;

const char* volley_version(void) { return VOLLEY_VERSION; }

int32_t volley_intercept_f32(size_t count, const volley_intercept_inputs* inputs,
                             const volley_intercept_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run<schema::intercept, float>(&EntryPoints::intercept, count, inputs, outputs, options,
                                       error);
}

int32_t volley_intercept_f64(size_t count, const volley_intercept_inputs* inputs,
                             const volley_intercept_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run<schema::intercept, double>(&EntryPoints::intercept, count, inputs, outputs, options,
                                        error);
}

int32_t volley_ballistic_f32(size_t count, const volley_ballistic_inputs* inputs,
                             const volley_ballistic_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run<schema::ballistic, float>(&EntryPoints::ballistic, count, inputs, outputs, options,
                                       error);
}

int32_t volley_ballistic_f64(size_t count, const volley_ballistic_inputs* inputs,
                             const volley_ballistic_outputs* outputs, const volley_options* options,
                             volley_error* error) {
  return run<schema::ballistic, double>(&EntryPoints::ballistic, count, inputs, outputs, options,
                                        error);
}

int32_t volley_bat_ball_f32(size_t count, const volley_bat_ball_inputs* inputs,
                            const volley_bat_ball_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run<schema::bat_ball, float>(&EntryPoints::bat_ball, count, inputs, outputs, options,
                                      error);
}

int32_t volley_bat_ball_f64(size_t count, const volley_bat_ball_inputs* inputs,
                            const volley_bat_ball_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run<schema::bat_ball, double>(&EntryPoints::bat_ball, count, inputs, outputs, options,
                                       error);
}

int32_t volley_flight_f32(size_t count, const volley_flight_inputs* inputs,
                          const volley_flight_outputs* outputs, const volley_options* options,
                          volley_error* error) {
  return run<schema::flight, float>(&EntryPoints::flight, count, inputs, outputs, options, error);
}

int32_t volley_flight_f64(size_t count, const volley_flight_inputs* inputs,
                          const volley_flight_outputs* outputs, const volley_options* options,
                          volley_error* error) {
  return run<schema::flight, double>(&EntryPoints::flight, count, inputs, outputs, options, error);
}

int32_t volley_crossing_f32(size_t count, const volley_crossing_inputs* inputs,
                            const volley_crossing_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run<schema::crossing, float>(&EntryPoints::crossing, count, inputs, outputs, options,
                                      error);
}

int32_t volley_crossing_f64(size_t count, const volley_crossing_inputs* inputs,
                            const volley_crossing_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run<schema::crossing, double>(&EntryPoints::crossing, count, inputs, outputs, options,
                                       error);
}

int32_t volley_approach_f32(size_t count, const volley_approach_inputs* inputs,
                            const volley_approach_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run<schema::approach, float>(&EntryPoints::approach, count, inputs, outputs, options,
                                      error);
}

int32_t volley_approach_f64(size_t count, const volley_approach_inputs* inputs,
                            const volley_approach_outputs* outputs, const volley_options* options,
                            volley_error* error) {
  return run<schema::approach, double>(&EntryPoints::approach, count, inputs, outputs, options,
                                       error);
}

int32_t volley_roots_f32(size_t count, const volley_roots_inputs* inputs,
                         const volley_roots_outputs* outputs, const volley_options* options,
                         volley_error* error) {
  return run<schema::roots, float>(&EntryPoints::roots, count, inputs, outputs, options, error);
}

int32_t volley_roots_f64(size_t count, const volley_roots_inputs* inputs,
                         const volley_roots_outputs* outputs, const volley_options* options,
                         volley_error* error) {
  return run<schema::roots, double>(&EntryPoints::roots, count, inputs, outputs, options, error);
}

int32_t volley_select_target_f32(size_t count, const volley_target_set* set,
                                 const volley_select_target_inputs* inputs,
                                 const volley_select_target_outputs* outputs,
                                 const volley_options* options, volley_error* error) {
  return volley::batch::run_query<schema::select_target, float>(
      &EntryPoints::select_target, count, set, inputs, outputs, options, error);
}

int32_t volley_select_target_f64(size_t count, const volley_target_set* set,
                                 const volley_select_target_inputs* inputs,
                                 const volley_select_target_outputs* outputs,
                                 const volley_options* options, volley_error* error) {
  return volley::batch::run_query<schema::select_target, double>(
      &EntryPoints::select_target, count, set, inputs, outputs, options, error);
}
