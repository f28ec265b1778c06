#include "batch/plan.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <utility>

#include "batch/error.hpp"
#include "batch/kernel_rules.hpp"
#include "batch/options.hpp"
#include "batch/shared_bytes.hpp"
#include "batch/sized_struct.hpp"

namespace volley::batch {
namespace {

using schema::Element;
using schema::Field;

static_assert(sizeof(volley_column) == 32 && sizeof(volley_output) == sizeof(volley_column));

const char* array_name(std::uint32_t kind) {
  constexpr const char* names[] = {"float", "double", "int32_t", "uint32_t", "uint8_t"};
  return names[kind - VOLLEY_ARRAY_F32];
}

bool is_value(const volley_column& column) {
  return column.kind == VOLLEY_VALUE_F32 || column.kind == VOLLEY_VALUE_F64;
}

template <class Stored>
std::uint64_t repeated(double value) {
  Stored copies[sizeof(std::uint64_t) / sizeof(Stored)];
  std::fill(std::begin(copies), std::end(copies), static_cast<Stored>(value));
  return std::bit_cast<std::uint64_t>(copies);
}

template <class Integer>
bool fits(double value) {
  using Limits = std::numeric_limits<Integer>;
  return value >= Limits::min() && value <= Limits::max() && value == static_cast<Integer>(value);
}

/// Turns a call's columns into the plan's. Outputs have the layout of inputs and are read as such.
class ColumnReader {
 public:
  ColumnReader(const Call& call, Plan& plan)
      : call_(call), plan_(plan), stride_limit_(stride_limit(call.count)) {}

  std::int32_t read_inputs() {
    find_index();
    std::size_t slot = 0;
    for (const Field& field : call_.kernel.inputs) {
      const std::size_t first = std::exchange(slot, slot + field.width());
      const volley_column* columns = columns_of(plan_.input_struct, field);
      for (std::size_t axis = 0; axis < field.width(); ++axis)
        plan_.given_inputs |= ColumnSet{columns[axis].kind != VOLLEY_UNSET} << (first + axis);
      const bool indexed = plan_.has_index && field.role == schema::Role::target;
      if (!indexed && take_plain_arrays(field, columns, plan_.inputs + first)) {
        plan_.array_inputs |= (column_bit << slot) - (column_bit << first);
        continue;
      }
      if (const std::int32_t code = check_shape(field, columns)) return code;
      if (field.required && columns[0].kind == VOLLEY_UNSET) {
        return fail(call_.error, VOLLEY_ERROR_MISSING_INPUT, field.name, "this input is required");
      }
      for (std::size_t axis = 0; axis < field.width(); ++axis) {
        if (const std::int32_t code = read_input(field, columns[axis], first + axis)) return code;
      }
    }
    return VOLLEY_OK;
  }

  std::int32_t read_outputs(const std::byte* output_struct) {
    std::size_t slot = 0;
    for (const Field& field : call_.kernel.outputs) {
      const std::size_t first = std::exchange(slot, slot + field.width());
      const volley_column* columns = columns_of(output_struct, field);
      if (take_plain_arrays(field, columns, plan_.outputs + first)) {
        plan_.wanted_outputs |= (column_bit << slot) - (column_bit << first);
        continue;
      }
      if (const std::int32_t code = check_shape(field, columns)) return code;
      for (std::size_t axis = 0; axis < field.width(); ++axis) {
        if (columns[axis].kind == VOLLEY_UNSET) continue;
        if (const std::int32_t code =
                read_array(field, columns[axis], call_.count, plan_.outputs[first + axis]))
          return code;
        plan_.wanted_outputs |= column_bit << (first + axis);
      }
    }
    return VOLLEY_OK;
  }

 private:
  static const volley_column* columns_of(const std::byte* c_struct, const Field& field) {
    return reinterpret_cast<const volley_column*>(c_struct + field.offset);
  }

