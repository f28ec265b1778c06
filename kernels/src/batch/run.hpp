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
  Plan<Kernel, T> plan;
  const std::int32_t code = plan.make({Kernel, sizeof(T), count, inputs, outputs, options, error});
  if (code == VOLLEY_OK) plan.run(plan.settings().entry_points->*solve, context);
  return code;
}

}  // namespace volley::batch
