// Shares a call's rows among OpenMP threads.
#pragma once

#include "batch/plan.hpp"

namespace volley::batch {

/// How many threads a call may have if it asks for `requested`, where -1 is all.
int usable_threads(int requested);

/// Solves the plan's rows. The calling thread must be in the StandardFloatMode.
void run_plan(const Plan& plan, Solve* solve, void* context = nullptr);

}  // namespace volley::batch
