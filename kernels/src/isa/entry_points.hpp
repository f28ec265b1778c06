// The code that exists once for each instruction set and precision.
#pragma once

#include "block/block.hpp"

namespace volley {

/// Real fields that follow each other in a caller's struct, and the columns of a block for them.
struct FieldRun {
  std::byte* first;
  std::ptrdiff_t stride;
  std::size_t fields;  // up to `run_bytes` of them, or the three of an array of just x, y, z
  std::byte* columns;  // `block_bytes` apart
};
inline constexpr std::size_t run_bytes = 16;

/// `rows` is a whole number of vectors. Reading touches `run_bytes` of each row, however few the
/// fields; writing touches the fields alone.
using Transpose = void(const FieldRun& run, std::size_t rows);

struct EntryPoints {
  std::size_t lane_count;
  Transpose* read_run;  // null with one lane
  Transpose* write_run;
  Solve* intercept;
  Solve* ballistic;
  Solve* bat_ball;
  Solve* flight;
  Solve* crossing;
  Solve* approach;
  Solve* select_target;
  Solve* roots;
};

struct IsaEntryPoints {
  EntryPoints f32;
  EntryPoints f64;
};

/// Null unless this build has `isa` and this CPU runs it.
const IsaEntryPoints* entry_points_for(std::uint32_t isa);

}  // namespace volley
