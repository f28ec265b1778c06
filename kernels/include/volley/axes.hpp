// Reading the components of other libraries' vectors and quaternions. Nothing here is API.
#pragma once

#include <type_traits>
#include <utility>

namespace volley::detail {

template <int Index>
struct Axis {};

// `axis(v, Axis<0>{})` is v.x, v.X (Unreal), v.x() (Eigen, Bullet) or v.GetX() (Jolt). The last
// parameter ranks the spellings, for a type that has several.
template <int Rank>
struct Preferred : Preferred<Rank - 1> {};
template <>
struct Preferred<0> {};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members
#define VOLLEY_SPELLING(index, rank, member)                                    \
  template <class V>                                                            \
  auto spelled_axis(V& v, Axis<index>, Preferred<rank>)->decltype((v.member)) { \
    return v.member;                                                            \
  }
#define VOLLEY_AXIS(index, lower, upper) \
  VOLLEY_SPELLING(index, 3, lower)       \
  VOLLEY_SPELLING(index, 2, upper)       \
  VOLLEY_SPELLING(index, 1, lower())     \
  VOLLEY_SPELLING(index, 0, Get##upper())
// NOLINTEND(bugprone-macro-parentheses)
VOLLEY_AXIS(0, x, X)
VOLLEY_AXIS(1, y, Y)
VOLLEY_AXIS(2, z, Z)
VOLLEY_AXIS(3, w, W)
#undef VOLLEY_AXIS
#undef VOLLEY_SPELLING

template <int Index, class V>
auto axis(V& v) -> decltype(detail::spelled_axis(v, Axis<Index>{}, Preferred<3>{})) {
  return detail::spelled_axis(v, Axis<Index>{}, Preferred<3>{});
}

template <int Index, class V>
using AxisType = std::decay_t<decltype(detail::axis<Index>(std::declval<V&>()))>;

/// Eigen declares z() and w() for vectors of every size.
template <class V, class = void>
inline constexpr int most_axes = 4;
template <class V>
inline constexpr int most_axes<V, std::void_t<decltype(V::SizeAtCompileTime)>> =
    static_cast<int>(V::SizeAtCompileTime);

/// How many of x, y, z and w a type has, as numbers of one type.
template <class V, int Found = 0, class = void>
inline constexpr int axis_count = Found;
template <class V, int Found>
inline constexpr int
    axis_count<V, Found,
               std::enable_if_t<(Found < most_axes<V>)&&std::is_arithmetic_v<AxisType<Found, V>> &&
                                std::is_same_v<AxisType<Found, V>, AxisType<0, V>>>> =
        axis_count<V, Found + 1>;

}  // namespace volley::detail
