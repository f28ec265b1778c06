// A call that passed its checks, in the form that the driver runs.
#pragma once

#include <volley/volley.h>

#include <bit>

#include "isa/entry_points.hpp"
#include "schema/field.hpp"

namespace volley::batch {

/// The largest C struct: its size, its columns and a few options.
inline constexpr std::size_t max_struct_bytes = max_input_columns * sizeof(volley_column) + 64;

/// A call as it came through the C ABI.
struct Call {
  const schema::Kernel& kernel;
  std::size_t real_bytes;
  std::size_t count;
  const void* inputs;
  const void* outputs;  // null for a kernel that has none
  const volley_options* options;
  volley_error* error;
};

/// The elements of a caller's array that the call may touch.
struct Array {
  std::byte* first;
  std::ptrdiff_t stride;
  std::size_t length;
  std::size_t element_bytes;
  const char* field;

  std::byte* at(std::size_t row) const { return first + static_cast<std::ptrdiff_t>(row) * stride; }
  bool is_contiguous() const { return stride == static_cast<std::ptrdiff_t>(element_bytes); }
};

/// Columns are numbered as in schema::Table, and each set of them is a bit mask.
struct Plan {
  Array inputs[max_input_columns];          // for a constant, only `element_bytes` is set
  std::uint64_t values[max_input_columns];  // a constant's element, repeated to fill eight bytes
  Array outputs[max_output_columns];
  ColumnSet given_inputs;
  ColumnSet array_inputs;
  ColumnSet constant_inputs;
  ColumnSet zero_inputs;
  ColumnSet indexed_inputs;  // read through `target_index`
  ColumnSet wanted_outputs;
  ColumnSet in_place_outputs;  // are also an input

  bool has_index;
  std::size_t index_slot;
  std::size_t target_count;

  std::size_t real_bytes;
  std::size_t first_row;
  std::size_t end_row;
  bool has_rows;
  int threads;  // how many the rows can use, at least 1
  const EntryPoints* entry_points;

  const std::byte* input_struct;  // the caller's, or `resized_inputs`
  alignas(std::uint64_t) std::byte resized_inputs[max_struct_bytes];
};

/// Checks the call and fills in `plan`. Returns VOLLEY_OK, or an error that it has reported.
/// Needs the StandardFloatMode, as it rounds the caller's values.
std::int32_t make_plan(const Call& call, Plan& plan);

/// Calls `visit` with the number of each set bit.
template <class Visit>
void for_each_slot(ColumnSet slots, Visit visit) {
  for (; slots != 0; slots &= slots - 1) visit(static_cast<std::size_t>(std::countr_zero(slots)));
}

}  // namespace volley::batch
