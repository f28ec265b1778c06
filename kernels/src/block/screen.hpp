// A screen in front of a dear solve, for kernels whose rows are mostly plain misses.
//
// When it leaves few rows, they are gathered into a small block of their own, so that the solve
// fills its lanes. A screen may drop only what the solve would also call a miss: whether a block is
// screened depends on a row's neighbours, and must change no bit.
#pragma once

#include "block/assert.hpp"
#include "block/table.hpp"
#include "block/view.hpp"
#include "lanes/pack.hpp"

namespace volley::VOLLEY_TARGET {

/// For a kernel whose columns are all real numbers, but for its `status`.
template <class T, const schema::Kernel& Kernel>
class Screen {
 public:
  /// `is_far(row)` gives the lanes that are certain misses, and `store_misses(row)` fills a vector
  /// of every output.
  template <class IsFar, class StoreMisses>
  VOLLEY_INLINE static void solve(const Block& block, IsFar is_far, StoreMisses store_misses,
                                  Solve* solve_near) {
    Screen screen;
    if (!screen.list_near_rows(block.rows, is_far, store_misses)) return solve_near(block);
    if (screen.count_ > 0) screen.solve_listed_rows(block, solve_near);
  }

 private:
  /// With more than one row in this many left, copying them costs more than the screen saves.
  static constexpr std::size_t sparse = 4;
  static constexpr std::size_t capacity = block_rows<T> / sparse;
  static constexpr std::size_t head_start = 32;  // so that the first few rows do not decide
  static constexpr std::size_t input_columns = Kernel.inputs.columns();
  static constexpr std::size_t output_columns = Kernel.outputs.columns();
  static constexpr std::size_t status_slot = output_place<Kernel, "status">.slot;

  /// Stores a miss in every row. Returns false, and early, if too many rows are near.
  template <class IsFar, class StoreMisses>
  VOLLEY_NOINLINE bool list_near_rows(std::size_t rows, IsFar is_far, StoreMisses store_misses) {
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows; row += lane_count<T>) {
      const Chosen<T> near(!is_far(row));
      store_int32(near_rows_ + count, near.pack(row_numbers<T>(row)));
      count += near.count();
      if (count * sparse > row + head_start) return false;
      store_misses(row);
    }
    count_ = count;
    return count * sparse <= rows;
  }

  VOLLEY_NOINLINE void solve_listed_rows(const Block& block, Solve* solve_near) {
    VOLLEY_ASSERT(count_ > 0 && count_ <= capacity);
    Block near = block;
    near.real_rows = count_;
    near.rows = (count_ + lane_count<T> - 1) / lane_count<T> * lane_count<T>;
    for (std::size_t i = count_; i < near.rows; ++i) near_rows_[i] = near_rows_[count_ - 1];
    for (std::size_t slot = 0; slot < input_columns; ++slot) {
      if ((block.constant_inputs & column_bit << slot) != 0) continue;
      for (std::size_t i = 0; i < near.rows; i += lane_count<T>)
        Lanes<T>::gather(block.inputs[slot], near_rows_ + i).store(inputs_[slot] + i * sizeof(T));
      near.inputs[slot] = inputs_[slot];
    }
    for (std::size_t slot = 0; slot < output_columns; ++slot) {
      if (block.outputs[slot] != nullptr) near.outputs[slot] = outputs_[slot];
    }

    solve_near(near);

    for (std::size_t slot = 0; slot < output_columns; ++slot) {
      if (block.outputs[slot] == nullptr) continue;
      slot == status_slot ? copy_back<1>(block, slot) : copy_back<sizeof(T)>(block, slot);
    }
  }

  template <std::size_t Bytes>
  VOLLEY_INLINE void copy_back(const Block& block, std::size_t slot) const {
    std::byte* const column = block.outputs[slot];
    for (std::size_t i = 0, end = count_; i < end; ++i)
      std::memcpy(column + near_rows_[i] * Bytes, outputs_[slot] + i * Bytes, Bytes);
  }

  alignas(64) std::byte inputs_[input_columns][capacity * sizeof(T)];
  alignas(64) std::byte outputs_[output_columns][capacity * sizeof(T)];
  std::uint32_t near_rows_[capacity + head_start / sparse + lane_count<T>];
  std::size_t count_;
};

}  // namespace volley::VOLLEY_TARGET
