// A bat meets a pitch between two frames of a 30 Hz game. In neither frame do they touch.
// Metres and seconds; y is up and the pitch travels along -z.
#include <volley/volley.hpp>

#include <cmath>
#include <cstdio>

int main() {
  const double frame = 1.0 / 30;
  const double ball_radius = 0.0366;
  const double bat_radius = 0.033;

  // The bat, 0.84 m long, turns about its knob from 30 degrees behind +x to 30 degrees ahead.
  const double half_turn = std::acos(-1.0) / 6;
  const double tip_x = 0.84 * std::cos(half_turn);
  const double tip_z = 0.84 * std::sin(half_turn);

  volley::Status status{};
  double time = 0;
  double along = 0;
  double closing_speed = 0;
  double normal[3] = {};
  const volley::Result result =
      volley::bat_ball<double>(1,
                               {.knob_from = {0, 1, 0},
                                .knob_to = {0, 1, 0},
                                .tip_from = {tip_x, 1, -tip_z},
                                .tip_to = {tip_x, 1, tip_z},
                                .ball_from = {0.68, 1.02, 0.72},  // 39 m/s
                                .ball_to = {0.68, 1.02, -0.58},
                                .ball_radius = ball_radius,
                                .bat_radius = bat_radius,
                                .duration = frame,
                                .motion = volley::Motion::rigid},
                               {.status = &status,
                                .time = &time,
                                .normal = volley::vectors(&normal),
                                .along = &along,
                                .closing_speed = &closing_speed});
  if (!result) {
    std::puts(result.message());
    return 1;
  }
  if (status != volley::Status::hit || closing_speed <= 0) {
    std::puts("strike");
    return 1;
  }

  // Bounce the ball off a bat that is much heavier than it.
  const double restitution = 0.5;
  const double kick = (1 + restitution) * closing_speed;
  const double exit_speed = std::hypot(kick * normal[0], kick * normal[1], kick * normal[2] - 39);
  std::printf("contact %.1f ms into the frame, %.0f%% along the bat; the ball leaves at %.0f m/s\n",
              1000 * time, 100 * along, exit_speed);

  // At that time the ball's centre is the two radii from the bat's axis.
  const double angle = half_turn * (2 * time / frame - 1);
  const double ahead_of_axis = (0.72 - 39 * time) * std::cos(angle) - 0.68 * std::sin(angle);
  const double gap = std::hypot(ahead_of_axis, 0.02) - (ball_radius + bat_radius);
  return ahead_of_axis > 0 && std::abs(gap) < 1e-9 ? 0 : 1;
}
