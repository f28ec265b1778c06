// A screen in front of a dear solve, for kernels whose rows are mostly plain misses.
//
// When it leaves few rows, they are gathered into a small block of their own, so that the solve
// fills its lanes. A screen may drop only what the solve would also call a miss: whether a block is
// screened depends on a row's neighbours, and must change no bit.
#pragma once

#include "block/assert.hpp"
#include "block/parts.hpp"
#include "block/table.hpp"
#include "block/view.hpp"
#include "lanes/bit_sets.hpp"
#include "lanes/pack.hpp"

namespace volley::VOLLEY_TARGET {

/// For a kernel whose columns are real numbers but for `status`, and whose miss has an infinite
/// `time` and 0 in every other output. It takes long blocks, and hands on ordinary ones.
template <class T, const schema::Kernel& Kernel>
class Screen {
 public:
  /// `is_far(row)` gives the lanes that are certain misses.
  template <class IsFar>
  VOLLEY_INLINE static void solve(const Block& block, IsFar is_far, Solve* solve_near) {
    Screen screen;
    if (!screen.list_near_rows(block, is_far)) return screen.solve_all_rows(block, solve_near);
    if (screen.count_ > 0) screen.solve_listed_rows(block, solve_near);
    screen.spread_outputs(block);
  }

 private:
  /// With more than one row in this many left, copying them costs more than the screen saves.
  static constexpr std::size_t sparse = 4;
  static constexpr std::size_t head_start = 32;  // so that the first few rows do not decide
  static constexpr std::size_t capacity = block_rows<T> / sparse;
  static constexpr std::size_t most_near_rows =
      (long_block_bytes / sizeof(T) + head_start) / sparse;
  static constexpr std::size_t input_columns = Kernel.inputs.columns();
  static constexpr std::size_t output_columns = Kernel.outputs.columns();
  static constexpr std::size_t status_slot = output_place<Kernel, "status">.slot;
  static constexpr std::size_t time_slot = output_place<Kernel, "time">.slot;

  /// Returns false, and early, if too many rows are near.
  template <class IsFar>
  VOLLEY_NOINLINE bool list_near_rows(const Block& block, IsFar is_far) {
    const std::size_t rows = block.rows;
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows; row += lane_count<T>) {
      const Chosen<T> near(!is_far(row));
      store_int32(near_rows_ + count, near.pack(row_numbers<T>(column_row<T>(block, row))));
      count += near.count();
      // The misses are written in one burst, which would wait for memory with nothing else to do.
      prefetch_outputs(View<T, Kernel>{block}, row);
      prefetch_next_block(View<T, Kernel>{block}, row);
      if (count * sparse > row + head_start) return false;
    }
    count_ = count;
    return count == 0 || (rows > lane_count<T> && count * sparse <= rows);
  }

  VOLLEY_INLINE void solve_all_rows(const Block& block, Solve* solve_near) {
    if (block.rows <= block_rows<T>) return solve_near(block);
    part_ = block;
    solve_each_part<T, Kernel>(part_, solve_near);
  }

  /// Leaves their answers in the first rows of the block's outputs.
  VOLLEY_NOINLINE void solve_listed_rows(const Block& block, Solve* solve_near) {
    VOLLEY_ASSERT(count_ > 0 && count_ <= most_near_rows);
    for (std::size_t i = count_; i % lane_count<T> != 0; ++i) near_rows_[i] = near_rows_[i - 1];
    part_ = block;
    for (std::size_t first = 0; first < count_; first += capacity) {
      part_.real_rows = count_ - first < capacity ? count_ - first : capacity;
      part_.rows = (part_.real_rows + lane_count<T> - 1) / lane_count<T> * lane_count<T>;
      gather_inputs(block, near_rows_ + first);
      solve_near(part_);
      skip_outputs<T, Kernel>(part_, part_.rows);
    }
  }

  VOLLEY_INLINE static bool is_constant(const Block& block, std::size_t slot) {
    return (block.constant_inputs & column_bit << slot) != 0;
  }

  VOLLEY_INLINE void gather_inputs(const Block& block, const std::uint32_t* rows) {
    for (std::size_t slot = 0; slot < input_columns; ++slot) {
      if (is_constant(block, slot)) continue;
      const std::byte* const column = block.inputs[slot];
      for (std::size_t i = 0, end = part_.rows; i < end; i += lane_count<T>)
        Lanes<T>::gather(column, rows + i).store(inputs_[slot] + i * sizeof(T));
      part_.inputs[slot] = inputs_[slot];
    }
  }

  /// Moves the answers to their own rows, and makes the other rows misses.
  VOLLEY_NOINLINE void spread_outputs(const Block& block) const {
    static_assert(VOLLEY_MISS == 0);
    const std::size_t count = count_;
    const std::size_t rows = block.rows;
    alignas(64) std::byte answers[(most_near_rows + lane_count<T>)*sizeof(T)];
    for (std::size_t slot = 0; slot < output_columns; ++slot) {
      std::byte* const column = block.outputs[slot];
      if (column == nullptr) continue;
      if (slot == status_slot) {
        std::memcpy(answers, column, count);
        std::memset(column, 0, block.column_rows);
        for (std::size_t i = 0; i < count; ++i) column[near_rows_[i]] = answers[i];
        continue;
      }
      for (std::size_t i = 0; i < count; i += lane_count<T>)
        Lanes<T>::load(column + i * sizeof(T)).store(answers + i * sizeof(T));
      const Lanes<T> miss = slot == time_slot ? infinity<T> : 0;
      for (std::size_t row = 0; row < rows; row += lane_count<T>)
        miss.store(column + column_row<T>(block, row) * sizeof(T));
      for (std::size_t i = 0; i < count; ++i)
        std::memcpy(column + near_rows_[i] * sizeof(T), answers + i * sizeof(T), sizeof(T));
    }
  }

  alignas(64) std::byte inputs_[input_columns][capacity * sizeof(T)];
  Block part_;
  std::uint32_t near_rows_[most_near_rows + lane_count<T>];
  std::size_t count_;
};

}  // namespace volley::VOLLEY_TARGET
