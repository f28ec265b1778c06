// The broad phase for rows that reach only a little way: the targets whose positions are in a small
// box, from the grid. Each pass over the block has next to no branch that depends on the data, so
// the rows' cache misses overlap.
#pragma once

#include "block/table.hpp"
#include "index/places.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct Region {
  Vec3<T> low;
  Vec3<T> high;
};

/// Rows, each with a target in its region.
struct NearPairs {
  static constexpr std::size_t batch = 128;  // they are handed on once there are this many

  std::uint16_t row[batch + 2 * index::fan_out];
  index::Place place[batch + 2 * index::fan_out];
  std::size_t size;
};

template <class T>
class Nearby {
 public:
  /// `masks` has each row's uint32 `target_mask`.
  VOLLEY_INLINE Nearby(const index::Tree<T>& tree, const std::byte* masks)
      : grid_(tree.grid), places_(tree.places), masks_(masks) {}

  /// Whether a region is small enough to look up.
  VOLLEY_INLINE Mask<T> suits(const Region<T>& region) const {
    const Vec3<T> size = (region.high - region.low) * grid_.per_side;
    const Lanes<T> runs =
        (min(size.y, grid_.last_cell[1]) + 1) * (min(size.z, grid_.last_cell[2]) + 1);
    return (runs <= 12) & (size.x <= 12) & (size.y + size.z < infinity<T>);
  }

