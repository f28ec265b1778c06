#include "bench/frame/battle.hpp"

#include <stdexcept>

#include "bench/peers/vec.hpp"
#include "support/workloads/battlefield.hpp"

namespace volley::bench {
namespace {

using peers::Body;
using peers::Pick;

constexpr auto shot_speed = static_cast<float>(support::battle_shot_speed);
constexpr auto frame_time = static_cast<float>(support::battle_frame_time);
constexpr auto unit_radius = static_cast<float>(support::battle_unit_radius);
constexpr float longest_flight = 1;

peers::Vec vec_of(support::Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

void check(const Result& result) {
  if (!result) throw std::runtime_error(result.message());
}

}  // namespace

Battle::Battle(std::size_t unit_count)
    : half_side_(static_cast<float>(support::battlefield_side(unit_count) / 2)),
      aims_(unit_count),
      hits_taken_(unit_count),
      contacts_(shots_per_unit * unit_count) {
  support::Random random(1);
  for (std::size_t i = 0; i < unit_count; ++i) {
    const std::uint32_t team = 1U << i % 2;
    units_.push_back({vec_of(support::in_level_square(random, half_side_)),
                      vec_of(support::in_level_disc(random, support::battle_unit_speed)), team,
                      team ^ 3U});
  }
  // Stray shots, so that the aimed ones that replace them leave in different frames.
  for (std::size_t i = 0; i < contacts_.size(); ++i) {
    shots_.push_back(units_[i % unit_count]);
    shots_.back().velocity = vec_of(support::level_heading(random)) * shot_speed;
    frames_left_.push_back(1 + static_cast<std::int32_t>(random.below(frames_of_flight)));
  }
}

void Battle::play_frame(TargetSet<float>& set, Isa isa) {
  const Options options{.isa = isa};
  check(set.build(units_.size(),
                  {.target_position = field(units_, &Body::position),
                   .target_velocity = field(units_, &Body::velocity),
                   .target_layers = field(units_, &Body::team),
                   .target_radius = unit_radius},
                  options));
  check(select_target<float>(units_.size(), set,
                             {.shooter_position = field(units_, &Body::position),
                              .shooter_velocity = field(units_, &Body::velocity),
                              .speed = shot_speed,
                              .max_time = longest_flight,
                              .target_mask = field(units_, &Body::enemies)},
                             {.target = field(aims_, &Pick::target),
                              .status = field(aims_, &Pick::status),
                              .time = field(aims_, &Pick::time),
                              .direction = field(aims_, &Pick::direction)},
                             options));
  check(sweep<float>(shots_.size(), set,
                     {.position = field(shots_, &Body::position),
                      .velocity = field(shots_, &Body::velocity),
                      .max_time = frame_time,
                      .target_mask = field(shots_, &Body::enemies)},
                     {.target = field(contacts_, &Pick::target),
                      .status = field(contacts_, &Pick::status),
                      .time = field(contacts_, &Pick::time),
                      .normal = field(contacts_, &Pick::direction)},
                     options));
  advance();
}

void Battle::play_frame(peers::Grid& grid) {
  grid.build(units_, unit_radius);
  grid.soonest_hits(units_, shot_speed, longest_flight, aims_.data());
  grid.first_contacts(shots_, frame_time, contacts_.data());
  advance();
}

void Battle::advance() {
  for (std::size_t first = 0; first < shots_.size(); first += units_.size()) {
    for (std::size_t owner = 0; owner < units_.size(); ++owner) {
      const std::size_t i = first + owner;
      Body& shot = shots_[i];
      if (contacts_[i].target >= 0 || --frames_left_[i] == 0) {
        if (contacts_[i].target >= 0) ++hits_taken_[static_cast<std::size_t>(contacts_[i].target)];
        shot.position = units_[owner].position;
        shot.velocity = units_[owner].velocity + aims_[owner].direction * shot_speed;
        frames_left_[i] = frames_of_flight;
      }
      shot.position = shot.position + shot.velocity * frame_time;
    }
  }
  for (Body& unit : units_) {
    unit.position = unit.position + unit.velocity * frame_time;
    if (std::abs(unit.position.x) > half_side_) unit.velocity.x = -unit.velocity.x;
    if (std::abs(unit.position.z) > half_side_) unit.velocity.z = -unit.velocity.z;
  }
}

}  // namespace volley::bench
