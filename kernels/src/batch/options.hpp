// The settings of a call that are the same for every kernel.
#pragma once

#include "batch/call.hpp"
#include "isa/entry_points.hpp"

namespace volley::batch {

struct Settings {
  std::size_t first_row;
  std::size_t end_row;
  bool has_rows;
  int threads;  // how many the rows can use, at least 1
  const EntryPoints* entry_points;
};

std::int32_t read_options(const Call& call, Settings& settings);

}  // namespace volley::batch
