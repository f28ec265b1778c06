// Rows in memory, as an array of structs that is laid out at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "cli/precision.hpp"
#include "schema/field.hpp"

namespace volley::cli {

/// A scalar field, or one axis of a vector or a quaternion.
struct Component {
  const schema::Field* field{};
  std::size_t axis{};

  /// As in a header: "speed" or "gravity_y".
  std::string name() const;
  /// Whether it exists in 2D.
  bool is_flat() const { return (field->flat_axes() >> axis & 1U) != 0; }
  /// Whether giving it makes a call 3D. A spin never does.
  bool shows_3d() const { return !is_flat() && !field->axial; }
};

/// In the struct's order, without the per-call options.
std::vector<Component> components_of(const schema::Table& table);

/// One of the C ABI's input or output structs.
class CStruct {
 public:
  explicit CStruct(const schema::Table& table) : words_(table.bytes / sizeof(std::uint64_t)) {
    words_[0] = table.bytes;
  }

  template <class Member>
  void set(std::size_t offset, const Member& member) {
    std::memcpy(reinterpret_cast<std::byte*>(words_.data()) + offset, &member, sizeof member);
  }
  const void* data() const { return words_.data(); }

 private:
  std::vector<std::uint64_t> words_;
};

class Rows {
 public:
  Rows() = default;
  Rows(std::vector<Component> components, Precision precision);

  const std::vector<Component>& components() const { return components_; }
  Precision precision() const { return precision_; }
  std::size_t size() const { return size_; }
  void resize(std::size_t rows);

  /// A double holds every element type exactly. `index` is into `components`.
  double get(std::size_t row, std::size_t index) const;
  void set(std::size_t row, std::size_t index, double value);

  /// Points the struct's columns at these rows, until the next `resize`.
  void lend_to(CStruct& c_struct);

 private:
  std::uint32_t kind(std::size_t index) const {
    return schema::array_kind(components_[index].field->element, bytes_of(precision_));
  }

  std::vector<Component> components_;
  Precision precision_{};
  std::vector<std::uint64_t> cells_;  // each element starts a word
  std::size_t size_ = 0;
};

}  // namespace volley::cli
