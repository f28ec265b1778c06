// Where a target set keeps its targets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace volley::index {

inline constexpr std::size_t fan_out = 16;

/// A 32-bit value in a lane of T.
template <class T>
using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// Where a target is: fan_out times its leaf's number, plus its place in that leaf.
using Place = std::uint32_t;
inline constexpr Place nowhere = ~Place{0};

/// Unused places repeat a target and have no layers.
/// What more queries read comes first, as they fetch a leaf from its start.
template <class T>
struct alignas(64) Leaf {
  T position[3][fan_out];
  Word<T> layers[fan_out];
  T velocity[3][fan_out];
  Word<T> index[fan_out];
  T bias[fan_out];    // infinity if it was invalid
  T radius[fan_out];  // -1 if it was invalid
};

}  // namespace volley::index
