#pragma once

#include "batch/call.hpp"
#include "isa/stage.hpp"

namespace volley::batch {

/// Refuses an output that shares a byte with itself, another output or an input, unless it is
/// exactly an unindexed input. Marks those as `in_place_outputs`.
std::int32_t check_shared_bytes(const Call& call, Sources& sources);

}  // namespace volley::batch
