// Tables that describe the C structs. They drive the call checks, the solves' access to columns,
// the command line and Python. Not a public header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>

#include <volley/volley.h>

namespace volley::schema {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double all_bits = std::numeric_limits<std::uint32_t>::max();

/// Columns and vectors have a value per row; choices (uint64_t) and numbers (double) one per call.
enum class Shape : std::uint8_t { column, vector, choice, number };

/// `real` is float or double, as the call is.
enum class Element : std::uint8_t { real, i32, u32, u8 };

/// The values that a valid row may hold. The solves enforce it; this is for explaining.
enum class Domain : std::uint8_t {
  finite,
  non_negative,
  non_negative_or_infinite,
  positive,
  not_nan,
  non_zero
};

/// With a `target_index`, the `target` fields have their own length and are read through it.
enum class Role : std::uint8_t { plain, target, target_index };

// The word for each value of an enumeration.
inline constexpr const char* status_words[] = {"miss", "hit", "overlap", "invalid"};
inline constexpr const char* arc_words[] = {"low", "high"};
inline constexpr const char* motion_words[] = {"linear", "rigid"};
inline constexpr const char* sense_words[] = {"any", "against", "along"};
inline constexpr const char* integrator_words[] = {"exact",   "physx",   "godot",
                                                   "box2d_2", "box2d_3", "bullet_physics"};

struct Field {
  const char* name{};
  std::size_t offset{};
  Shape shape{};
  Element element{};
  bool required{};
  double fallback{};
  const char* fallback_field{};  // the column just before, if it stands in for this one
  Domain domain{};
  Role role{};
  std::span<const char* const> words{};

  /// How many columns the field has.
  constexpr std::size_t width() const {
    if (shape == Shape::vector) return 3;
    return shape == Shape::column ? 1 : 0;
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

struct Kernel {
  const char* name{};
  Table inputs{};
  Table outputs{};
  std::size_t rows_per_thread{};   // fewer rows than this do not repay waking a thread
  bool lone_row_is_scalar = true;  // false if one row has work for many lanes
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
