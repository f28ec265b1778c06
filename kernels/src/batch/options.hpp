// The settings that have one value for a call.
#pragma once

#include "batch/plan.hpp"

namespace volley::batch {

/// Sets the plan's rows, threads and instruction set.
std::int32_t read_options(const Call& call, Plan& plan);

/// Checks those among a kernel's inputs: integrator, step, motion, pivot and sense.
std::int32_t check_kernel_options(const Call& call, const std::byte* input_struct);

}  // namespace volley::batch
