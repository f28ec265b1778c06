// A call that passed its checks, in the form that the driver runs.
#pragma once

#include "batch/column_rules.hpp"
#include "batch/options.hpp"
#include "isa/stage.hpp"

namespace volley::batch {

struct Plan {
  Settings settings;
  Sources sources;
  Block block;
};

/// Memory that a plan points into, and that must outlive it.
struct PlanRoom {
  Run* runs;
  std::byte* inputs;  // for a copy of the struct of an older or newer caller
};

template <const schema::Kernel& Kernel>
class PlanMemory {
 public:
  static_assert(Kernel.inputs.columns() <= max_input_columns &&
                Kernel.outputs.columns() <= max_output_columns);

  PlanRoom room() { return {runs_, inputs_}; }

 private:
  Run runs_[Kernel.inputs.columns() + Kernel.outputs.columns()];
  alignas(std::uint64_t) std::byte inputs_[Kernel.inputs.bytes];
};

/// Checks the call and fills in `plan`. Returns VOLLEY_OK, or an error that it has reported.
/// Needs the StandardFloatMode, as it rounds the caller's values.
std::int32_t make_plan(const Call& call, const KernelColumns& columns, PlanRoom room, Plan& plan);

/// Solves the plan's rows. The calling thread must be in the StandardFloatMode.
void run_plan(Plan& plan, Solve* solve, void* context = nullptr);

}  // namespace volley::batch
