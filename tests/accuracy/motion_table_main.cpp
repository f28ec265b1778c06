// volley_motion_table: how bat_ball's linear motion departs from a rigid swing, by frame rate.
#include <cstdio>

#include <volley/bat_ball.hpp>

#include "support/batch/batch.hpp"

namespace {

using namespace volley::support;

constexpr double degrees_per_second = 2000;
constexpr double bat_length = 0.84;
constexpr double ball_speed = 40;
constexpr std::size_t frame_count = 400000;

Point axis_after(double degrees) { return turned({bat_length, 0, 0}, {0, bat_length, 0}, degrees); }

/// The bat turns about a still knob. The ball comes from any direction, and at some time in the
/// frame is within 0.14 of the rigid bat's axis, extended by a tenth at each end.
Batch<double> close_frames(double hertz) {
  const double degrees = degrees_per_second / hertz;
  Random random(1);
  Batch<double> batch("bat_ball", frame_count);
  batch.inputs.add("knob_from");
  batch.inputs.add("knob_to");
  batch.outputs.add("status");
  const Point tip_to = axis_after(degrees);
  for (std::size_t row = 0; row < frame_count; ++row) {
    const double time = random.uniform();
    const Point on_axis = axis_after(degrees * time) * random.uniform(-0.1, 1.1);
    const Point passing = on_axis + random.within(0.14);
    const Point travel = random.direction() * (ball_speed / hertz);
    batch.inputs.set("tip_from", row, Point{bat_length, 0, 0});
    batch.inputs.set("tip_to", row, tip_to);
    batch.inputs.set("ball_from", row, passing - travel * time);
    batch.inputs.set("ball_to", row, passing + travel * (1 - time));
    batch.inputs.set("ball_radius", row, 0.0366);
    batch.inputs.set("bat_radius", row, 0.033);
    batch.inputs.set("duration", row, 1 / hertz);
  }
  return batch;
}

std::vector<bool> hits(Batch<double>& frames, volley::Motion motion) {
  frames.inputs.set_option("motion", static_cast<double>(motion));
  frames.run();
  std::vector<bool> hit(frames.rows());
  for (std::size_t row = 0; row < hit.size(); ++row) {
    hit[row] = frames.outputs.get("status", row) == static_cast<double>(volley::Status::hit);
  }
  return hit;
}

void print_line(double hertz) {
  Batch<double> frames = close_frames(hertz);
  const std::vector<bool> rigid = hits(frames, volley::Motion::rigid);
  const std::vector<bool> linear = hits(frames, volley::Motion::linear);
  double rigid_hits = 0;
  double lost = 0;
  double invented = 0;
  for (std::size_t row = 0; row < frame_count; ++row) {
    if (rigid[row]) ++rigid_hits;
    if (rigid[row] != linear[row]) ++(rigid[row] ? lost : invented);
  }
  const Point mid_frame =
      (frames.inputs.point("tip_from", 0) + frames.inputs.point("tip_to", 0)) / 2;
  std::printf("| %.0f Hz | %.0f° | %.1f cm | %.1f%% | %.1f%% |\n", hertz,
              degrees_per_second / hertz, 100 * (bat_length - length(mid_frame)),
              100 * lost / rigid_hits, 100 * invented / rigid_hits);
}

}  // namespace

int main() {
  std::printf(
      "A %.2f m bat turns about its knob at %.0f°/s. In each of %zu frames a ball passes within\n"
      "14 cm of its axis at %.0f m/s, from any direction. Shares are of the rigid bat's hits.\n\n"
      "| frame rate | turn in a frame | `linear` shortens the bat by | hits lost | hits invented "
      "|\n"
      "|---|---|---|---|---|\n",
      bat_length, degrees_per_second, frame_count, ball_speed);
  for (const double hertz : {30, 60, 90}) print_line(hertz);
}
