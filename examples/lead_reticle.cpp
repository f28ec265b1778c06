// A HUD lead reticle from a moving ship. The shot inherits the ship's velocity, so the point to aim
// at (aim_point) is not the point where the enemy will be hit (impact).
#include <volley/volley.hpp>

#include <cmath>
#include <cstdio>
#include <vector>

struct Vec3 {
  float x, y, z;
};

struct Ship {
  const char* name;
  Vec3 position;
  Vec3 velocity;
};

struct Reticle {
  volley::Status status;
  float time;
  Vec3 aim_point;
};

constexpr float shot_speed = 300;
// The player is at the origin, looks along +z and strafes to the right.
constexpr Vec3 player_velocity = {40, 0, 60};

/// How far from the enemy a shot fired through the reticle is, when its time is up.
float miss_distance(const Ship& enemy, const Reticle& reticle) {
  const Vec3 aim = reticle.aim_point;
  const float scale = shot_speed / std::hypot(aim.x, aim.y, aim.z);
  const auto apart = [&](float Vec3::*axis) {
    const float shot_velocity = aim.*axis * scale + player_velocity.*axis;
    return enemy.position.*axis + (enemy.velocity.*axis - shot_velocity) * reticle.time;
  };
  return std::hypot(apart(&Vec3::x), apart(&Vec3::y), apart(&Vec3::z));
}

int main() {
  const std::vector<Ship> enemies = {{"crossing", {-200, 50, 800}, {120, 0, 0}},
                                     {"head-on", {30, -20, 1200}, {0, 5, -150}},
                                     {"fleeing", {0, 0, 500}, {0, 0, 420}}};
  std::vector<Reticle> reticles(enemies.size());

  const volley::Result result = volley::intercept<float>(
      enemies.size(),
      {.shooter_position = {0, 0, 0},
       .shooter_velocity = {player_velocity.x, player_velocity.y, player_velocity.z},
       .target_position = volley::field(enemies, &Ship::position),
       .target_velocity = volley::field(enemies, &Ship::velocity),
       .speed = shot_speed},
      {.status = volley::field(reticles, &Reticle::status),
       .time = volley::field(reticles, &Reticle::time),
       .aim_point = volley::field(reticles, &Reticle::aim_point)});
  if (!result) {
    std::puts(result.message());
    return 1;
  }

  int hits = 0;
  for (std::size_t i = 0; i < enemies.size(); ++i) {
    const Reticle& reticle = reticles[i];
    if (reticle.status != volley::Status::hit) {
      std::printf("%-8s  out of reach\n", enemies[i].name);
      continue;
    }
    // A 1920 x 1080 screen with a 90 degree field of view.
    const Vec3 aim = reticle.aim_point;
    std::printf("%-8s  reticle at pixel (%.0f, %.0f), hit in %.2f s\n", enemies[i].name,
                960 + 960 * aim.x / aim.z, 540 - 960 * aim.y / aim.z, reticle.time);
    if (miss_distance(enemies[i], reticle) < 0.01F) ++hits;
  }
  return hits == 2 && reticles[2].status == volley::Status::miss ? 0 : 1;
}
