// `volley KERNEL FILE`: read a chunk of rows, solve it, write it.
#pragma once

#include "cli/command/request.hpp"
#include "cli/console/streams.hpp"

namespace volley::cli {

/// Rows in memory at a time: enough for the library's threads, and a few megabytes.
inline constexpr std::size_t chunk_rows = 16384;

/// `targets` is the request's second file, or null. Throws Failure.
void solve_file(const SolveRequest& request, Source& rows, Source* targets, Console& console);

}  // namespace volley::cli
