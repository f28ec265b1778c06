// What the driver hands a solve: contiguous columns for a block of rows.
#pragma once

#include <cstddef>
#include <cstdint>

namespace volley {

/// One column of a block. With all of a kernel's columns and scratch, a block stays in L1.
inline constexpr std::size_t block_bytes = 512;
template <class T>
inline constexpr std::size_t block_rows = block_bytes / sizeof(T);

/// The same for a kernel with `long_blocks`, whose solve keeps no scratch.
inline constexpr std::size_t long_block_bytes = 2048;

inline constexpr std::size_t cache_line = 64;

inline constexpr std::size_t max_input_columns = 64;
inline constexpr std::size_t max_output_columns = 16;

/// A set of input or of output columns: bit i is column i.
using ColumnSet = std::uint64_t;
inline constexpr ColumnSet column_bit = 1;

/// The driver reads the targets through `target_index`, and leaves one of these in that column.
enum TargetLookup : std::int32_t { target_found = 0, no_target = -1, target_out_of_range = -2 };

/// Columns are numbered as in schema::Table. None need be aligned, and no output is an input. To
/// be whole, the last vector may start early in the columns and so hold some rows again, unless the
/// kernel has no outputs or spends a vector on each row.
struct Block {
  std::size_t rows;         // a whole number of vectors; the padding repeats the last row
  std::size_t real_rows;    // without the padding
  std::size_t column_rows;  // from the first to the end of the columns
  std::size_t first_row;    // in the call
  const std::byte* inputs[max_input_columns];  // never null: defaults are filled in
  std::byte* outputs[max_output_columns];      // null if not asked for
  ColumnSet given_inputs;                      // set by the caller, not left to their defaults
  ColumnSet constant_inputs;                   // have one value for the whole block
  ColumnSet zero_inputs;                       // and that value is +0
  ColumnSet wanted_outputs;
  const std::byte* input_struct;  // for the per-call options
  void* context;                  // the kernel's own, such as a target set
};

using Solve = void(const Block& block);

}  // namespace volley
