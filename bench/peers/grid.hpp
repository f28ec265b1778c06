// A uniform grid over the ground, as a strategy game keeps its units in. It is exact.
#pragma once

#include <span>
#include <vector>

#include "bench/peers/answers.hpp"

namespace volley::peers {

/// A unit or a shot.
struct Body {
  Vec position, velocity;
  std::uint32_t team = ~0U;
  std::uint32_t enemies = ~0U;
};

/// The answer of a query: which target, and the aim at it or the normal of the contact.
struct Pick {
  std::int32_t target = -1;
  Status status = Status::miss;
  float time = never;
  Vec direction{};
};

class VOLLEY_PEERS_EXPORT Grid {
 public:
  /// There is at least one body. All have this radius, which is above 0.
  void build(std::span<const Body> bodies, float radius);

  void first_contacts(std::span<const Body> shots, float max_time, Pick* picks) const;
  void soonest_hits(std::span<const Body> guns, float speed, float max_time, Pick* picks) const;

 private:
  struct Entry {
    Vec position, velocity;
    std::uint32_t team{};
    std::int32_t index{};
  };
  struct Cells {
    int first_x, last_x, first_z, last_z;
  };

  Cells cells_over(float low_x, float high_x, float low_z, float high_z) const;
  template <class Visit>
  void each_in_row(int z, int first_x, int last_x, Visit visit) const;
  Pick first_contact(const Body& shot, float max_time) const;
  Pick soonest_hit(const Body& gun, float speed, float max_time) const;

  std::vector<Entry> entries_;  // by cell, so that a row of cells is one run
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> cell_of_;
  float origin_x_{}, origin_z_{}, cell_side_{}, per_side_{};
  int width_{}, depth_{};
  float radius_{}, top_speed_{};
};

}  // namespace volley::peers
