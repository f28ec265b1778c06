// How many threads a call may use, and sharing its work among them.
#pragma once

#include "threads/work.hpp"

namespace volley::threads {

/// How many threads a call may have if it asks for `requested`, where -1 is all.
int usable(int requested);

/// Runs `work` on this thread and on up to `threads` - 1 others, and returns when all are done.
void share(Work work, int threads);

}  // namespace volley::threads
