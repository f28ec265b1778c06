// What each function of the C ABI does.
#pragma once

#include "batch/float_mode.hpp"
#include "batch/plan.hpp"

namespace volley::batch {

template <const schema::Kernel& Kernel, class T>
std::int32_t run(Solve* EntryPoints::*solve, std::size_t count, const void* inputs,
                 const void* outputs, const volley_options* options, volley_error* error,
                 void* context = nullptr) {
  const StandardFloatMode mode;
  PlanMemory<Kernel> memory;
  Plan plan;
  const std::int32_t code = make_plan({Kernel, sizeof(T), count, inputs, outputs, options, error},
                                      kernel_columns<Kernel, T>, memory.room(), plan);
  if (code == VOLLEY_OK) run_plan(plan, plan.settings.entry_points->*solve, context);
  return code;
}

}  // namespace volley::batch
