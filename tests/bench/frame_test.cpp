#include <gtest/gtest.h>

#include "bench/frame/battle.hpp"

namespace volley::bench {
namespace {

std::size_t count_differences(const std::vector<peers::Pick>& a,
                              const std::vector<peers::Pick>& b) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.size(); ++i) count += a[i].target != b[i].target ? 1 : 0;
  return count;
}

TEST(Frame, VolleyAndTheGridPlayTheSameGame) {
  Battle battle(1000);
  peers::Grid grid;
  TargetSet<float> set;
  std::size_t differences = 0;
  for (int frame = 0; frame < 2 * Battle::frames_of_flight; ++frame) {
    Battle twin = battle;
    battle.play_frame(set, Isa::automatic);
    twin.play_frame(grid);
    differences += count_differences(battle.aims(), twin.aims()) +
                   count_differences(battle.contacts(), twin.contacts());
  }
  EXPECT_LE(differences, 3U) << "of 300,000, as rounding may decide a graze";
  EXPECT_GT(count_differences(battle.contacts(), std::vector<peers::Pick>(4000)), 400U) << "hits";
}

}  // namespace
}  // namespace volley::bench
