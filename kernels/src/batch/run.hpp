// What each function of the C ABI does.
#pragma once

#include "batch/float_mode.hpp"
#include "batch/plan.hpp"
#include "batch/threads.hpp"

namespace volley::batch {

template <const schema::Kernel& Kernel, class T>
std::int32_t run(Solve* EntryPoints::*solve, std::size_t count, const void* inputs,
                 const void* outputs, const volley_options* options, volley_error* error,
                 void* context = nullptr) {
  static_assert(Kernel.inputs.columns() <= max_input_columns &&
                Kernel.outputs.columns() <= max_output_columns);
  const StandardFloatMode mode;
  Plan plan;
  const std::int32_t code =
      make_plan({Kernel, sizeof(T), count, inputs, outputs, options, error}, plan);
  if (code == VOLLEY_OK) run_plan(plan, plan.entry_points->*solve, context);
  return code;
}

}  // namespace volley::batch
