// Columns: where a field's rows are. A column borrows its array, which must outlive the call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include <volley/volley.h>
#include <volley/axes.hpp>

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

/// Those of a type that also has w. They serve as quaternions, or as 3D vectors.
template <class T>
struct StridedQuaternions : StridedVectors<T, 3> {
  Strided<T> w{};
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

/// Fails to compile, and says why an array of `Element` is no array of T. The constructors that
/// call it are private, so that std::is_convertible still tells the truth.
template <class Element, class T>
constexpr void refuse() {
  constexpr bool fits = holds<Element, T>;
  static_assert(fits || !std::is_same_v<T, float>,
                "Volley: this call is in float, so the array's elements must be float");
  static_assert(fits || !std::is_same_v<T, double>,
                "Volley: this call is in double, so the array's elements must be double");
  static_assert(fits || !std::is_same_v<T, std::int32_t>,
                "Volley: this field's elements must be std::int32_t");
  static_assert(fits || !std::is_same_v<T, std::uint32_t>,
                "Volley: this field's elements must be std::uint32_t");
  static_assert(fits || !std::is_enum_v<T>,
                "Volley: this field's elements must be of its enumeration, or std::uint8_t");
  static_assert(!fits, "Volley: an output must not be const");
}

// GCC clears a struct of constant zeros with `rep stos`, which is slow to start. A zero that it
// learns only after inlining is stored member by member, and only where no column is given.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 10
inline std::uint64_t inlined_zero() noexcept { return 0; }
constexpr std::uint64_t late_zero() noexcept {
  return __builtin_is_constant_evaluated() ? 0 : inlined_zero();
}
#else
constexpr std::uint64_t late_zero() noexcept { return 0; }
#endif

/// The bytes of a volley_column or volley_output. Compilers keep plain numbers in registers, but
/// copy a union through memory, which would cost a small call more than its rows do.
struct ColumnBytes {
  std::uint64_t source{late_zero()};
  std::int64_t stride{};
  std::uint64_t length{};
  std::uint32_t kind{};
  std::uint32_t reserved{};
};

template <class Source>
std::uint64_t bytes_of(Source source) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, &source, sizeof(Source));
  return bytes;
}

template <class T, class Element>
ColumnBytes array_column(Strided<Element> rows) {
  return {detail::bytes_of<const void*>(rows.first), rows.stride, rows.length, array_kind<T>()};
}

// The library does any rounding, so that the caller's floating-point mode plays no part.
template <class T, class Value>
ColumnBytes value_column(Value value) {
  if constexpr (std::is_same_v<Value, float>) {
    return {detail::bytes_of(value), 0, 0, VOLLEY_VALUE_F32};
  } else if constexpr (std::is_same_v<T, std::uint32_t> && std::is_same_v<Value, int>) {
    return detail::value_column<T>(static_cast<std::uint32_t>(value));  // ~0 is a mask of all bits
  } else {
    return {detail::bytes_of(static_cast<double>(value)), 0, 0, VOLLEY_VALUE_F64};
  }
}

}  // namespace detail

/// An input: one value for all rows, a pointer, a container or a strided array.
template <class T>
class Column {
 public:
  Column() = default;

  template <class Value, std::enable_if_t<detail::is_value_for<Value, T>, int> = 0>
  Column(Value value) : column_(detail::value_column<T>(value)) {}

  template <class Array, std::enable_if_t<detail::holds<detail::ElementOf<Array>, T>, int> = 0>
  Column(Array&& array) {  // NOLINT(bugprone-forwarding-reference-overload): a Column is no array
    const auto rows = detail::as_array(std::forward<Array>(array));
    column_ = detail::array_column<T>(rows);
  }

 private:
  template <class Array, std::enable_if_t<!detail::holds<detail::ElementOf<Array>, T>, long> = 0>
  Column(Array&& /*array*/) {  // NOLINT(bugprone-forwarding-reference-overload): as above
    detail::refuse<detail::ElementOf<Array>, T>();
  }

