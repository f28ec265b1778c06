// A call that passed its checks, in the form that the driver runs.
#pragma once

#include "batch/columns.hpp"
#include "batch/kernel_rules.hpp"
#include "batch/options.hpp"
#include "batch/shared_bytes.hpp"
#include "batch/sized_struct.hpp"
#include "batch/teamwork.hpp"

namespace volley::batch {

/// Both steps need the StandardFloatMode.
template <const schema::Kernel& Kernel, class T>
class Plan {
 public:
  static_assert(Kernel.inputs.columns() <= max_input_columns &&
                Kernel.outputs.columns() <= max_output_columns);

  const Settings& settings() const { return settings_; }

  /// Checks the call. Returns VOLLEY_OK, or an error that it has reported.
  VOLLEY_NEVER_INLINE std::int32_t make(const Call& call) {
    if (const std::int32_t code = read_options(call, settings_)) return code;
    describe_solve();
    Footprints footprints;
    EarlyFetch early_fetch(settings_.first_row, settings_.end_row);
    Reading reading{ArrayLimits(call.count), sources_, block_, footprints, early_fetch};
    std::size_t contiguous = 0;
    if (const std::int32_t code = read_inputs(call, reading, contiguous)) return code;
    const std::size_t contiguous_inputs = contiguous;
    if (const std::int32_t code = read_outputs(call, reading, contiguous)) return code;
    return check_shared_bytes(call, sources_, {footprints, contiguous_inputs, contiguous});
  }

  void run(Solve* solve, void* context) {
    block_.context = context;
    if (settings_.threads > 1) {
      run_on_threads(settings_, sources_, block_, solve);
    } else if (settings_.first_row < settings_.end_row) {
      settings_.entry_points->stage(sources_, block_, solve, settings_.first_row,
                                    settings_.end_row);
    }
  }

 private:
  void describe_solve() {
    sources_.long_blocks = Kernel.long_blocks;
    sources_.rows_may_repeat = Kernel.lone_row_is_scalar && !Kernel.outputs.fields.empty();
  }

  VOLLEY_UNROLLED std::int32_t read_inputs(const Call& call, Reading& reading,
                                           std::size_t& contiguous) {
    const std::byte* c_struct = nullptr;
    if (const std::int32_t code = read_sized_struct(call.inputs, Kernel.inputs.bytes, "inputs",
                                                    resized_inputs_, c_struct, call.error))
      return code;
    block_.input_struct = c_struct;
    if (!StructReader<Kernel, T, true>::read(c_struct, runs_, reading, contiguous))
      return report_column_fault(call, Kernel.inputs, c_struct);
    if constexpr (Kernel.rules.empty()) return VOLLEY_OK;
    return check_kernel_rules(Kernel, sizeof(T), c_struct, call.error);
  }

  VOLLEY_UNROLLED std::int32_t read_outputs(const Call& call, Reading& reading,
                                            std::size_t& contiguous) {
    alignas(std::uint64_t) std::byte resized[Kernel.outputs.bytes + 1];
    const std::byte* c_struct = nullptr;
    if constexpr (!Kernel.outputs.fields.empty()) {
      if (const std::int32_t code = read_sized_struct(call.outputs, Kernel.outputs.bytes, "outputs",
                                                      resized, c_struct, call.error))
        return code;
    }
    if (StructReader<Kernel, T, false>::read(c_struct, sources_.inputs.runs_end, reading,
                                             contiguous))
      return VOLLEY_OK;
    return report_column_fault(call, Kernel.outputs, c_struct);
  }

  Settings settings_;
  Sources sources_;
  Block block_;
  Run runs_[Kernel.inputs.columns() + Kernel.outputs.columns()];
  alignas(std::uint64_t) std::byte
      resized_inputs_[Kernel.inputs.bytes];  // an older or newer caller's
};

}  // namespace volley::batch
