// The code that exists once for each instruction set and precision.
#pragma once

#include "isa/solve_list.hpp"
#include "isa/stage.hpp"

namespace volley {

struct EntryPoints : SolveList {
  std::size_t lane_count;
  Stage* stage;
};

struct IsaEntryPoints {
  EntryPoints f32;
  EntryPoints f64;
};

/// Null unless this build has `isa` and this CPU runs it. Automatic is the widest.
const IsaEntryPoints* entry_points_for(std::uint32_t isa);

}  // namespace volley
