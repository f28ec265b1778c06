// Tables that describe the C structs. They drive the call checks, the solves' access to columns,
// the command line and Python. Not a public header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <span>
#include <string_view>

#include <volley/volley.h>

#include "schema/names.hpp"

namespace volley::schema {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double all_bits = std::numeric_limits<std::uint32_t>::max();

/// Choices (uint64_t) and numbers (double) have one value per call, the others one per row.
enum class Shape : std::uint8_t { column, vector, choice, number, quaternion };

/// `real` is float or double, as the call is.
enum class Element : std::uint8_t { real, i32, u32, u8 };

/// The values that a valid row may hold. The solves enforce it; this is for explaining.
enum class Domain : std::uint8_t {
  finite,
  non_negative,
  non_negative_or_infinite,
  positive,
  not_nan,
  non_zero,
  positive_or_infinite,
  fraction,   // 0 to 1
  half_turn,  // 0 to pi
  elevation   // -pi/2 to pi/2
};

/// Whether one column may hold `value`. Angles may reach the float nearest to their limit.
constexpr bool contains(Domain domain, double value) {
  constexpr double pi = std::numbers::pi_v<float>;
  switch (domain) {
    case Domain::finite:
    case Domain::non_zero:
      return value > -infinity && value < infinity;
    case Domain::non_negative:
      return value >= 0 && value < infinity;
    case Domain::non_negative_or_infinite:
      return value >= 0;
    case Domain::positive:
      return value > 0 && value < infinity;
    case Domain::positive_or_infinite:
      return value > 0;
    case Domain::not_nan:
      return value >= -infinity;
    case Domain::fraction:
      return value >= 0 && value <= 1;
    case Domain::half_turn:
      return value >= 0 && value <= pi;
    case Domain::elevation:
      return value >= -pi / 2 && value <= pi / 2;
  }
  return false;
}

/// With a `target_index`, the `target` fields have their own length and are read through it.
enum class Role : std::uint8_t { plain, target, target_index };

struct Limits {
  double least{};
  double most{};
};

/// kernels/api/README.md explains the members.
struct Field {
  const char* name{};
  std::size_t offset{};
  Shape shape{};
  Element element{};
  bool required{};
  double fallback{};
  const char* fallback_field{};  // the column just before, if it stands in for this one
  bool has_no_default{};         // leaving it out is a choice of its own
  Domain domain{};
  Role role{};
  Enumeration enumeration{};
  std::span<const char* const> words{};
  Limits limits_f32{};  // of a number
  Limits limits_f64{};
  bool axial{};  // a vector that in 2D has only z, such as a spin
  bool angle{};
  Group group{};
  bool opt_in{};
  const char* only_for{};  // the one query that uses this input of the target set

  /// How many columns the field has.
  constexpr std::size_t width() const {
    if (shape == Shape::vector) return 3;
    if (shape == Shape::quaternion) return 4;
    return shape == Shape::column ? 1 : 0;
  }
  /// The columns that it has in 2D. Bit 0 is x.
  constexpr unsigned flat_axes() const {
    if (shape == Shape::quaternion) return 0b1100;
    if (shape == Shape::vector) return axial ? 0b100 : 0b011;
    return 1;
  }
  /// Whether a call may give just these of its columns.
  constexpr bool accepts(unsigned axes) const {
    return axes == 0 || axes == flat_axes() || axes == (1U << width()) - 1;
  }
  constexpr std::size_t bytes() const {
    return width() == 0 ? sizeof(std::uint64_t) : width() * sizeof(volley_column);
  }
};

/// One C struct.
struct Table {
  std::span<const Field> fields{};
  std::size_t bytes{};

  constexpr const Field* begin() const { return fields.data(); }
  constexpr const Field* end() const { return fields.data() + fields.size(); }

  /// Null if there is no such field.
  constexpr const Field* find(std::string_view name) const {
    for (const Field& field : fields) {
      if (name == field.name) return &field;
    }
    return nullptr;
  }

  /// Columns are numbered in struct order. This is a field's first, or for an unknown name the
  /// number of columns.
  constexpr std::size_t slot(std::string_view name) const {
    std::size_t columns_before = 0;
    for (const Field& field : fields) {
      if (name == field.name) break;
      columns_before += field.width();
    }
    return columns_before;
  }
  constexpr std::size_t columns() const { return slot({}); }
};

enum class Check : std::uint8_t {
  known_choice,
  within_limits,  // or 0, for the default
  time_step,      // given exactly when the integrator `other` is stepped
  needs,          // if it is given, so is `other`
  excludes        // if it is given, `other` is not
};

/// What a call must keep to beyond its columns. batch/kernel_rules.hpp enforces it.
struct Rule {
  Check check{};
  const Field* field{};
  const Field* other{};
};

struct Kernel {
  const char* name{};
  KernelId id{};
  Table inputs{};
  Table outputs{};
  std::span<const Rule> rules{};
  std::size_t rows_per_thread{};   // fewer rows than this do not repay waking a thread
  bool lone_row_is_scalar = true;  // false if one row has work for many lanes
  bool long_blocks{};              // its solve takes blocks of `long_block_bytes`
  bool queries_set{};
};

/// The VOLLEY_ARRAY_ kind of an element in a call whose reals have `real_bytes` bytes.
constexpr std::uint32_t array_kind(Element element, std::size_t real_bytes) {
  if (element == Element::i32) return VOLLEY_ARRAY_I32;
  if (element == Element::u32) return VOLLEY_ARRAY_U32;
  if (element == Element::u8) return VOLLEY_ARRAY_U8;
  return real_bytes == sizeof(float) ? VOLLEY_ARRAY_F32 : VOLLEY_ARRAY_F64;
}

constexpr std::size_t element_bytes(Element element, std::size_t real_bytes) {
  if (element == Element::real) return real_bytes;
  return element == Element::u8 ? 1 : 4;
}

/// True if the fields follow `size` and each other with no gap, up to the struct's end.
constexpr bool covers_its_struct(const Table& table) {
  std::size_t offset = sizeof(std::uint64_t);
  for (const Field& field : table) {
    if (field.offset != offset) return false;
    offset += field.bytes();
  }
  return table.fields.empty() || offset == table.bytes;
}

constexpr bool covers_its_structs(const Kernel& kernel) {
  return covers_its_struct(kernel.inputs) && covers_its_struct(kernel.outputs);
}

}  // namespace volley::schema
