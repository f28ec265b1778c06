#include "cli/solve/rows.hpp"

#include <utility>

namespace volley::cli {
namespace {

/// Calls `action` with a zero of the type that a VOLLEY_ARRAY_ kind names.
template <class Action>
auto with_element_type(std::uint32_t kind, Action action) {
  if (kind == VOLLEY_ARRAY_F64) return action(double{});
  if (kind == VOLLEY_ARRAY_F32) return action(float{});
  if (kind == VOLLEY_ARRAY_I32) return action(std::int32_t{});
  if (kind == VOLLEY_ARRAY_U32) return action(std::uint32_t{});
  return action(std::uint8_t{});
}

}  // namespace

std::string Component::name() const {
  constexpr const char* suffixes[] = {"_x", "_y", "_z", "_w"};
  return std::string(field->name) + (field->width() > 1 ? suffixes[axis] : "");
}

std::vector<Component> components_of(const schema::Table& table) {
  std::vector<Component> components;
  for (const schema::Field& field : table) {
    for (std::size_t axis = 0; axis < field.width(); ++axis) components.push_back({&field, axis});
  }
  return components;
}

Rows::Rows(std::vector<Component> components, Precision precision)
    : components_(std::move(components)), precision_(precision) {}

void Rows::resize(std::size_t rows) {
  size_ = rows;
  if (cells_.size() < rows * components_.size()) cells_.resize(rows * components_.size());
}

double Rows::get(std::size_t row, std::size_t index) const {
  return with_element_type(kind(index), [&](auto element) {
    std::memcpy(&element, &cells_[row * components_.size() + index], sizeof element);
    return static_cast<double>(element);
  });
}

void Rows::set(std::size_t row, std::size_t index, double value) {
  with_element_type(kind(index), [&](auto element) {
    element = static_cast<decltype(element)>(value);
    std::memcpy(&cells_[row * components_.size() + index], &element, sizeof element);
  });
}

void Rows::lend_to(CStruct& c_struct) {
  const auto stride = static_cast<std::int64_t>(components_.size() * sizeof(std::uint64_t));
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const auto [field, axis] = components_[index];
    // An input column has the same layout.
    c_struct.set(
        field->offset + axis * sizeof(volley_output),
        volley_output_array(kind(index), size_ == 0 ? nullptr : &cells_[index], stride, size_));
  }
}

}  // namespace volley::cli
