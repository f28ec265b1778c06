#include "tests/harness/call.hpp"

#include <stdexcept>

namespace volley::harness {

volley_options options_for(Isa isa, int threads) {
  return {sizeof(volley_options), threads, static_cast<std::uint32_t>(isa), 0, 0, 0};
}

TargetSetHandle build_set(const Rows& targets, const Layout& layout,
                          const volley_options& options) {
  TargetSetHandle set(volley_target_set_create(), volley_target_set_destroy);
  Placement placement(targets, layout);
  const auto* inputs = reinterpret_cast<const volley_target_set_inputs*>(placement.c_struct());
  const auto build = targets.real_bytes == sizeof(float) ? volley_target_set_build_f32
                                                         : volley_target_set_build_f64;
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};
  if (build(targets.count, set.get(), inputs, &options, &error) != VOLLEY_OK) {
    throw std::runtime_error(error.message);
  }
  return set;
}

Call::Call(const Sample& sample, Isa isa, const Layout& layout)
    : Call(sample, isa, layout, layout) {}

Call::Call(const Sample& sample, Isa isa, const Layout& input_layout, const Layout& output_layout)
    : function(sample.inputs.real_bytes == sizeof(float) ? sample.entry->f32 : sample.entry->f64),
      count(sample.inputs.count),
      inputs(sample.inputs, input_layout),
      outputs(Rows(sample.kernel().outputs, sample.inputs.real_bytes, count), output_layout),
      options(options_for(isa)) {
  for (const auto& [name, value] : sample.options) inputs.set_option(name, value);
  if (sample.has_target_set()) set = build_set(sample.targets, input_layout, options);
}

std::int32_t Call::run() {
  return function(count, set.get(), inputs.c_struct(), outputs.c_struct(), &options, &error);
}

Rows Call::solve() {
  if (run() != VOLLEY_OK) throw std::runtime_error(error.message);
  return outputs.read();
}

}  // namespace volley::harness
