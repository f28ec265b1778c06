// The inputs of one call.
#pragma once

#include <utility>

#include "schema/catalog.hpp"
#include "tests/harness/rows.hpp"

namespace volley::harness {

using KernelOptions = std::vector<std::pair<const char*, double>>;

struct Sample {
  std::string name;
  const schema::CatalogEntry* entry;
  KernelOptions options;
  Rows inputs;
  Rows targets;  // the set that the kernel queries

  const schema::Kernel& kernel() const { return *entry->kernel; }
  bool has_target_set() const { return kernel().queries_set; }
  Sample pick(const RowNumbers& rows) const {
    return {name, entry, options, inputs.pick(rows), targets};
  }
};

}  // namespace volley::harness
