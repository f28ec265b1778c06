/* Usage: solve KERNEL f32|f64 ROWS TARGETS. Solves the field files through the C ABI. */
#include <volley/volley.h>

#include "field_files.h"

static uint32_t real;
static size_t count;
static size_t target_count;
static volley_error error = {.size = sizeof error};

static int is_f32(void) { return real == VOLLEY_ARRAY_F32; }

static int64_t bytes_of(uint32_t kind) {
  if (kind == VOLLEY_ARRAY_U8) return 1;
  return kind == VOLLEY_ARRAY_F64 ? 8 : 4;
}

static volley_column column(const char* name, uint32_t kind) {
  const FieldFile file = map_field("in", name);
  return volley_array(kind, file.data, bytes_of(kind), file.bytes / bytes_of(kind));
}

static volley_vector vector(const char* name) {
  const FieldFile file = map_field("in", name);
  const int64_t stride = 3 * bytes_of(real);
  return volley_vectors(real, 3, file.data, stride, file.bytes / stride);
}

static uint64_t choice(const char* name) { return *(uint64_t*)map_field("in", name).data; }
static double number(const char* name) { return *(double*)map_field("in", name).data; }

static volley_output output(const char* name, uint32_t kind) {
  return volley_output_array(kind, map_field("out", name).data, bytes_of(kind), count);
}

static volley_vector_output vector_output(const char* name) {
  return volley_output_vectors(real, 3, map_field("out", name).data, 3 * bytes_of(real), count);
}

static int32_t build(volley_target_set* set) {
  const volley_target_set_inputs inputs = {
      .size = sizeof inputs,
      .target_position = vector("target_position"),
      .target_velocity = vector("target_velocity"),
      .target_layers = column("target_layers", VOLLEY_ARRAY_U32)};
  return (is_f32() ? volley_target_set_build_f32 : volley_target_set_build_f64)(
      target_count, set, &inputs, NULL, &error);
}

static int32_t intercept(void) {
  const volley_intercept_inputs inputs = {.size = sizeof inputs,
                                          .shooter_position = vector("shooter_position"),
                                          .shooter_velocity = vector("shooter_velocity"),
                                          .target_position = vector("target_position"),
                                          .target_velocity = vector("target_velocity"),
                                          .speed = column("speed", real),
                                          .inherit = column("inherit", real),
                                          .delay = column("delay", real),
                                          .barrel = column("barrel", real),
                                          .max_time = column("max_time", real),
                                          .target_index = column("target_index", VOLLEY_ARRAY_I32)};
  const volley_intercept_outputs outputs = {.size = sizeof outputs,
                                            .status = output("status", VOLLEY_ARRAY_U8),
                                            .time = output("time", real),
                                            .direction = vector_output("direction"),
                                            .impact = vector_output("impact"),
                                            .aim_point = vector_output("aim_point")};
  return (is_f32() ? volley_intercept_f32 : volley_intercept_f64)(count, &inputs, &outputs, NULL,
                                                                  &error);
}

static int32_t ballistic(void) {
  const volley_ballistic_inputs inputs = {.size = sizeof inputs,
                                          .shooter_position = vector("shooter_position"),
                                          .shooter_velocity = vector("shooter_velocity"),
                                          .target_position = vector("target_position"),
                                          .target_velocity = vector("target_velocity"),
                                          .speed = column("speed", real),
                                          .inherit = column("inherit", real),
                                          .delay = column("delay", real),
                                          .barrel = column("barrel", real),
                                          .max_time = column("max_time", real),
                                          .target_index = column("target_index", VOLLEY_ARRAY_I32),
                                          .gravity = vector("gravity"),
                                          .drag = column("drag", real),
                                          .integrator = choice("integrator"),
                                          .step = number("step"),
                                          .target_acceleration = vector("target_acceleration"),
                                          .thrust = column("thrust", real),
                                          .arc = column("arc", VOLLEY_ARRAY_U8)};
  const volley_ballistic_outputs outputs = {.size = sizeof outputs,
                                            .status = output("status", VOLLEY_ARRAY_U8),
                                            .time = output("time", real),
                                            .direction = vector_output("direction"),
                                            .velocity = vector_output("velocity"),
                                            .impact = vector_output("impact"),
                                            .aim_point = vector_output("aim_point")};
  return (is_f32() ? volley_ballistic_f32 : volley_ballistic_f64)(count, &inputs, &outputs, NULL,
                                                                  &error);
}

static int32_t bat_ball(void) {
  const volley_bat_ball_inputs inputs = {.size = sizeof inputs,
                                         .knob_from = vector("knob_from"),
                                         .knob_to = vector("knob_to"),
                                         .tip_from = vector("tip_from"),
                                         .tip_to = vector("tip_to"),
                                         .ball_from = vector("ball_from"),
                                         .ball_to = vector("ball_to"),
                                         .ball_radius = column("ball_radius", real),
                                         .bat_radius = column("bat_radius", real),
                                         .knob_radius = column("knob_radius", real),
                                         .duration = column("duration", real),
                                         .motion = choice("motion"),
                                         .pivot = number("pivot")};
  const volley_bat_ball_outputs outputs = {.size = sizeof outputs,
                                           .status = output("status", VOLLEY_ARRAY_U8),
                                           .time = output("time", real),
                                           .point = vector_output("point"),
                                           .normal = vector_output("normal"),
                                           .along = output("along", real),
                                           .depth = output("depth", real),
                                           .bat_velocity = vector_output("bat_velocity"),
                                           .closing_speed = output("closing_speed", real)};
  return (is_f32() ? volley_bat_ball_f32 : volley_bat_ball_f64)(count, &inputs, &outputs, NULL,
                                                                &error);
}

