// Columns over the caller's own structs, with no copy.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <volley/column.hpp>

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
  StridedVectors<T, Dimensions> result;
  for (int axis = 0; axis < Dimensions; ++axis) {
    result.components[axis] = {first_x == nullptr ? nullptr : first_x + axis, stride, length};
  }
  return result;
}

/// The part of each element that `select` picks. An empty container may have no first element.
template <class Whole, class Select>
auto part_of(Strided<Whole> wholes, Select select) {
  using Part = std::remove_reference_t<decltype(select(*wholes.first))>;
  const bool empty = wholes.first == nullptr || wholes.length == 0;
  return Strided<Part>{empty ? nullptr : &select(*wholes.first), wholes.stride, wholes.length};
}

template <class Whole, class... Select>
auto components_of(Strided<Whole> wholes, Select... select) {
  using Part = std::common_type_t<decltype(detail::part_of(wholes, select).first)...>;
  return StridedVectors<std::remove_pointer_t<Part>, static_cast<int>(sizeof...(Select))>{
      {detail::part_of(wholes, select)...}};
}

template <template <class> class Member, class V, class = void>
inline constexpr bool has = false;
template <template <class> class Member, class V>
inline constexpr bool has<Member, V, std::void_t<Member<V>>> = true;

template <class V>
using LowerY = decltype(std::declval<V>().y);
template <class V>
using LowerZ = decltype(std::declval<V>().z);
template <class V>
using UpperY = decltype(std::declval<V>().Y);
template <class V>
using UpperZ = decltype(std::declval<V>().Z);

template <class V>
inline constexpr std::size_t array_extent = std::extent_v<V>;
template <class T, std::size_t Size>
inline constexpr std::size_t array_extent<std::array<T, Size>> = Size;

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

/// An array of vectors: structs with members x, y and maybe z (or X, Y, Z), or arrays of 2 or 3.
template <class Array, class Element = detail::ElementOf<Array>>
auto vectors(Array&& elements) {
  const auto rows = detail::as_array(std::forward<Array>(elements));
  using V = std::remove_const_t<Element>;
  using detail::components_of, detail::has;
  if constexpr (has<detail::LowerZ, V>) {
    return components_of(
        rows, [](auto& v) -> auto& { return v.x; }, [](auto& v) -> auto& { return v.y; },
        [](auto& v) -> auto& { return v.z; });
  } else if constexpr (has<detail::LowerY, V>) {
    return components_of(
        rows, [](auto& v) -> auto& { return v.x; }, [](auto& v) -> auto& { return v.y; });
  } else if constexpr (has<detail::UpperZ, V>) {
    return components_of(
        rows, [](auto& v) -> auto& { return v.X; }, [](auto& v) -> auto& { return v.Y; },
        [](auto& v) -> auto& { return v.Z; });
  } else if constexpr (has<detail::UpperY, V>) {
    return components_of(
        rows, [](auto& v) -> auto& { return v.X; }, [](auto& v) -> auto& { return v.Y; });
  } else {
    constexpr int dimensions = static_cast<int>(detail::array_extent<V>);
    static_assert(dimensions == 2 || dimensions == 3,
                  "use volley::xyz or volley::xy for this type");
    const auto x = detail::part_of(
        rows, [](auto& v) -> auto& { return v[0]; });
    return detail::adjacent<dimensions>(x.first, x.stride, x.length);
  }
}

/// One member of an array of structs: a number, a status or anything that `vectors` accepts.
template <class Array, class Member, class Struct, class = detail::ElementOf<Array>>
auto field(Array&& structs, Member Struct::*member) {
  const auto members = detail::part_of(
      detail::as_array(std::forward<Array>(structs)), [member](auto& element) -> auto& {
        return element.*member;
      });
  if constexpr (std::is_arithmetic_v<Member> || std::is_enum_v<Member>) {
    return members;
  } else {
    return volley::vectors(members);
  }
}

}  // namespace volley
