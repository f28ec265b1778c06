// What the driver hands a solve: contiguous columns for a block of rows.
#pragma once

#include <cstddef>
#include <cstdint>

namespace volley {

/// One column of a block. With all of a kernel's columns and scratch, a block stays in L1.
inline constexpr std::size_t block_bytes = 512;
template <class T>
inline constexpr std::size_t block_rows = block_bytes / sizeof(T);

inline constexpr std::size_t cache_line = 64;

inline constexpr std::size_t max_input_columns = 32;
inline constexpr std::size_t max_output_columns = 16;

/// The driver reads the targets through `target_index`, and leaves one of these in that column.
enum TargetLookup : std::int32_t { target_found = 0, no_target = -1, target_out_of_range = -2 };

/// Columns are numbered as in schema::Table. None need be aligned, and no output is an input.
struct Block {
  std::size_t rows;       // a whole number of vectors; the padding repeats the last row
  std::size_t real_rows;  // without the padding
  std::size_t first_row;  // in the call
  const std::byte* inputs[max_input_columns];  // never null: defaults are filled in
  std::byte* outputs[max_output_columns];      // null if not asked for
  std::uint32_t constant_inputs;               // bit i: column i has one value for the whole call
  std::uint32_t zero_inputs;                   // bit i: and that value is +0
  std::uint32_t wanted_outputs;
  const std::byte* input_struct;  // for the per-call options
  void* context;                  // the kernel's own, such as a target set
};

using Solve = void(const Block& block);

}  // namespace volley
