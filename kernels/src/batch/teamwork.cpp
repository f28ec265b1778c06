#include "batch/teamwork.hpp"

#include <algorithm>
#include <atomic>

#include "batch/float_mode.hpp"
#include "threads/threads.hpp"

namespace volley::batch {
namespace {

/// Several chunks a thread, so that one that wakes late or meets hard rows holds nobody up.
std::size_t chunk_rows(const Settings& settings) {
  constexpr std::size_t chunks_per_thread = 16;
  const std::size_t share = (settings.end_row - settings.first_row) /
                            (chunks_per_thread * static_cast<std::size_t>(settings.threads));
  return std::max<std::size_t>(share / block_rows<float>, 1) * block_rows<float>;
}

struct SharedRows {
  const Settings& settings;
  const Sources& sources;
  const Block& first_block;
  Solve* solve;
  std::size_t chunk = chunk_rows(settings);
  std::atomic<std::size_t> next_row{settings.first_row};

  void take_chunks() {
    const StandardFloatMode mode;
    const std::size_t end = settings.end_row;
    for (std::size_t row = next_row.fetch_add(chunk); row < end; row = next_row.fetch_add(chunk)) {
      Block block = first_block;
      settings.entry_points->stage(sources, block, solve, row, std::min(row + chunk, end));
    }
  }
};

}  // namespace

void run_on_threads(const Settings& settings, const Sources& sources, const Block& block,
                    Solve* solve) {
  SharedRows rows{settings, sources, block, solve};
  const auto take_chunks = [](void* shared) { static_cast<SharedRows*>(shared)->take_chunks(); };
  threads::share({take_chunks, &rows}, settings.threads);
}

}  // namespace volley::batch
