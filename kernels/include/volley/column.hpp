// Columns: where a field's rows are. A column borrows its array, which must outlive the call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <volley/volley.h>

namespace volley {

/// As a length: the caller vouches that the array holds every row of the call.
inline constexpr std::uint64_t unknown_length = VOLLEY_UNKNOWN_LENGTH;

/// `length` elements, `stride` bytes apart. layouts.hpp has the functions that make one.
template <class T>
struct Strided {
  T* first{};
  std::ptrdiff_t stride{};
  std::uint64_t length{};
};

/// The components of 2D or 3D vectors.
template <class T, int Dimensions>
struct StridedVectors {
  Strided<T> components[static_cast<std::size_t>(Dimensions)]{};
};

namespace detail {

template <class T>
constexpr std::uint32_t array_kind() {
  if (std::is_same_v<T, float>) return VOLLEY_ARRAY_F32;
  if (std::is_same_v<T, double>) return VOLLEY_ARRAY_F64;
  if (std::is_same_v<T, std::int32_t>) return VOLLEY_ARRAY_I32;
  if (std::is_same_v<T, std::uint32_t>) return VOLLEY_ARRAY_U32;
  return VOLLEY_ARRAY_U8;
}

/// Whether an array of `Element` can be read as T. Statuses and arcs may be kept as plain bytes.
template <class Element, class T>
inline constexpr bool holds = std::is_same_v<std::remove_const_t<Element>, T> ||
                              (std::is_enum_v<T> &&
                               std::is_same_v<std::remove_const_t<Element>, std::uint8_t>);

template <class Element, class T>
inline constexpr bool receives = holds<Element, T> && !std::is_const_v<Element>;

/// A view such as std::span does not own its elements, so a temporary one is safe.
template <class Container, class = void>
inline constexpr bool is_view = false;
template <class Container>
inline constexpr bool is_view<Container, std::void_t<typename Container::element_type>> = true;

// The three things that are arrays: a pointer (or a C array, which may be longer than the call), a
// container that is no temporary, and a Strided.
template <class Element>
Strided<Element> as_array(Element* first) {
  return {first, static_cast<std::ptrdiff_t>(sizeof(Element)), unknown_length};
}

template <class Container,
          class Element = std::remove_pointer_t<decltype(std::declval<Container&>().data())>,
          std::enable_if_t<std::is_lvalue_reference_v<Container> || is_view<Container>, int> = 0>
Strided<Element> as_array(Container&& container) {
  return {container.data(), static_cast<std::ptrdiff_t>(sizeof(Element)),
          static_cast<std::uint64_t>(container.size())};
}

template <class Element>
Strided<Element> as_array(Strided<Element> array) {
  return array;
}

template <class Array>
using ElementOf = std::remove_pointer_t<decltype(detail::as_array(std::declval<Array>()).first)>;

template <class Value, class T>
inline constexpr bool is_value_for =
    std::is_enum_v<T> ? std::is_same_v<Value, T> : std::is_arithmetic_v<Value>;

}  // namespace detail

/// An input: one value for all rows, a pointer, a container or a strided array.
template <class T>
class Column {
 public:
  Column() = default;

  // The library does any rounding, so that the caller's floating-point mode plays no part.
  template <class Value, std::enable_if_t<detail::is_value_for<Value, T>, int> = 0>
  Column(Value value) {
    if constexpr (std::is_same_v<Value, float>) {
      column_.source.f32 = value;
      column_.kind = VOLLEY_VALUE_F32;
    } else if constexpr (std::is_same_v<T, std::uint32_t> && std::is_same_v<Value, int>) {
      column_ = volley_value(static_cast<std::uint32_t>(value));  // ~0 is a mask of all bits
    } else {
      column_ = volley_value(static_cast<double>(value));
    }
  }

  template <class Array, std::enable_if_t<detail::holds<detail::ElementOf<Array>, T>, int> = 0>
  Column(Array&& array) {  // NOLINT(bugprone-forwarding-reference-overload): a Column is no array
    const auto rows = detail::as_array(std::forward<Array>(array));
    column_ = volley_array(detail::array_kind<T>(), rows.first, rows.stride, rows.length);
  }

 private:
  volley_column column_{};
};

/// An output: a pointer, a container or a strided array. One left out is not computed.
template <class T>
class Output {
 public:
  Output() = default;

  template <class Array, std::enable_if_t<detail::receives<detail::ElementOf<Array>, T>, int> = 0>
  Output(Array&& array) {  // NOLINT(bugprone-forwarding-reference-overload): an Output is no array
    const auto rows = detail::as_array(std::forward<Array>(array));
    output_ = volley_output_array(detail::array_kind<T>(), rows.first, rows.stride, rows.length);
  }

 private:
  volley_output output_{};
};

/// Two or three columns. With two, z reads as 0 and is never written.
template <class Component>
class Components {
 public:
  Components() = default;
  Components(Component x, Component y, Component z = {}) : components_{x, y, z} {}

  template <class Element, int Dimensions,
            std::enable_if_t<std::is_convertible_v<Strided<Element>, Component>, int> = 0>
  Components(const StridedVectors<Element, Dimensions>& vectors) {
    static_assert(Dimensions == 2 || Dimensions == 3, "a vector has 2 or 3 components");
    for (int axis = 0; axis < Dimensions; ++axis) components_[axis] = vectors.components[axis];
  }

 private:
  Component components_[3]{};
};

template <class T>
using Vector = Components<Column<T>>;
template <class T>
using VectorOutput = Components<Output<T>>;

}  // namespace volley