  detail::ColumnBytes column_{};
};

/// An output: a pointer, a container or a strided array. One left out is not computed.
template <class T>
class Output {
 public:
  Output() = default;

  template <class Array, std::enable_if_t<detail::receives<detail::ElementOf<Array>, T>, int> = 0>
  Output(Array&& array) {  // NOLINT(bugprone-forwarding-reference-overload): an Output is no array
    const auto rows = detail::as_array(std::forward<Array>(array));
    output_ = detail::array_column<T>(rows);
  }

 private:
  template <class Array, std::enable_if_t<!detail::receives<detail::ElementOf<Array>, T>, long> = 0>
  Output(Array&& /*array*/) {  // NOLINT(bugprone-forwarding-reference-overload): as above
    detail::refuse<detail::ElementOf<Array>, T>();
  }

  detail::ColumnBytes output_{};
};

namespace detail {
template <template <class> class Component, class T>
T stored_in(const Component<T>& component);
}

/// Two or three columns. With two, z reads as 0 and is never written. A spin in 2D is `{{}, {},
/// z}`.
template <class Component>
class Components {
 public:
  constexpr Components() noexcept : components_{Component(), Component(), Component()} {}
  Components(Component x, Component y, Component z = {}) : components_{x, y, z} {}

  template <class Element, int Dimensions,
            std::enable_if_t<std::is_convertible_v<Strided<Element>, Component>, int> = 0>
  Components(const StridedVectors<Element, Dimensions>& vectors)
      : components_{vectors.components[0], vectors.components[1],
                    Dimensions == 3 ? Component(vectors.components[Dimensions - 1]) : Component()} {
    static_assert(Dimensions == 2 || Dimensions == 3, "a vector has 2 or 3 components");
  }

  /// One vector for all rows, of any type with x, y and maybe z.
  template <class V, std::enable_if_t<(detail::axis_count<const V> >= 2) &&
                                          std::is_convertible_v<double, Component>,
                                      int> = 0>
  Components(const V& one) : components_{detail::axis<0>(one), detail::axis<1>(one), Component()} {
    if constexpr (detail::axis_count<const V> >= 3) components_[2] = detail::axis<2>(one);
  }

 private:
  template <class Element, int Dimensions,
            std::enable_if_t<!std::is_convertible_v<Strided<Element>, Component>, long> = 0>
  Components(const StridedVectors<Element, Dimensions>& /*vectors*/) {
    detail::refuse<Element, decltype(detail::stored_in(components_[0]))>();
  }

  Component components_[3];
};

/// A rotation, of any length but 0: four columns, or in 2D only z and w.
template <class T>
class QuaternionColumns {
 public:
  QuaternionColumns() = default;
  QuaternionColumns(Column<T> x, Column<T> y, Column<T> z, Column<T> w) : columns_{x, y, z, w} {}
  QuaternionColumns(Column<T> z, Column<T> w) : columns_{{}, {}, z, w} {}

  template <class Element, std::enable_if_t<detail::holds<Element, T>, int> = 0>
  QuaternionColumns(const StridedQuaternions<Element>& rows)
      : columns_{rows.components[0], rows.components[1], rows.components[2], rows.w} {}

  /// One rotation for all rows, of any type with x, y, z and w, in whatever order it keeps them.
  template <class Q, std::enable_if_t<detail::axis_count<const Q> == 4, int> = 0>
  QuaternionColumns(const Q& one)
      : columns_{detail::axis<0>(one), detail::axis<1>(one), detail::axis<2>(one),
                 detail::axis<3>(one)} {}

 private:
  template <class Element, std::enable_if_t<!detail::holds<Element, T>, long> = 0>
  QuaternionColumns(const StridedQuaternions<Element>& /*rows*/) {
    detail::refuse<Element, T>();
  }

  Column<T> columns_[4]{};
};

template <class T>
using Vector = Components<Column<T>>;
template <class T>
using VectorOutput = Components<Output<T>>;

}  // namespace volley
