// A volleyball player reads a serve: where will it land, does it clear the net, is it mine?
// Metres and seconds; y is up, the net is the plane x = 0, and the court ends at x = -9 and 9.
#include <volley/volley.hpp>

#include <array>
#include <cmath>
#include <cstdio>

struct Vec3 {
  float x, y, z;
};

constexpr float ball_radius = 0.105F;
constexpr float net_height = 2.43F;

bool ran(const volley::Result& result) {
  if (!result) std::puts(result.message());
  return static_cast<bool>(result);
}

int main() {
  const volley::Vector<float> serve_from = {-9, 2.9, 0};
  const volley::Vector<float> serve_velocity = {16, 3.5, 2};
  const volley::Vector<float> gravity = {0, -9.81, 0};
  const float drag = 0.3F;

  // One ball and two planes: the ground, which its surface touches, and the net's.
  enum { ground, net };
  const std::array<Vec3, 2> normals = {{{0, 1, 0}, {1, 0, 0}}};
  const std::array<float, 2> radii = {ball_radius, 0};
  std::array<float, 2> time{};
  std::array<Vec3, 2> ball{};
  if (!ran(volley::crossing<float>(2,
                                   {.position = serve_from,
                                    .velocity = serve_velocity,
                                    .gravity = gravity,
                                    .drag = drag,
                                    .plane_point = {0, 0, 0},
                                    .plane_normal = volley::vectors(normals),
                                    .radius = radii},
                                   {.time = time, .position = volley::vectors(ball)})))
    return 1;
  const float clearance = ball[net].y - ball_radius - net_height;
  std::printf("clears the net by %.2f m after %.2f s\n", clearance, time[net]);
  std::printf("lands at (%.2f, %.2f) after %.2f s\n", ball[ground].x, ball[ground].z, time[ground]);

  // One ball and three players. It is a player's if it heads within 5 degrees of them.
  const std::array<Vec3, 3> players = {{{6, 0, -3}, {7, 0, 0}, {6, 0, 2.5}}};
  std::array<volley::Status, 3> coming{};
  if (!ran(volley::approach<float>(players.size(),
                                   {.position = serve_from,
                                    .velocity = serve_velocity,
                                    .observer = volley::vectors(players),
                                    .up = {0, 1, 0},
                                    .min_alignment = 0.996},
                                   {.status = coming})))
    return 1;
  for (std::size_t i = 0; i < players.size(); ++i) {
    std::printf("player %zu: %s\n", i, coming[i] == volley::Status::hit ? "mine!" : "yours");
  }

  // Stepping the same serve by a microsecond at a time gives these.
  const bool as_stepped = std::abs(clearance - 0.5816F) < 0.001F &&
                          std::abs(ball[ground].x - 7.1768F) < 0.001F &&
                          std::abs(ball[ground].z - 2.0221F) < 0.001F;
  using enum volley::Status;
  return as_stepped && coming == std::array{miss, miss, hit} ? 0 : 1;
}