  /// Below this, `length` strides cannot overflow an address.
  static std::int64_t stride_limit(std::size_t length) {
    constexpr int address_bits = std::numeric_limits<std::ptrdiff_t>::digits;
    return std::int64_t{1} << std::max(address_bits - 1 - static_cast<int>(std::bit_width(length)),
                                       0);
  }

  static Array array_of(const Field& field, const volley_column& column, std::size_t length,
                        std::size_t element_bytes) {
    return {static_cast<std::byte*>(const_cast<void*>(column.source.data)),
            static_cast<std::ptrdiff_t>(column.stride), length, element_bytes, field.name};
  }

  /// The usual case in few instructions, for the sake of small calls: every column of the field is
  /// a faultless array. Otherwise the full checks decide.
  bool take_plain_arrays(const Field& field, const volley_column* columns, Array* arrays) const {
    const std::uint32_t kind = schema::array_kind(field.element, call_.real_bytes);
    const std::size_t element_bytes = schema::element_bytes(field.element, call_.real_bytes);
    const std::size_t count = call_.count;
    const std::int64_t limit = stride_limit_;
    for (std::size_t axis = 0, width = field.width(); axis < width; ++axis) {
      const volley_column& column = columns[axis];
      if (column.kind != kind || column.reserved != 0 || column.source.data == nullptr ||
          (column.length != count && column.length != VOLLEY_UNKNOWN_LENGTH) || column.stride < 0 ||
          column.stride >= limit)
        return false;
      arrays[axis] = array_of(field, column, count, element_bytes);
    }
    return true;
  }

  void find_index() {
    std::size_t slot = 0;
    for (const Field& field : call_.kernel.inputs) {
      if (field.role == schema::Role::target_index) {
        plan_.has_index = columns_of(plan_.input_struct, field)->kind != VOLLEY_UNSET;
        plan_.index_slot = slot;
      }
      slot += field.width();
    }
  }

