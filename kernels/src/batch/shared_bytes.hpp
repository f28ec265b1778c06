#pragma once

#include "batch/call.hpp"
#include "batch/footprints.hpp"
#include "isa/stage.hpp"

namespace volley::batch {

/// The footprints of a call's contiguous arrays: first the inputs, then the outputs.
struct Contiguous {
  Footprints& footprints;
  std::size_t inputs;
  std::size_t all;
};

/// Refuses an output that shares a byte with itself, another output or an input, unless it is
/// exactly an unindexed input. Marks those as `in_place_outputs`.
std::int32_t check_shared_bytes(const Call& call, Sources& sources, const Contiguous& contiguous);

}  // namespace volley::batch
