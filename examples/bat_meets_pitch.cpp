// One pitch and three swings at it: where each ball goes, and who gets there. at_bat.hpp has the
// chain of calls.
#include <array>
#include <numbers>

#include "at_bat.hpp"

namespace {

using game::AtBat;

constexpr float mph = 0.44704F;
constexpr float foot = 0.3048F;
constexpr float degree = std::numbers::pi_v<float> / 180;
constexpr float rpm = std::numbers::pi_v<float> / 30;

float exit_speed(const AtBat& play) { return length(play.hit.velocity) / mph; }
float launch_angle(const AtBat& play) { return std::asin(unit(play.hit.velocity).y) / degree; }
float distance(const AtBat& play) { return std::hypot(play.landing.x, play.landing.z) / foot; }

void print(const AtBat& play) {
  std::printf(
      "%2.0f mm under the ball: %5.1f mph at %4.1f degrees, %4.0f rpm, %3.0f ft in %.1f s; ",
      play.undercut * 1000, exit_speed(play), launch_angle(play), length(play.hit.spin) / rpm,
      distance(play), play.hang_time);
  if (play.caught_by == nullptr) {
    std::puts("nobody gets there");
  } else {
    std::printf("the %s catches it\n", play.caught_by->name);
  }
}

bool is_between(float value, float low, float high) { return value > low && value < high; }

}  // namespace

int main() {
  // A fastball at 94 mph, with 2,300 rpm of backspin.
  const game::Ball fastball{{0, 1.8F, 16.8F}, {0, -1.7F, -94 * mph}, {2300 * rpm, 0, 0}};
  std::array<AtBat, 3> plays{{
      {.pitch = fastball, .undercut = 0.002F, .early = 0.15F, .aim_along = 0.8F},
      {.pitch = fastball, .undercut = 0.018F, .early = 0.2F, .aim_along = 0.8F},
      {.pitch = fastball, .undercut = 0.032F, .early = -0.15F, .aim_along = 0.7F},
  }};

  game::AtBats at_bats(plays);
  at_bats.pitch();
  at_bats.swing();
  at_bats.bounce();
  at_bats.fly();
  at_bats.field();

  std::printf("A 94 mph fastball arrives at %.0f mph, %.1f ft high.\n",
              length(plays[0].arriving.velocity) / mph, plays[0].arriving.position.y / foot);
  for (const AtBat& play : plays) print(play);

  // A line drive, a home run and a fly out, as a stadium's radar would see them.
  const auto& [drive, homer, fly] = plays;
  const bool is_believable = is_between(exit_speed(drive), 100, 112) &&
                             is_between(launch_angle(homer), 20, 35) &&
                             is_between(distance(homer), 380, 450) && homer.caught_by == nullptr &&
                             fly.caught_by != nullptr;
  return is_believable ? 0 : 1;
}
