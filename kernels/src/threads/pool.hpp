// Worker threads for Linux.
//
// An OpenMP region ends only when each of its threads has had a turn on a core, which on a busy
// machine takes a time slice. Here the caller starts at once, workers join it if they wake in time,
// and it waits only for those that did.
#pragma once

#include "threads/work.hpp"

namespace volley::threads {

/// Runs `work` on this thread, and offers it to `helpers` workers. They start when first needed,
/// and end when the library is unloaded. Not for a forked child.
void share_with_pool(Work work, int helpers);

}  // namespace volley::threads
