// 20,000 tanks in an array of structs fight for 300 frames at 30 Hz. In every frame each picks a
// target within its turret's arc, and every shot is swept against all of them. Beside every shot
// flies a harmless one aimed straight at the same target, for comparison.
// Metres and seconds, seen from above.
#include <volley/volley.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

constexpr int unit_count = 20'000;
constexpr int frame_count = 300;
constexpr float frame_time = 1.0F / 30;
constexpr float field_side = 4000;
constexpr float unit_radius = 0.75F;
constexpr float shot_speed = 100;
constexpr float shot_lifetime = 1.5F;
constexpr float barrel = 1;
constexpr float half_arc = 1.0472F;  // 60 degrees to either side
constexpr int reload_frames = 30;
constexpr int full_armour = 20;

struct Vec2 {
  float x, y;
};
Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }

struct Unit {
  Vec2 position{};
  Vec2 velocity{};
  float turn_rate{};
  int armour = full_armour;
  std::uint32_t id{};
  std::uint32_t team{};     // one bit, or 0 for a wreck
  std::uint32_t enemies{};  // likewise
  float bias{};             // below 0 for a damaged tank, which is worth finishing off
  // Volley writes these two.
  std::int32_t target = -1;
  Vec2 aim{};
};

struct Shot {
  Vec2 position;
  Vec2 velocity;
  std::uint32_t enemies;
  float time_left = shot_lifetime;
  std::int32_t struck = -1;  // Volley writes this
};

using volley::field;
using Targets = volley::TargetSet<float>;

void check(const volley::Result& result) {
  if (result) return;
  std::puts(result.message());
  std::exit(1);
}

/// The shots of one way of aiming.
struct Barrage {
  int damage{};
  std::vector<Shot> in_flight{};
  long hits{};
  long misses{};

  void fire(const Unit& unit, Vec2 direction) {
    in_flight.push_back(
        {unit.position + direction * barrel, unit.velocity + direction * shot_speed, unit.enemies});
  }

  /// A shot strikes the first enemy in its way, whichever it was meant for.
  void fly(std::vector<Unit>& units, const Targets& targets) {
    check(volley::sweep<float>(in_flight.size(), targets,
                               {.position = field(in_flight, &Shot::position),
                                .velocity = field(in_flight, &Shot::velocity),
                                .max_time = frame_time,
                                .target_mask = field(in_flight, &Shot::enemies)},
                               {.target = field(in_flight, &Shot::struck)}));
    std::size_t kept = 0;
    for (Shot shot : in_flight) {
      shot.position = shot.position + shot.velocity * frame_time;
      shot.time_left -= frame_time;
      if (shot.struck >= 0) {
        ++hits;
        units[static_cast<std::size_t>(shot.struck)].armour -= damage;
      } else if (shot.time_left <= 0) {
        ++misses;
      } else {
        in_flight[kept++] = shot;
      }
    }
    in_flight.resize(kept);
  }

  double hit_rate() const { return static_cast<double>(hits) / static_cast<double>(hits + misses); }
};

std::vector<Unit> muster() {
  std::mt19937 random(1);
  const auto uniform = [&random](float low, float high) {
    return low + (high - low) * static_cast<float>(random()) * 0x1p-32F;
  };
  std::vector<Unit> units;
  for (int i = 0; i < unit_count; ++i) {
    const std::uint32_t team = i % 2 == 0 ? 1 : 2;
    const float heading = uniform(-3.1416F, 3.1416F);
    units.push_back({.position = {uniform(0, field_side), uniform(0, field_side)},
                     .velocity = Vec2{std::cos(heading), std::sin(heading)} * uniform(5, 15),
                     .turn_rate = uniform(-1, 1),
                     .id = static_cast<std::uint32_t>(i),
                     .team = team,
                     .enemies = team ^ 3U});
  }
  return units;
}

void pick_targets(std::vector<Unit>& units, Targets& targets) {
  check(targets.build(units.size(), {.target_position = field(units, &Unit::position),
                                     .target_velocity = field(units, &Unit::velocity),
                                     .target_layers = field(units, &Unit::team),
                                     .target_bias = field(units, &Unit::bias),
                                     .target_radius = unit_radius}));
  check(volley::select_target<float>(
      units.size(), targets,
      {.shooter_position = field(units, &Unit::position),
       .shooter_velocity = field(units, &Unit::velocity),
       .speed = shot_speed,
       .barrel = barrel,
       .max_time = shot_lifetime,
       .target_mask = field(units, &Unit::enemies),
       .min_range = 10,
       .facing = field(units, &Unit::velocity),
       .half_arc = half_arc,
       .current_target = field(units, &Unit::target),
       .switch_cost = 0.2F,
       .time_spread = 0.1F,
       .spread_seed = field(units, &Unit::id)},
      {.target = field(units, &Unit::target), .direction = field(units, &Unit::aim)}));
}

void drive(Unit& unit) {
  unit.position = unit.position + unit.velocity * frame_time;
  const float turn = unit.turn_rate * frame_time;
  const Vec2 sideways{-unit.velocity.y, unit.velocity.x};
  unit.velocity = unit.velocity * (1 - turn * turn / 2) + sideways * turn;
  unit.bias = 0.01F * static_cast<float>(unit.armour - full_armour);
  if (unit.armour <= 0) unit.team = unit.enemies = 0;
}

void print_times(const char* what, std::vector<double> milliseconds) {
  std::sort(milliseconds.begin(), milliseconds.end());
  std::printf("%s: median %.2f ms, 99th percentile %.2f ms\n", what,
              milliseconds[milliseconds.size() / 2], milliseconds[milliseconds.size() * 99 / 100]);
}

}  // namespace

int main() {
  using Clock = std::chrono::steady_clock;
  std::vector<Unit> units = muster();
  Targets targets;
  Barrage with_lead{.damage = 1};
  Barrage without_lead{.damage = 0};
  std::vector<double> targeting_times;
  std::vector<double> frame_times;

  for (std::size_t frame = 0; frame < frame_count; ++frame) {
    const Clock::time_point start = Clock::now();
    const auto elapsed = [start] {
      return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    };
    pick_targets(units, targets);
    targeting_times.push_back(elapsed());

    for (std::size_t i = frame % reload_frames; i < units.size(); i += reload_frames) {
      const Unit& unit = units[i];
      if (unit.target < 0) continue;
      const Vec2 offset = units[static_cast<std::size_t>(unit.target)].position - unit.position;
      with_lead.fire(unit, unit.aim);
      without_lead.fire(unit, offset * (1 / std::hypot(offset.x, offset.y)));
    }
    with_lead.fly(units, targets);
    without_lead.fly(units, targets);
    for (Unit& unit : units) drive(unit);
    frame_times.push_back(elapsed());
  }

  const auto wrecks =
      std::count_if(units.begin(), units.end(), [](const Unit& unit) { return unit.team == 0; });
  std::printf("%d units, %d frames, %ld shots, %td wrecks, on one thread with %s\n", unit_count,
              frame_count, with_lead.hits + with_lead.misses, wrecks,
              volley::isa_name(volley::best_isa()));
  std::printf("hit rate: %.1f%% with lead, %.1f%% without\n", 100 * with_lead.hit_rate(),
              100 * without_lead.hit_rate());
  print_times("whole frame", frame_times);
  print_times("picking targets", targeting_times);
  return with_lead.hit_rate() > 0.9 && without_lead.hit_rate() < 0.4 ? 0 : 1;
}
