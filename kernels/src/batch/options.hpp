// The settings that have one value for a call.
#pragma once

#include "batch/plan.hpp"

namespace volley::batch {

/// Sets the plan's rows, threads and instruction set.
std::int32_t read_options(const Call& call, Plan& plan);

}  // namespace volley::batch
