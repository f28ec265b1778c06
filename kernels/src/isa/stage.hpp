// The stage presents a caller's rows to a solve as contiguous blocks: in the caller's own memory
// where it can, else through copies.
#pragma once

#include "block/block.hpp"

namespace volley {

/// A caller's array, or several whose elements follow each other in one array of structs.
struct Run {
  std::byte* first;
  std::ptrdiff_t stride;
  ColumnSet columns;
  std::uint32_t row_bytes;      // of all its columns
  std::uint32_t element_bytes;  // of one. Only those as wide as a real share a run.
};

/// The arrays among a call's inputs, or among its outputs.
template <std::size_t Columns>
struct Arrays {
  ColumnSet contiguous;
  ColumnSet strided;  // the others, which are in the runs
  ColumnSet of_bytes;
  ColumnSet of_int32s;  // signed or not
  Run* runs;
  Run* runs_end;
  std::byte* starts[Columns];  // of the contiguous ones
};

/// Where a checked call's columns are.
struct Sources {
  Arrays<max_input_columns> inputs;
  Arrays<max_output_columns> outputs;
  ColumnSet indexed_inputs;    // read through `target_index`. They count as strided.
  ColumnSet filled_inputs;     // have one value, for which no column stands ready
  ColumnSet replaced_inputs;   // read as another column
  ColumnSet in_place_outputs;  // are also an input

  ColumnSet index_input;  // empty without a `target_index`
  std::size_t target_count;

  bool long_blocks;      // the solve keeps no scratch
  bool rows_may_repeat;  // the solve neither looks at row numbers nor spends a vector on each row
  std::uint64_t values[max_input_columns];  // a filled input's element, repeated to eight bytes
  std::uint8_t replacements[max_input_columns];
};

/// Solves the rows from `first_row` to `end_row`. `block` comes with its sets of columns, and
/// points at the defaults and at row 0 of each array.
using Stage = void(const Sources& sources, Block& block, Solve* solve, std::size_t first_row,
                   std::size_t end_row);

#if defined(VOLLEY_TARGET)
namespace VOLLEY_TARGET {
template <class T>
Stage run_stage;
}
#endif

}  // namespace volley
