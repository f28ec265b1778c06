// Columns over the caller's own structs, with no copy.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <volley/column.hpp>

// The size of the object that a pointer points into, where the optimiser knows it.
#if defined(__GNUC__)
#define VOLLEY_SEES_ARGUMENTS __attribute__((always_inline)) inline
#define VOLLEY_BYTES_AT(pointer) __builtin_object_size(pointer, 1)
#else
#define VOLLEY_SEES_ARGUMENTS
#define VOLLEY_BYTES_AT(pointer) SIZE_MAX
#endif

namespace volley {

/// Elements `stride` bytes apart.
template <class T>
Strided<T> strided(T* first, std::ptrdiff_t stride, std::uint64_t length = unknown_length) {
  return {first, stride, length};
}

/// Adjacent elements. Unlike a bare pointer it has a length, which `target_index` needs.
template <class T>
Strided<T> array(T* first, std::uint64_t length) {
  return {first, static_cast<std::ptrdiff_t>(sizeof(T)), length};
}

namespace detail {

template <int Dimensions, class T>
StridedVectors<T, Dimensions> adjacent(T* first_x, std::ptrdiff_t stride, std::uint64_t length) {
  const auto component = [=](int axis) {
    return Strided<T>{first_x == nullptr ? nullptr : first_x + axis, stride, length};
  };
  if constexpr (Dimensions == 2) {
    return {{component(0), component(1)}};
  } else {
    return {{component(0), component(1), component(2)}};
  }
}

/// The part of each element that `select` picks. An empty container may have no first element.
template <class Whole, class Select>
auto part_of(Strided<Whole> wholes, Select select) {
  using Part = std::remove_reference_t<decltype(select(*wholes.first))>;
  const bool empty = wholes.first == nullptr || wholes.length == 0;
  return Strided<Part>{empty ? nullptr : &select(*wholes.first), wholes.stride, wholes.length};
}

template <int Index, class Whole>
auto axis_of(Strided<Whole> wholes) {
  static_assert(std::is_reference_v<decltype(detail::axis<Index>(*wholes.first))>,
                "Volley: this type gives only copies of its components; use volley::xyz");
  return detail::part_of(
      wholes, [](auto& v) -> auto& { return detail::axis<Index>(v); });
}

template <class V>
inline constexpr std::size_t array_extent = std::extent_v<V>;
template <class T, std::size_t Size>
inline constexpr std::size_t array_extent<std::array<T, Size>> = Size;

template <class Element>
auto first_of_each(Strided<Element> arrays) {
  return detail::part_of(
      arrays, [](auto& v) -> auto& { return v[0]; });
}

template <class Element>
VOLLEY_SEES_ARGUMENTS auto vectors_in(Strided<Element> rows) {
  constexpr int axes = axis_count<Element>;
  if constexpr (axes >= 2) {
    const auto x = detail::axis_of<0>(rows);
    const auto y = detail::axis_of<1>(rows);
    using T = std::remove_pointer_t<decltype(x.first)>;
    if constexpr (axes == 2) {
      return StridedVectors<T, 2>{{x, y}};
    } else if constexpr (axes == 3) {
      return StridedVectors<T, 3>{{x, y, detail::axis_of<2>(rows)}};
    } else {
      return StridedQuaternions<T>{{{x, y, detail::axis_of<2>(rows)}}, detail::axis_of<3>(rows)};
    }
  } else {
    constexpr int dimensions = static_cast<int>(array_extent<std::remove_const_t<Element>>);
    static_assert(dimensions == 2 || dimensions == 3,
                  "use volley::xyz or volley::xy for this type");
    const auto x = detail::first_of_each(rows);
    return detail::adjacent<dimensions>(x.first, x.stride, x.length);
  }
}

}  // namespace detail

/// 3D vectors of adjacent components, `stride` bytes apart: for padded and foreign types.
template <class T>
StridedVectors<T, 3> xyz(T* first_x, std::ptrdiff_t stride, std::uint64_t length = unknown_length) {
  return detail::adjacent<3>(first_x, stride, length);
}

/// The same in 2D.
template <class T>
StridedVectors<T, 2> xy(T* first_x, std::ptrdiff_t stride, std::uint64_t length = unknown_length) {
  return detail::adjacent<2>(first_x, stride, length);
}

/// Quaternions of adjacent x, y, z and w, `stride` bytes apart.
template <class T>
StridedQuaternions<T> xyzw(T* first_x, std::ptrdiff_t stride,
                           std::uint64_t length = unknown_length) {
  return {detail::adjacent<3>(first_x, stride, length),
          {first_x == nullptr ? nullptr : first_x + 3, stride, length}};
}

/// An array of vectors: of any type with x, y and maybe z, or arrays of 2 or 3.
template <class Array, class = detail::ElementOf<Array>>
VOLLEY_SEES_ARGUMENTS auto vectors(Array&& elements) {
  auto rows = detail::as_array(std::forward<Array>(elements));
  if constexpr (std::is_pointer_v<std::remove_reference_t<Array>>) {
    // In `vectors(&one)`, every row is that one.
    if (VOLLEY_BYTES_AT(elements) == sizeof *elements) rows.stride = 0;
  }
  return detail::vectors_in(rows);
}

/// An array of quaternions: of any type with x, y, z and w, or arrays of 4 in that order.
template <class Array, class Element = detail::ElementOf<Array>>
auto quaternions(Array&& elements) {
  const auto rows = detail::as_array(std::forward<Array>(elements));
  if constexpr (detail::axis_count<Element> == 4) {
    return detail::vectors_in(rows);
  } else {
    static_assert(detail::array_extent<std::remove_const_t<Element>> == 4,
                  "use volley::xyzw for this type");
    const auto x = detail::first_of_each(rows);
    return volley::xyzw(x.first, x.stride, x.length);
  }
}

/// One member of an array of structs: a number, a status, a vector or a quaternion.
template <class Array, class Member, class Struct, class = detail::ElementOf<Array>>
VOLLEY_SEES_ARGUMENTS auto field(Array&& structs, Member Struct::*member) {
  const auto members = detail::part_of(
      detail::as_array(std::forward<Array>(structs)), [member](auto& element) -> auto& {
        return element.*member;
      });
  if constexpr (std::is_arithmetic_v<Member> || std::is_enum_v<Member>) {
    return members;
  } else if constexpr (detail::array_extent<std::remove_const_t<Member>> == 4) {
    return volley::quaternions(members);
  } else {
    return volley::vectors(members);
  }
}

}  // namespace volley

#undef VOLLEY_SEES_ARGUMENTS
#undef VOLLEY_BYTES_AT
