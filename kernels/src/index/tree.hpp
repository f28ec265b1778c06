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

/// For each child, what holds for all targets below it.
///
/// Of targets alike in all but their index, the first wins every tie, and the second if the first
/// is excluded. The rest are copies, which most queries can pass over.
template <class T>
struct alignas(64) Node {
  T low_position[3][fan_out];
  T high_position[3][fan_out];
  T top_radius[fan_out];
  T top_speed[fan_out];
  Word<T> layers[fan_out];  // their union, without the copies
  Link links[fan_out];
  T low_velocity[3][fan_out];
  T high_velocity[3][fan_out];
  T least_bias[fan_out];
  Word<T> layers_with_copies[fan_out];
  Word<T> index[fan_out];  // the lowest
};

template <class T>
struct Tree {
  const Leaf<T>* leaves;  // null if no target can be chosen
  const Node<T>* nodes;
  const Place* places;  // of the targets with an index below `count`
  std::size_t count;
  Link root;
  std::size_t depth;
  T leaf_size;  // the sum of the sides of a typical leaf's box
  bool has_biases;
};

}  // namespace volley::index
