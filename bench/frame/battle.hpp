// A whole frame of a strategy game in structs. Each unit aims at the enemy that it can hit soonest,
// the shots are swept against the units, all move, and a spent shot is fired again.
#pragma once

#include <vector>

#include <volley/volley.hpp>

#include "bench/peers/grid.hpp"

namespace volley::bench {

class Battle {
 public:
  static constexpr std::size_t shots_per_unit = 4;
  static constexpr std::int32_t frames_of_flight = 30;

  explicit Battle(std::size_t unit_count);

  void play_frame(TargetSet<float>& set, Isa isa);
  void play_frame(peers::Grid& grid);

  const std::vector<peers::Pick>& aims() const { return aims_; }
  const std::vector<peers::Pick>& contacts() const { return contacts_; }

 private:
  void advance();

  float half_side_;
  std::vector<peers::Body> units_;
  std::vector<peers::Pick> aims_;
  std::vector<std::int32_t> hits_taken_;
  std::vector<peers::Body> shots_;
  std::vector<peers::Pick> contacts_;
  std::vector<std::int32_t> frames_left_;
};

}  // namespace volley::bench
