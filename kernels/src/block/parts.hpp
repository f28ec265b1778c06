// A block, handed on a part at a time.
#pragma once

#include "block/view.hpp"
#include "lanes/bit_sets.hpp"

namespace volley::VOLLEY_TARGET {

/// The bytes in an element of each of a table's columns.
template <std::size_t Columns>
struct ElementSizes {
  std::uint8_t of[Columns]{};

  constexpr ElementSizes(const schema::Table& table, std::size_t real_bytes) {
    std::size_t slot = 0;
    for (const schema::Field& field : table) {
      for (std::size_t axis = 0; axis < field.width(); ++axis)
        of[slot++] = static_cast<std::uint8_t>(schema::element_bytes(field.element, real_bytes));
    }
  }
};

template <class T, const schema::Kernel& Kernel>
inline constexpr ElementSizes<Kernel.inputs.columns()> input_element_sizes{Kernel.inputs,
                                                                           sizeof(T)};
template <class T, const schema::Kernel& Kernel>
inline constexpr ElementSizes<Kernel.outputs.columns()> output_element_sizes{Kernel.outputs,
                                                                             sizeof(T)};

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void skip_outputs(Block& part, std::size_t rows) {
  for (ColumnSet slots = part.wanted_outputs; slots != 0; slots &= slots - 1)
    part.outputs[lowest_bit(slots)] += rows * output_element_sizes<T, Kernel>.of[lowest_bit(slots)];
}

/// Moves the columns on to the vector that was known as `row`. Constants stay, to spare the cache.
template <class T, const schema::Kernel& Kernel>
VOLLEY_NOINLINE void skip_rows(Block& part, std::size_t row) {
  constexpr ColumnSet all_inputs = (column_bit << Kernel.inputs.columns()) - 1;
  const std::size_t rows = column_row<T>(part, row);
  part.column_rows -= rows;
  for (ColumnSet slots = all_inputs & ~part.constant_inputs; slots != 0; slots &= slots - 1)
    part.inputs[lowest_bit(slots)] += rows * input_element_sizes<T, Kernel>.of[lowest_bit(slots)];
  skip_outputs<T, Kernel>(part, rows);
}

/// Hands a long block, of which `part` is a copy, to a solve that keeps scratch for an ordinary
/// one.
template <class T, const schema::Kernel& Kernel>
VOLLEY_NOINLINE void solve_each_part(Block& part, Solve* solve) {
  for (std::size_t left = part.rows;;) {
    part.real_rows = part.rows = left < block_rows<T> ? left : block_rows<T>;
    solve(part);
    left -= part.rows;
    if (left == 0) return;
    skip_rows<T, Kernel>(part, block_rows<T>);
  }
}

template <class T, const schema::Kernel& Kernel>
VOLLEY_NOINLINE void solve_in_parts(View<T, Kernel> view, Solve* solve) {
  if (view.block.rows <= block_rows<T>) return solve(view.block);
  Block part = view.block;
  solve_each_part<T, Kernel>(part, solve);
}

}  // namespace volley::VOLLEY_TARGET
