/* C99, in 2D: a row of turrets leads one runner, straight from the game's array of structs. */
#include <volley/volley.h>

#include <math.h>
#include <stdio.h>

typedef struct {
  float position[2];
  float shot_speed;
  uint8_t status;
  float time;
  float direction[2];
} Turret;

enum { count = 3 };

int main(void) {
  Turret turrets[count] = {{.position = {0, 0}, .shot_speed = 40},
                           {.position = {60, 0}, .shot_speed = 25},
                           {.position = {-50, 0}, .shot_speed = 5}};
  const float runner_x = 10, runner_y = 30, runner_speed = 8; /* along +x */
  const int64_t stride = sizeof(Turret);

  const volley_intercept_inputs inputs = {
      .size = sizeof inputs,
      .shooter_position = volley_vectors(VOLLEY_ARRAY_F32, 2, turrets->position, stride, count),
      .target_position = volley_vector_value(runner_x, runner_y, 0),
      .target_velocity = volley_vector_value(runner_speed, 0, 0),
      .speed = volley_array(VOLLEY_ARRAY_F32, &turrets->shot_speed, stride, count)};
  const volley_intercept_outputs outputs = {
      .size = sizeof outputs,
      .status = volley_output_array(VOLLEY_ARRAY_U8, &turrets->status, stride, count),
      .time = volley_output_array(VOLLEY_ARRAY_F32, &turrets->time, stride, count),
      .direction = volley_output_vectors(VOLLEY_ARRAY_F32, 2, turrets->direction, stride, count)};
  volley_error error = {.size = sizeof error};
  if (volley_intercept_f32(count, &inputs, &outputs, NULL, &error) != VOLLEY_OK) {
    puts(error.message);
    return 1;
  }

  int hits = 0;
  for (int i = 0; i < count; ++i) {
    const Turret* turret = &turrets[i];
    if (turret->status != VOLLEY_HIT) {
      printf("turret %d holds its fire\n", i);
      continue;
    }
    const float range = turret->shot_speed * turret->time;
    const float x = turret->position[0] + range * turret->direction[0];
    const float y = turret->position[1] + range * turret->direction[1];
    printf("turret %d hits at (%.1f, %.1f) after %.2f s\n", i, x, y, turret->time);
    if (hypotf(x - (runner_x + runner_speed * turret->time), y - runner_y) < 0.001F) ++hits;
  }
  return hits == 2 && turrets[2].status == VOLLEY_MISS ? 0 : 1;
}