  /// Call it for each vector of the block. Only the rows that are `wanted`, and suit, are looked
  /// up.
  VOLLEY_INLINE void add(std::size_t row, const Region<T>& region, Mask<T> wanted) {
    regions_.store(row, region);
    std::int32_t first[3][lane_count<T>];
    std::int32_t last[3][lane_count<T>];
    store_cells(first, region.low);
    store_cells(last, region.high);
    for (std::size_t lane = 0; lane < lane_count<T>; ++lane) {
      const auto x = static_cast<std::uint32_t>(first[0][lane]);
      const auto y = static_cast<std::uint32_t>(first[1][lane]);
      const auto z = static_cast<std::uint32_t>(first[2][lane]);
      corner_[row + lane] = x + y * grid_.y_step + z * grid_.z_step;
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t lane = 0; lane < lane_count<T>; ++lane)
        more_[axis][row + lane] = static_cast<std::uint32_t>(last[axis][lane] - first[axis][lane]);
    }
    const unsigned unwanted = bits(!wanted);
    for (unsigned lanes = unwanted; lanes != 0; lanes &= lanes - 1)
      is_unwanted_[row + lowest_bit(lanes)] = true;
    row_count_ = row + lane_count<T>;
  }

  /// Calls `take(pairs)` with all pairs, some at a time. For a row in a throng it may call
  /// `give_up(row)` and leave some out.
  template <class Take, class GiveUp>
  VOLLEY_INLINE void find(Take take, GiveUp give_up) {
    const index::Grid<T> grid = grid_;  // so that no store can seem to change it
    NearPairs pairs;
    pairs.size = 0;
    Run runs[block_rows<T>];
    Cursor cursors[block_rows<T>];
    std::size_t run_count = 0;
    const auto list_run = [&](std::size_t row, std::uint32_t corner) VOLLEY_INLINE_LAMBDA {
      const std::uint32_t bucket = corner & grid.last_bucket;
      const std::uint32_t last = bucket + more_[0][row];
      if (last > grid.last_bucket || grid.starts[last + 1] - grid.starts[bucket] > longest_run)
          [[unlikely]]
        return give_up(row);
      runs[run_count++] = {grid.starts[bucket], grid.starts[last + 1],
                           static_cast<std::uint32_t>(row), 0};
    };

    // Each round takes one more run of every row that has one left.
    std::size_t going_on = 0;
    for (std::size_t row = 0, end = row_count_; row < end; ++row) {
      if (is_unwanted_[row]) continue;
      list_run(row, corner_[row]);
      cursors[going_on] = {static_cast<std::uint32_t>(row), 0, 0};
      going_on += (0 - (more_[1][row] | more_[2][row])) >> 31U;
    }
    while (run_count + going_on > 0) {
      test_runs(grid, runs, run_count, pairs, take);
      run_count = 0;
      std::size_t kept = 0;
      for (std::size_t i = 0; i < going_on; ++i) {
        auto [row, y, z] = cursors[i];
        const std::uint32_t wraps = (more_[1][row] - y - 1) >> 31U;  // 1 after the last y
        y = (y + 1) & (wraps - 1);
        z += wraps;
        list_run(row, corner_[row] + y * grid.y_step + z * grid.z_step);
        cursors[kept] = {row, y, z};
        kept += ((y - more_[1][row]) | (z - more_[2][row])) >> 31U;
      }
      going_on = kept;
    }
    hand_on(pairs, take);
  }

 private:
  /// Usually enough for a whole run.
  static constexpr std::size_t step = lane_count<T> < 8 ? 2 * lane_count<T> : lane_count<T>;
  static constexpr std::uint32_t longest_run = 128;

  struct Run {
    std::uint32_t first, end, row;
    std::uint32_t inside;  // a bit for each of the `step` targets from `first` on
  };
  /// A row's last run.
  struct Cursor {
    std::uint32_t row, y, z;
  };

  VOLLEY_INLINE void store_cells(std::int32_t (&cells)[3][lane_count<T>], const Vec3<T>& at) const {
    const auto store = [&](std::size_t axis, Lanes<T> x) VOLLEY_INLINE_LAMBDA {
      store_int32(cells[axis],
                  clamp((x - grid_.origin[axis]) * grid_.per_side, 0, grid_.last_cell[axis]));
    };
    store(0, at.x);
    store(1, at.y);
    store(2, at.z);
  }

  /// Targets past the run's end may count as well, which does no harm.
  VOLLEY_INLINE unsigned find_inside(const index::Grid<T>& grid, const Run& run) const {
    const Region<T> region = regions_.repeat(run.row);
    std::uint32_t mask = 0;
    std::memcpy(&mask, masks_ + run.row * sizeof mask, sizeof mask);
    const Filter<T> filter(mask, ~0U);
    unsigned inside = 0;
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < step; lane += lane_count<T>) {
      const Vec3<T> at = load_vectors(grid.position, run.first + lane);
      inside |= bits((region.low.x <= at.x) & (at.x <= region.high.x) & (region.low.y <= at.y) &
                     (at.y <= region.high.y) & (region.low.z <= at.z) & (at.z <= region.high.z) &
                     filter.has_layers(grid.layers + run.first + lane))
                << lane;
    }
    return inside;
  }

  /// In two loops, so that no read of the grid waits to learn where a pair is stored.
  template <class Take>
  VOLLEY_INLINE void test_runs(const index::Grid<T>& grid, Run* runs, std::size_t run_count,
                               NearPairs& pairs, Take take) const {
    while (run_count > 0) {
      for (std::size_t i = 0; i < run_count; ++i) runs[i].inside = find_inside(grid, runs[i]);
      std::size_t longer = 0;
      std::size_t count = pairs.size;
      for (std::size_t i = 0; i < run_count; ++i) {
        auto [first, end, row, inside] = runs[i];
        do {
          pairs.row[count] = static_cast<std::uint16_t>(row);
          pairs.place[count] = first + lowest_bit(inside | 1U << step);
          count += (inside + 0xffffU) >> 16U;
          inside &= inside - 1;
        } while (inside != 0);
        if (end - first > step) runs[longer++] = {first + unsigned{step}, end, row, 0};
        if (count < NearPairs::batch) continue;
        pairs.size = count;
        hand_on(pairs, take);
        count = 0;
      }
      pairs.size = count;
      run_count = longer;
    }
  }

  /// Until now the pairs held positions in the grid.
  template <class Take>
  VOLLEY_INLINE void hand_on(NearPairs& pairs, Take take) const {
    for (std::size_t i = 0; i < pairs.size; ++i)
      pairs.place[i] = places_[grid_.index[pairs.place[i]]];
    take(pairs);
  }

  const index::Grid<T> grid_;
  const index::Place* places_;
  const std::byte* masks_;
  Table<T, Region<T>> regions_;
  std::uint32_t corner_[block_rows<T>];   // the first cell's bucket, before it wraps
  std::uint32_t more_[3][block_rows<T>];  // cells after the first
  bool is_unwanted_[block_rows<T>]{};
  std::size_t row_count_ = 0;
};

}  // namespace volley::VOLLEY_TARGET