  std::int32_t check_shape(const Field& field, const volley_column* columns) const {
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      const volley_column& column = columns[axis];
      if (column.reserved != 0 || column.kind > VOLLEY_ARRAY_U8) {
        return fail(call_.error, VOLLEY_ERROR_BAD_STRUCT, field.name,
                    "`kind` or `reserved` has a value that this version does not know");
      }
      if (column.kind == VOLLEY_UNSET && (std::bit_cast<std::uint64_t>(column.source) != 0 ||
                                          column.stride != 0 || column.length != 0)) {
        return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "has data but no `kind`");
      }
    }
    if (field.width() == 3) {
      const bool has_x = columns[0].kind != VOLLEY_UNSET;
      if (has_x != (columns[1].kind != VOLLEY_UNSET) ||
          (!has_x && columns[2].kind != VOLLEY_UNSET)) {
        return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "a vector needs x and y");
      }
    }
    return VOLLEY_OK;
  }

  std::int32_t read_input(const Field& field, const volley_column& column, std::size_t slot) {
    if (column.kind == VOLLEY_UNSET) {
      if (field.fallback_field == nullptr) return set_constant(field, slot, field.fallback);
      copy_input(slot - 1, slot);
      return VOLLEY_OK;
    }
    if (is_value(column)) {
      return set_constant(field, slot,
                          column.kind == VOLLEY_VALUE_F32 ? column.source.f32 : column.source.f64);
    }
    plan_.array_inputs |= column_bit << slot;
    if (!plan_.has_index || field.role != schema::Role::target) {
      return read_array(field, column, call_.count, plan_.inputs[slot]);
    }
    if (column.length == VOLLEY_UNKNOWN_LENGTH) {
      return fail(call_.error, VOLLEY_ERROR_LENGTH_MISMATCH, field.name,
                  "needs a length, to check target_index against");
    }
    if (plan_.indexed_inputs == 0) plan_.target_count = static_cast<std::size_t>(column.length);
    plan_.indexed_inputs |= column_bit << slot;
    return read_array(field, column, plan_.target_count, plan_.inputs[slot]);
  }

  std::int32_t read_array(const Field& field, const volley_column& column, std::size_t length,
                          Array& array) const {
    const std::uint32_t kind = schema::array_kind(field.element, call_.real_bytes);
    if (column.kind != kind) {
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "must be an array of %s",
                  array_name(kind));
    }
    if (column.length != length && column.length != VOLLEY_UNKNOWN_LENGTH) {
      return fail(call_.error, VOLLEY_ERROR_LENGTH_MISMATCH, field.name,
                  "has %" PRIu64 " rows where %zu are expected", column.length, length);
    }
    if (column.source.data == nullptr && length > 0) {
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "is a null pointer");
    }
    if (column.stride >= stride_limit(length) || column.stride <= -stride_limit(length)) {
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name,
                  "%zu rows with a stride of %" PRId64 " bytes fit in no memory", length,
                  column.stride);
    }
    array = array_of(field, column, length, schema::element_bytes(field.element, call_.real_bytes));
    return VOLLEY_OK;
  }

  std::int32_t set_constant(const Field& field, std::size_t slot, double value) {
    std::uint64_t& pattern = plan_.values[slot];
    if (field.element == Element::real) {
      pattern =
          call_.real_bytes == sizeof(float) ? repeated<float>(value) : repeated<double>(value);
    } else if (field.element == Element::i32 && fits<std::int32_t>(value)) {
      pattern = repeated<std::int32_t>(value);
    } else if (field.element == Element::u32 && fits<std::uint32_t>(value)) {
      pattern = repeated<std::uint32_t>(value);
    } else if (field.element == Element::u8 && fits<std::uint8_t>(value)) {
      pattern = repeated<std::uint8_t>(value);
    } else {
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "%.17g does not fit %s", value,
                  array_name(schema::array_kind(field.element, call_.real_bytes)));
    }
    plan_.inputs[slot].element_bytes = schema::element_bytes(field.element, call_.real_bytes);
    plan_.constant_inputs |= column_bit << slot;
    if (pattern == 0) plan_.zero_inputs |= column_bit << slot;
    return VOLLEY_OK;
  }

  void copy_input(std::size_t from, std::size_t to) {
    plan_.inputs[to] = plan_.inputs[from];
    if ((plan_.constant_inputs >> from & 1U) != 0) plan_.values[to] = plan_.values[from];
    for (ColumnSet* slots : {&plan_.array_inputs, &plan_.constant_inputs, &plan_.zero_inputs}) {
      *slots |= (*slots >> from & 1U) << to;
    }
  }

  const Call& call_;
  Plan& plan_;
  std::int64_t stride_limit_;
};

}  // namespace

std::int32_t make_plan(const Call& call, Plan& plan) {
  plan.array_inputs = plan.constant_inputs = plan.zero_inputs = plan.indexed_inputs = 0;
  plan.given_inputs = plan.wanted_outputs = plan.in_place_outputs = 0;
  plan.has_index = false;
  plan.target_count = 1;  // unless a target field is an array
  plan.real_bytes = call.real_bytes;

  if (const std::int32_t code = read_options(call, plan)) return code;
  if (const std::int32_t code =
          read_sized_struct(call.inputs, call.kernel.inputs.bytes, "inputs", plan.resized_inputs,
                            plan.input_struct, call.error))
    return code;
  ColumnReader reader(call, plan);
  if (const std::int32_t code = reader.read_inputs()) return code;
  if (const std::int32_t code =
          check_kernel_rules(call.kernel, call.real_bytes, plan.input_struct, call.error))
    return code;
  if (call.kernel.outputs.fields.empty()) return VOLLEY_OK;

  alignas(std::uint64_t) std::byte resized_outputs[max_struct_bytes];
  const std::byte* output_struct = nullptr;
  if (const std::int32_t code =
          read_sized_struct(call.outputs, call.kernel.outputs.bytes, "outputs", resized_outputs,
                            output_struct, call.error))
    return code;
  if (const std::int32_t code = reader.read_outputs(output_struct)) return code;
  return check_shared_bytes(plan, call.error);
}

}  // namespace volley::batch
