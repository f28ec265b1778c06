// The main job in C++17: a fleet's intercepts and as many swings, each with a known answer.
#include <volley/volley.hpp>

#include <cmath>
#include <cstdio>
#include <vector>

namespace {

constexpr std::size_t count = 100'000;

struct Vec3 {
  float x, y, z;
};

/// From 1 to 2 over the rows.
float scale_of(std::size_t row) { return 1 + static_cast<float>(row) / count; }

/// Whether the call ran and every row hit at `time_per_scale` times its scale.
bool all_hit(const char* name, const volley::Result& result,
             const std::vector<volley::Status>& status, const std::vector<float>& time,
             float time_per_scale) {
  std::size_t right = 0;
  for (std::size_t row = 0; row < count; ++row) {
    const float error = time[row] / (time_per_scale * scale_of(row)) - 1;
    if (status[row] == volley::Status::hit && std::abs(error) < 1e-4F) ++right;
  }
  std::printf("%s: %zu of %zu right %s\n", name, right, count, result.message());
  return result && right == count;
}

}  // namespace

int main() {
  std::vector<Vec3> positions(count);
  std::vector<volley::Status> status(count);
  std::vector<float> time(count);
  volley::Options options;
  options.threads = -1;

  // Target, shot and line of sight make a 3-4-5 triangle.
  for (std::size_t row = 0; row < count; ++row) positions[row] = {400 * scale_of(row), 0, 0};
  volley::InterceptInputs<float> shots;
  shots.shooter_position = {0, 0, 0};
  shots.target_position = volley::vectors(positions);
  shots.target_velocity = {0, 0, 30};
  shots.speed = 50;
  const volley::Result aimed = volley::intercept<float>(count, shots, {status, time}, options);
  if (!all_hit("intercept", aimed, status, time, 10)) return 1;

  // A bat moves 1 m in 1 s towards still balls, and touches them from 0.1 m away.
  for (std::size_t row = 0; row < count; ++row) {
    positions[row] = {0.5F, 0.1F + 0.25F * scale_of(row), 0};
  }
  volley::BatBallInputs<float> swings;
  swings.knob_from = {0, 0, 0};
  swings.knob_to = {0, 1, 0};
  swings.tip_from = {1, 0, 0};
  swings.tip_to = {1, 1, 0};
  swings.ball_from = swings.ball_to = volley::vectors(positions);
  swings.ball_radius = swings.bat_radius = 0.05;
  swings.duration = 1;
  const volley::Result swung = volley::bat_ball<float>(count, swings, {status, time}, options);
  return all_hit("bat_ball", swung, status, time, 0.25F) ? 0 : 1;
}
