#include "batch/plan.hpp"

#include <algorithm>
#include <atomic>

#include "batch/column_faults.hpp"
#include "batch/columns.hpp"
#include "batch/float_mode.hpp"
#include "batch/kernel_rules.hpp"
#include "batch/shared_bytes.hpp"
#include "batch/sized_struct.hpp"
#include "threads/threads.hpp"

namespace volley::batch {
namespace {

std::int32_t plan_inputs(const Call& call, const ColumnRules& rules, PlanRoom room, Plan& plan) {
  const std::byte*& c_struct = plan.block.input_struct;
  if (const std::int32_t code = read_sized_struct(call.inputs, call.kernel.inputs.bytes, "inputs",
                                                  room.inputs, c_struct, call.error))
    return code;
  if (!read_inputs(call, rules, c_struct, room.runs, plan.sources, plan.block))
    return report_column_fault(call, call.kernel.inputs, c_struct);
  if (call.kernel.rules.empty()) return VOLLEY_OK;
  return check_kernel_rules(call.kernel, call.real_bytes, c_struct, call.error);
}

std::int32_t plan_outputs(const Call& call, const ColumnRules& rules, Plan& plan) {
  alignas(std::uint64_t) std::byte spare[(max_output_columns + 1) * sizeof(volley_output)];
  const std::byte* c_struct = nullptr;
  if (rules.count > 0) {
    if (const std::int32_t code = read_sized_struct(call.outputs, call.kernel.outputs.bytes,
                                                    "outputs", spare, c_struct, call.error))
      return code;
  }
  if (!read_outputs(call, rules, c_struct, plan.sources, plan.block))
    return report_column_fault(call, call.kernel.outputs, c_struct);
  return check_shared_bytes(call, plan.sources);
}

/// Tells the stage what kind of solve it serves.
void describe_solve(const schema::Kernel& kernel, Sources& sources) {
  // The fewer rows repay a thread, the dearer is the solve.
  constexpr std::size_t light_rows_per_thread = 8192;
  sources.cheap_copy_bytes =
      (kernel.rows_per_thread >= light_rows_per_thread ? 6 : 24) * block_bytes;
  sources.long_blocks = kernel.long_blocks;
  sources.rows_may_repeat = kernel.lone_row_is_scalar && !kernel.outputs.fields.empty();
}

/// The rows of a call, which its threads take a chunk at a time.
class SharedRows {
 public:
  SharedRows(const Plan& plan, Solve* solve)
      : plan_(plan),
        solve_(solve),
        chunk_(chunk_rows(plan.settings)),
        next_row_(plan.settings.first_row) {}

  static void solve_until_done(void* shared) { static_cast<SharedRows*>(shared)->take_chunks(); }

 private:
  /// Several chunks a thread, so that one that wakes late or meets hard rows holds nobody up.
  static std::size_t chunk_rows(const Settings& settings) {
    constexpr std::size_t chunks_per_thread = 16;
    const std::size_t share = (settings.end_row - settings.first_row) /
                              (chunks_per_thread * static_cast<std::size_t>(settings.threads));
    return std::max<std::size_t>(share / block_rows<float>, 1) * block_rows<float>;
  }

  void take_chunks() {
    const StandardFloatMode mode;
    const std::size_t end = plan_.settings.end_row;
    Block block = plan_.block;
    for (std::size_t row = next_row_.fetch_add(chunk_); row < end;
         row = next_row_.fetch_add(chunk_))
      plan_.settings.entry_points->stage(plan_.sources, block, solve_, row,
                                         std::min(row + chunk_, end));
  }

  const Plan& plan_;
  Solve* solve_;
  std::size_t chunk_;
  std::atomic<std::size_t> next_row_;
};

}  // namespace

std::int32_t make_plan(const Call& call, const KernelColumns& columns, PlanRoom room, Plan& plan) {
  if (const std::int32_t code = read_options(call, plan.settings)) return code;
  if (const std::int32_t code = plan_inputs(call, columns.inputs, room, plan)) return code;
  describe_solve(call.kernel, plan.sources);
  return plan_outputs(call, columns.outputs, plan);
}

void run_plan(Plan& plan, Solve* solve, void* context) {
  const Settings& settings = plan.settings;
  plan.block.context = context;
  if (settings.threads > 1) {
    SharedRows rows(plan, solve);
    threads::share({SharedRows::solve_until_done, &rows}, settings.threads);
  } else if (settings.first_row < settings.end_row) {
    settings.entry_points->stage(plan.sources, plan.block, solve, settings.first_row,
                                 settings.end_row);
  }
}

}  // namespace volley::batch
