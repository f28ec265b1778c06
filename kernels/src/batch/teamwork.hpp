// Shares a call's rows among threads.
#pragma once

#include "batch/options.hpp"

namespace volley::batch {

void run_on_threads(const Settings& settings, const Sources& sources, const Block& block,
                    Solve* solve);

}  // namespace volley::batch