static int32_t flight(void) {
  const volley_flight_inputs inputs = {.size = sizeof inputs,
                                       .position = vector("position"),
                                       .velocity = vector("velocity"),
                                       .gravity = vector("gravity"),
                                       .drag = column("drag", real),
                                       .integrator = choice("integrator"),
                                       .step = number("step"),
                                       .time = column("time", real)};
  const volley_flight_outputs outputs = {.size = sizeof outputs,
                                         .status = output("status", VOLLEY_ARRAY_U8),
                                         .position = vector_output("position"),
                                         .velocity = vector_output("velocity")};
  return (is_f32() ? volley_flight_f32 : volley_flight_f64)(count, &inputs, &outputs, NULL, &error);
}

static int32_t crossing(void) {
  const volley_crossing_inputs inputs = {.size = sizeof inputs,
                                         .position = vector("position"),
                                         .velocity = vector("velocity"),
                                         .gravity = vector("gravity"),
                                         .drag = column("drag", real),
                                         .integrator = choice("integrator"),
                                         .step = number("step"),
                                         .plane_point = vector("plane_point"),
                                         .plane_normal = vector("plane_normal"),
                                         .radius = column("radius", real),
                                         .max_time = column("max_time", real),
                                         .sense = choice("sense")};
  const volley_crossing_outputs outputs = {.size = sizeof outputs,
                                           .status = output("status", VOLLEY_ARRAY_U8),
                                           .time = output("time", real),
                                           .position = vector_output("position"),
                                           .velocity = vector_output("velocity")};
  return (is_f32() ? volley_crossing_f32 : volley_crossing_f64)(count, &inputs, &outputs, NULL,
                                                                &error);
}

static int32_t approach(void) {
  const volley_approach_inputs inputs = {.size = sizeof inputs,
                                         .position = vector("position"),
                                         .velocity = vector("velocity"),
                                         .observer = vector("observer"),
                                         .up = vector("up"),
                                         .min_alignment = column("min_alignment", real)};
  const volley_approach_outputs outputs = {.size = sizeof outputs,
                                           .alignment = output("alignment", real),
                                           .status = output("status", VOLLEY_ARRAY_U8)};
  return (is_f32() ? volley_approach_f32 : volley_approach_f64)(count, &inputs, &outputs, NULL,
                                                                &error);
}

static int32_t select_target(void) {
  const volley_select_target_inputs inputs = {
      .size = sizeof inputs,
      .shooter_position = vector("shooter_position"),
      .shooter_velocity = vector("shooter_velocity"),
      .speed = column("speed", real),
      .inherit = column("inherit", real),
      .delay = column("delay", real),
      .barrel = column("barrel", real),
      .max_time = column("max_time", real),
      .target_mask = column("target_mask", VOLLEY_ARRAY_U32),
      .min_range = column("min_range", real),
      .max_range = column("max_range", real),
      .exclude = column("exclude", VOLLEY_ARRAY_I32)};
  const volley_select_target_outputs outputs = {.size = sizeof outputs,
                                                .target = output("target", VOLLEY_ARRAY_I32),
                                                .status = output("status", VOLLEY_ARRAY_U8),
                                                .time = output("time", real),
                                                .direction = vector_output("direction"),
                                                .impact = vector_output("impact"),
                                                .aim_point = vector_output("aim_point")};
  volley_target_set* set = volley_target_set_create();
  int32_t code = build(set);
  if (code == VOLLEY_OK) {
    code = (is_f32() ? volley_select_target_f32 : volley_select_target_f64)(count, set, &inputs,
                                                                            &outputs, NULL, &error);
  }
  volley_target_set_destroy(set);
  return code;
}

static int32_t roots(void) {
  const volley_roots_inputs inputs = {.size = sizeof inputs,
                                      .c4 = column("c4", real),
                                      .c3 = column("c3", real),
                                      .c2 = column("c2", real),
                                      .c1 = column("c1", real),
                                      .c0 = column("c0", real),
                                      .lower = column("lower", real),
                                      .upper = column("upper", real)};
  const volley_roots_outputs outputs = {.size = sizeof outputs,
                                        .status = output("status", VOLLEY_ARRAY_U8),
                                        .count = output("count", VOLLEY_ARRAY_I32),
                                        .root_0 = output("root_0", real),
                                        .root_1 = output("root_1", real),
                                        .root_2 = output("root_2", real),
                                        .root_3 = output("root_3", real)};
  return (is_f32() ? volley_roots_f32 : volley_roots_f64)(count, &inputs, &outputs, NULL, &error);
}

static int32_t solve(const char* kernel) {
  if (strcmp(kernel, "intercept") == 0) return intercept();
  if (strcmp(kernel, "ballistic") == 0) return ballistic();
  if (strcmp(kernel, "bat_ball") == 0) return bat_ball();
  if (strcmp(kernel, "flight") == 0) return flight();
  if (strcmp(kernel, "crossing") == 0) return crossing();
  if (strcmp(kernel, "approach") == 0) return approach();
  if (strcmp(kernel, "select_target") == 0) return select_target();
  if (strcmp(kernel, "roots") == 0) return roots();
  return VOLLEY_ERROR_BAD_OPTION;
}

int main(int argc, char** argv) {
  if (argc != 5) return 2;
  real = strcmp(argv[2], "f32") == 0 ? VOLLEY_ARRAY_F32 : VOLLEY_ARRAY_F64;
  count = strtoul(argv[3], NULL, 10);
  target_count = strtoul(argv[4], NULL, 10);
  const int32_t code = solve(argv[1]);
  fputs(error.message, stderr);
  return code;
}
