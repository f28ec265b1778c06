// The spatial index of a target set: a tree of boxes, 16 to a node, over leaves of 16 targets. The
// layout is the same for every instruction set, and holds only data, as all of them read it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace volley::index {

inline constexpr std::size_t fan_out = 16;

/// Keeps indices below the bits of a float's infinity, up to which lanes compare them rightly, and
/// the places in all leaves within 32 bits.
inline constexpr std::size_t max_targets = 1'000'000'000;

/// A level has at most this fraction of the entries below it, or else fits in one node.
inline constexpr std::size_t least_mean_fill = 5;
/// Of nodes on a path from the root: max_targets / 5^12 is below fan_out.
inline constexpr std::size_t max_depth = 12;

/// A 32-bit value in a lane of T.
template <class T>
using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// Twice a node's number, or twice a leaf's plus 1.
using Link = std::uint32_t;

/// Where a target is: fan_out times its leaf's number, plus its place in that leaf.
using Place = std::uint32_t;
inline constexpr Place nowhere = ~Place{0};

// In leaves and nodes, unused places repeat an entry and have no layers.

template <class T>
struct alignas(64) Leaf {
  T position[3][fan_out];
  T velocity[3][fan_out];
  Word<T> layers[fan_out];
  Word<T> index[fan_out];
};

/// For each child, what holds for all targets below it.
template <class T>
struct alignas(64) Node {
  T low_position[3][fan_out];
  T low_velocity[3][fan_out];
  T high_position[3][fan_out];
  T high_velocity[3][fan_out];
  T top_speed[fan_out];
  Word<T> layers[fan_out];  // their union
  Link links[fan_out];
  Word<T> index[fan_out];  // the lowest
};

template <class T>
struct Tree {
  const Leaf<T>* leaves;  // null if no target can be chosen
  const Node<T>* nodes;
  Link root;
  std::size_t depth;
};

}  // namespace volley::index
