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
    for (std::size_t lane = 0, wanted_bits = bits(wanted); lane < lane_count<T>; ++lane) {
      rows_[row_count_] = static_cast<std::uint16_t>(row + lane);
      row_count_ += wanted_bits >> lane & 1U;
    }
  }

  /// Calls `take(pairs)` with all pairs, some at a time. For a row in a throng it may call
  /// `give_up(row)` and leave some out.
  template <class Take, class GiveUp>
  VOLLEY_INLINE void find(Take take, GiveUp give_up) {
    NearPairs pairs;
    pairs.size = 0;
    // Each round takes one more run of every row that has one left.
    for (std::size_t i = 0; i < row_count_; ++i) done_[i] = {0, 0};
    while (row_count_ > 0) {
      Run runs[block_rows<T>];
      const std::size_t run_count = list_runs(runs, give_up);
      for (std::size_t i = 0; i < run_count; ++i) test_run(runs[i], pairs, take);
    }
    hand_on(pairs, take);
  }

 private:
  /// Usually enough for a whole run.
  static constexpr std::size_t step = lane_count<T> < 8 ? 2 * lane_count<T> : lane_count<T>;
  static constexpr std::uint32_t longest_run = 128;

  struct Run {
    std::uint32_t first;
    std::uint16_t length;
    std::uint16_t row;
  };
  struct Progress {
    std::uint8_t y, z;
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

  template <class GiveUp>
  VOLLEY_INLINE std::size_t list_runs(Run* runs, GiveUp give_up) {
    std::size_t run_count = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0, count = row_count_; i < count; ++i) {
      const std::uint16_t row = rows_[i];
      const unsigned y = done_[i].y;
      const unsigned z = done_[i].z;
      const std::uint32_t bucket =
          (corner_[row] + y * grid_.y_step + z * grid_.z_step) & grid_.last_bucket;
      const std::uint32_t last = bucket + more_[0][row];
      const std::uint32_t first = grid_.starts[bucket];
      if (last > grid_.last_bucket || grid_.starts[last + 1] - first > longest_run) [[unlikely]] {
        give_up(row);
        continue;
      }
      const std::uint32_t length = grid_.starts[last + 1] - first;
      runs[run_count] = {first, static_cast<std::uint16_t>(length), row};
      run_count += (length + longest_run - 1) / longest_run;

      const unsigned next_layer = (more_[1][row] - y - 1) >> 31U;  // 1 after the last y
      rows_[kept] = row;
      done_[kept] = {static_cast<std::uint8_t>((y + 1) & (next_layer - 1)),
                     static_cast<std::uint8_t>(z + next_layer)};
      kept += 1 - ((more_[2][row] - z - next_layer) >> 31U);
    }
    row_count_ = kept;
    return run_count;
  }

  template <class Take>
  VOLLEY_INLINE void test_run(Run run, NearPairs& pairs, Take take) const {
    const Region<T> region = regions_.repeat(run.row);
    std::uint32_t mask = 0;
    std::memcpy(&mask, masks_ + run.row * sizeof mask, sizeof mask);
    const Filter<T> filter(mask, ~0U);
    // Targets past the run's end may be listed as well, which does no harm.
    std::size_t first = run.first;
    do {
      unsigned inside = 0;
#pragma GCC unroll 2
      for (std::size_t lane = 0; lane < step; lane += lane_count<T>) {
        const auto is_between = [&](std::size_t axis, Lanes<T> low,
                                    Lanes<T> high) VOLLEY_INLINE_LAMBDA {
          const Lanes<T> x = Lanes<T>::load(grid_.position[axis] + first + lane);
          return (low <= x) & (x <= high);
        };
        inside |= bits(is_between(0, region.low.x, region.high.x) &
                       is_between(1, region.low.y, region.high.y) &
                       is_between(2, region.low.z, region.high.z) &
                       filter.has_layers(grid_.layers + first + lane))
                  << lane;
      }
      do {
        pairs.row[pairs.size] = run.row;
        pairs.place[pairs.size] =
            static_cast<std::uint32_t>(first) + lowest_bit(inside | 1U << step);
        pairs.size += (inside + 0xffffU) >> 16U;
        inside &= inside - 1;
      } while (inside != 0);
      if (pairs.size >= NearPairs::batch) [[unlikely]]
        hand_on(pairs, take);
      first += step;
    } while (first < run.first + run.length);
  }

  /// Until now the pairs held positions in the grid.
  template <class Take>
  VOLLEY_INLINE void hand_on(NearPairs& pairs, Take take) const {
    for (std::size_t i = 0; i < pairs.size; ++i)
      pairs.place[i] = places_[grid_.index[pairs.place[i]]];
    take(pairs);
    pairs.size = 0;
  }

  const index::Grid<T> grid_;
  const index::Place* places_;
  const std::byte* masks_;
  Table<T, Region<T>> regions_;
  std::uint32_t corner_[block_rows<T>];   // the first cell's bucket, before it wraps
  std::uint32_t more_[3][block_rows<T>];  // cells after the first
  std::uint16_t rows_[block_rows<T> + 1];
  Progress done_[block_rows<T>];
  std::size_t row_count_ = 0;
};

}  // namespace volley::VOLLEY_TARGET
