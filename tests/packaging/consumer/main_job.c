/* The main job in C99. main_job.cpp explains the rows and their answers. */
#include <volley/volley.h>

#include <stdio.h>

enum { count = 100000 };

static float positions[count][3];
static uint8_t status[count];
static float times[count];
static volley_error error = {.size = sizeof error};

static float scale_of(int row) { return 1 + (float)row / count; }

static int all_hit(const char* name, int32_t code, float time_per_scale) {
  int right = 0;
  for (int row = 0; row < count; ++row) {
    const float ratio = times[row] / (time_per_scale * scale_of(row));
    right += status[row] == VOLLEY_HIT && ratio > 0.9999F && ratio < 1.0001F;
  }
  printf("%s: %d of %d right %s\n", name, right, count, error.message);
  return code == VOLLEY_OK && right == count;
}

int main(void) {
  const volley_options options = {.size = sizeof options, .threads = -1};
  const volley_vector points =
      volley_vectors(VOLLEY_ARRAY_F32, 3, positions, sizeof positions[0], count);
  const volley_output statuses = volley_output_array(VOLLEY_ARRAY_U8, status, 1, count);
  const volley_output time = volley_output_array(VOLLEY_ARRAY_F32, times, sizeof(float), count);

  for (int row = 0; row < count; ++row) positions[row][0] = 400 * scale_of(row);
  const volley_intercept_inputs shots = {.size = sizeof shots,
                                         .shooter_position = volley_vector_value(0, 0, 0),
                                         .target_position = points,
                                         .target_velocity = volley_vector_value(0, 0, 30),
                                         .speed = volley_value(50)};
  const volley_intercept_outputs aims = {.size = sizeof aims, .status = statuses, .time = time};
  const int32_t aimed = volley_intercept_f32(count, &shots, &aims, &options, &error);
  if (!all_hit("intercept", aimed, 10)) return 1;

  for (int row = 0; row < count; ++row) {
    positions[row][0] = 0.5F;
    positions[row][1] = 0.1F + 0.25F * scale_of(row);
  }
  const volley_bat_ball_inputs swings = {.size = sizeof swings,
                                         .knob_from = volley_vector_value(0, 0, 0),
                                         .knob_to = volley_vector_value(0, 1, 0),
                                         .tip_from = volley_vector_value(1, 0, 0),
                                         .tip_to = volley_vector_value(1, 1, 0),
                                         .ball_from = points,
                                         .ball_to = points,
                                         .ball_radius = volley_value(0.05),
                                         .bat_radius = volley_value(0.05),
                                         .duration = volley_value(1)};
  const volley_bat_ball_outputs hits = {.size = sizeof hits, .status = statuses, .time = time};
  const int32_t swung = volley_bat_ball_f32(count, &swings, &hits, &options, &error);
  return all_hit("bat_ball", swung, 0.25F) ? 0 : 1;
}
