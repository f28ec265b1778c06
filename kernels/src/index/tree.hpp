// The spatial index of a target set: a tree of boxes, 16 to a node, over leaves of 16 targets. The
// layout is the same for every instruction set, and holds only data, as all of them read it.
#pragma once

#include "index/grid.hpp"

namespace volley::index {

/// Keeps indices below the bits of a float's infinity, up to which lanes compare them rightly, and
/// the places in all leaves within 32 bits.
inline constexpr std::size_t max_targets = 1'000'000'000;

/// A level has at most this fraction of the entries below it, or else fits in one node.
inline constexpr std::size_t least_mean_fill = 5;
/// Of nodes on a path from the root: max_targets / 5^12 is below fan_out.
inline constexpr std::size_t max_depth = 12;

/// Twice a node's number, or twice a leaf's plus 1.
using Link = std::uint32_t;

/// For each child, what holds for all targets below it. Unused places have no layers.
///
/// Of targets alike in all but their index, the first wins every tie, and the second if the first
/// is excluded. The rest are copies, which most queries can pass over. Targets far faster or
/// larger than most are unusual.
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
  Word<T> layers_of_unusual[fan_out];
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
  bool has_biases;
  Grid<T>
      grid;  // only if some target has a radius: a set that is not swept is built sooner without
};

}  // namespace volley::index
