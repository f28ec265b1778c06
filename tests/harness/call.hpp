// A call through the C ABI, which a test may change before it runs.
#pragma once

#include <volley/call.hpp>

#include "tests/harness/placement.hpp"
#include "tests/harness/sample.hpp"

namespace volley::harness {

using TargetSetHandle = std::shared_ptr<volley_target_set>;

volley_options options_for(Isa isa, int threads = 1);

/// Throws if the build fails.
TargetSetHandle build_set(const Rows& targets, const Layout& layout = contiguous,
                          const volley_options& options = options_for(Isa::automatic));

/// Asks for every output, and starts with all of them `unwritten`.
struct Call {
  explicit Call(const Sample& sample, Isa isa = Isa::automatic, const Layout& layout = contiguous);
  Call(const Sample& sample, Isa isa, const Layout& input_layout, const Layout& output_layout);

  std::int32_t run();
  /// Runs the call and reads its outputs. Throws if it fails.
  Rows solve();

  schema::AnyFunction* function;
  std::size_t count;
  Placement inputs;
  Placement outputs;
  TargetSetHandle set;
  volley_options options;
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};
};

}  // namespace volley::harness
