// The code that exists once for each instruction set and precision.
#pragma once

#include "block/block.hpp"
#include "isa/transposes.hpp"

namespace volley {

struct EntryPoints {
  std::size_t lane_count;
  const Transposes* transposes;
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
