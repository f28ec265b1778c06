// `volley budget`: how many rows of each kernel fit into a frame on this machine.
#pragma once

#include "cli/command/request.hpp"
#include "cli/console/streams.hpp"

namespace volley::cli {

/// Throws Failure.
void report_budget(BudgetRequest request, Console& console);

}  // namespace volley::cli
