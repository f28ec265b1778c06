// Calls to the library for any kernel and precision, with errors as Failure.
#pragma once

#include <memory>

#include "cli/command/request.hpp"

namespace volley::cli {

class KernelCall {
 public:
  KernelCall(const schema::CatalogEntry& entry, const Machine& machine)
      : entry_(entry), machine_(machine) {}

  /// `inputs` is a volley_target_set_inputs. The set's memory is kept from one build to the next.
  void build_targets(std::size_t count, const void* inputs);
  /// `inputs` and `outputs` are the kernel's C structs.
  void solve(std::size_t count, const void* inputs, const void* outputs) const;

 private:
  const schema::CatalogEntry& entry_;
  Machine machine_;
  std::unique_ptr<volley_target_set, void (*)(volley_target_set*)> targets_{
      nullptr, volley_target_set_destroy};
};

/// The instruction sets that this build has and this CPU runs.
std::vector<std::string> usable_isa_names();
/// Throws Failure unless `name` is one of those or "auto".
std::uint32_t isa_named(std::string_view name);

}  // namespace volley::cli
