// A call as it came through the C ABI.
#pragma once

#include <volley/volley.h>

#include "schema/field.hpp"

namespace volley::batch {

struct Call {
  const schema::Kernel& kernel;
  std::size_t real_bytes;
  std::size_t count;
  const void* inputs;
  const void* outputs;  // null for a kernel that has none
  const volley_options* options;
  volley_error* error;
};

}  // namespace volley::batch
