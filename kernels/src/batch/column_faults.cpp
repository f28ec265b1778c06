#include "batch/column_faults.hpp"

#include <cinttypes>

#include "batch/error.hpp"

namespace volley::batch {
namespace {

using schema::Field;

class FaultFinder {
 public:
  FaultFinder(const Call& call, const schema::Table& table, const std::byte* c_struct)
      : call_(call), c_struct_(c_struct), takes_values_(&table == &call.kernel.inputs) {
    for (const Field& field : table) {
      if (field.role == schema::Role::target_index) has_index_ = column(field, 0).kind != 0;
    }
  }

  std::int32_t check(const Field& field) {
    if (const std::int32_t code = check_shape(field)) return code;
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      if (const std::int32_t code = check_column(field, column(field, axis))) return code;
    }
    return VOLLEY_OK;
  }

 private:
  const volley_column& column(const Field& field, std::size_t axis) const {
    return column_at(c_struct_, field.offset + axis * sizeof(volley_column));
  }

  const char* type_name(const Field& field) const {
    constexpr const char* names[] = {"float", "double", "int32_t", "uint32_t", "uint8_t"};
    return names[schema::array_kind(field.element, call_.real_bytes) - VOLLEY_ARRAY_F32];
  }

  static const char* axes_needed(const Field& field) {
    if (field.shape == schema::Shape::quaternion)
      return "a quaternion needs x, y, z and w, or in 2D z and w";
    return field.axial ? "needs x, y and z, or in 2D z alone" : "a vector needs x and y";
  }

  std::int32_t check_shape(const Field& field) const {
    unsigned axes = 0;
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      const volley_column& given = column(field, axis);
      if (given.reserved != 0 || given.kind > VOLLEY_ARRAY_U8) {
        return fail(call_.error, VOLLEY_ERROR_BAD_STRUCT, field.name,
                    "`kind` or `reserved` has a value that this version does not know");
      }
      if (given.kind == VOLLEY_UNSET && data_bits(given) != 0)
        return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "has data but no `kind`");
      if (given.kind != VOLLEY_UNSET) axes |= 1U << axis;
    }
    if (!field.accepts(axes))
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "%s", axes_needed(field));
    if (field.required && field.width() > 0 && axes == 0)
      return fail(call_.error, VOLLEY_ERROR_MISSING_INPUT, field.name, "this input is required");
    return VOLLEY_OK;
  }

  std::int32_t check_column(const Field& field, const volley_column& given) {
    if (given.kind == VOLLEY_UNSET) return VOLLEY_OK;
    if (takes_values_ && is_value(given)) {
      if (fits(field.element, value_of(given))) return VOLLEY_OK;
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "%.17g does not fit %s",
                  value_of(given), type_name(field));
    }
    if (!has_index_ || field.role != schema::Role::target)
      return check_array(field, given, ArrayLimits(call_.count));
    if (given.length == VOLLEY_UNKNOWN_LENGTH) {
      return fail(call_.error, VOLLEY_ERROR_LENGTH_MISMATCH, field.name,
                  "needs a length, to check target_index against");
    }
    if (target_count_ == VOLLEY_UNKNOWN_LENGTH) target_count_ = given.length;
    return check_array(field, given, ArrayLimits(static_cast<std::size_t>(target_count_)));
  }

  std::int32_t check_array(const Field& field, const volley_column& given,
                           const ArrayLimits& limits) const {
    if (given.kind != schema::array_kind(field.element, call_.real_bytes)) {
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "must be an array of %s",
                  type_name(field));
    }
    if (!limits.length_fits(given)) {
      return fail(call_.error, VOLLEY_ERROR_LENGTH_MISMATCH, field.name,
                  "has %" PRIu64 " rows where %zu are expected", given.length, limits.length());
    }
    if (!limits.pointer_fits(given))
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name, "is a null pointer");
    if (!limits.stride_fits(given)) {
      return fail(call_.error, VOLLEY_ERROR_BAD_COLUMN, field.name,
                  "%zu rows with a stride of %" PRId64 " bytes fit in no memory", limits.length(),
                  given.stride);
    }
    return VOLLEY_OK;
  }

  const Call& call_;
  const std::byte* c_struct_;
  bool takes_values_;
  bool has_index_{};
  std::uint64_t target_count_ = VOLLEY_UNKNOWN_LENGTH;  // until the first indexed array
};

}  // namespace

std::int32_t report_column_fault(const Call& call, const schema::Table& table,
                                 const std::byte* c_struct) {
  FaultFinder finder(call, table, c_struct);
  for (const Field& field : table) {
    if (const std::int32_t code = finder.check(field)) return code;
  }
  return fail(call.error, VOLLEY_ERROR_BAD_STRUCT,
              &table == &call.kernel.inputs ? "inputs" : "outputs", "was changed during the call");
}

}  // namespace volley::batch
