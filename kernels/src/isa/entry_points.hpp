// The code that exists once for each instruction set and precision.
#pragma once

#include "solve/block.hpp"

namespace volley {

/// Copies `rows` vectors of adjacent components into three columns that are `block_bytes` apart.
/// `rows` is a whole number of vectors. The four bytes after each vector may be read.
using Transpose = void(std::byte* columns, const std::byte* first_x, std::ptrdiff_t stride,
                       std::size_t rows);

struct EntryPoints {
  std::size_t lane_count;
  Transpose* transpose;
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
