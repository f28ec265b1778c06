// What the help says of each kernel and field.
#pragma once

#include "schema/field.hpp"

namespace volley::cli {

struct Description {
  const char* summary;
  const char* rows;                     // what a row is, as the name of the input file
  std::span<const char* const> inputs;  // one meaning for each field, in the table's order
  std::span<const char* const> outputs;
};

const Description& description_of(const schema::Kernel& kernel);

}  // namespace volley::cli
