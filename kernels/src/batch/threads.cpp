#include "batch/threads.hpp"

#include <algorithm>
#include <atomic>

#include "batch/float_mode.hpp"
#include "batch/stage.hpp"

#if defined(_OPENMP)
#include <omp.h>
#if !defined(_WIN32)
#include <pthread.h>
#endif
#endif

namespace volley::batch {

#if defined(_OPENMP)
namespace {

// libgomp's workers do not survive a fork, and a child would wait for them for ever. The handler is
// set at start-up because the program may have started the workers itself.
constinit std::atomic<bool> is_forked_child{false};
#if !defined(_WIN32)
[[maybe_unused]] const int fork_handler =
    pthread_atfork(nullptr, nullptr, [] { is_forked_child = true; });
#endif

void run_on_threads(const Plan& plan, Solve* solve, void* context) {
  // Several chunks a thread, so that one that wakes late or meets hard rows holds nobody up.
  constexpr std::size_t chunks_per_thread = 16;
  const std::size_t share = (plan.end_row - plan.first_row) /
                            (chunks_per_thread * static_cast<std::size_t>(plan.threads));
  const std::size_t chunk = std::max<std::size_t>(share / block_rows<float>, 1) * block_rows<float>;
  std::atomic<std::size_t> next_row{plan.first_row};
#pragma omp parallel num_threads(plan.threads)
  {
    const StandardFloatMode mode;
    Stage stage(plan, solve, context);
    for (std::size_t row = next_row.fetch_add(chunk); row < plan.end_row;
         row = next_row.fetch_add(chunk)) {
      stage.run(row, std::min(row + chunk, plan.end_row));
    }
  }
}

}  // namespace

int usable_threads(int requested) {
  if (is_forked_child || omp_in_parallel() != 0) return 1;
  // OpenMP ends the process if it cannot start a thread, and more than the cores gain nothing.
  const int all = omp_get_max_threads();
  return requested == -1 ? all : std::min(requested, std::max({all, omp_get_num_procs(), 2}));
}
#else
int usable_threads(int /*requested*/) { return 1; }
#endif

void run_plan(const Plan& plan, Solve* solve, void* context) {
#if defined(_OPENMP)
  if (plan.threads > 1) return run_on_threads(plan, solve, context);
#endif
  Stage stage(plan, solve, context);
  stage.run(plan.first_row, plan.end_row);
}

}  // namespace volley::batch

int32_t volley_max_threads(void) { return volley::batch::usable_threads(-1); }
