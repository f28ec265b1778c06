// Reads a tree's targets and boxes into lanes.
#pragma once

#include "index/tree.hpp"
#include "lanes/search.hpp"
#include "lanes/vec3.hpp"

namespace volley::VOLLEY_TARGET {

/// From three arrays, or three pointers.
template <class Column>
VOLLEY_INLINE auto load_vectors(const Column (&columns)[3], std::size_t place) {
  using T = std::remove_cvref_t<decltype(columns[0][0])>;
  return Vec3<T>{Lanes<T>::load(columns[0] + place), Lanes<T>::load(columns[1] + place),
                 Lanes<T>::load(columns[2] + place)};
}

/// The targets that one row may choose, the same in every lane.
template <class T>
class Filter {
 public:
  VOLLEY_INLINE Filter(std::uint32_t mask, std::uint32_t exclude)
      : mask_(as_bits<T>(mask)), exclude_(as_bits<T>(exclude < no_index ? exclude : no_index)) {}

  VOLLEY_INLINE Mask<T> has_layers(const index::Word<T>* layers) const {
    return share_a_bit(Lanes<T>::load(layers), mask_);
  }
  VOLLEY_INLINE Mask<T> passes(const index::Node<T>& node, std::size_t place) const {
    return has_layers(node.*node_layers + place);
  }
  template <class LeafOrGrid>
  VOLLEY_INLINE Mask<T> passes(const LeafOrGrid& targets, std::size_t place) const {
    return has_layers(targets.layers + place) &
           !(Lanes<T>::load(targets.index + place) == exclude_);
  }

  /// Which of a node's targets a search must reach.
  index::Word<T> (index::Node<T>::*node_layers)[index::fan_out] = &index::Node<T>::layers;

 private:
  /// Sets hold fewer targets than this, so it stands for all larger and all negative numbers.
  static constexpr std::uint32_t no_index = index::max_targets;

  Lanes<T> mask_;     // as bits
  Lanes<T> exclude_;  // as bits
};

/// Stores `rank(place, passed)` for each vector of a node's children or a leaf's targets.
template <class T, class Group, class Rank>
VOLLEY_INLINE void rank_each(const Filter<T>& filter, const Group& group, T* ranks, Rank rank) {
  for (std::size_t place = 0; place < index::fan_out; place += lane_count<T>) {
    const Mask<T> passed = filter.passes(group, place);
    // With few lanes, a vector is often all padding or all of the wrong team.
    const bool is_empty = lane_count<T> <= 4 && !any(passed);
    (is_empty ? Lanes<T>(infinity<T>) : rank(place, passed)).store(ranks + place);
  }
}

/// The target at one place for each lane. `nowhere` gives one at rest at (1, 1, 1), of index -1.
template <class T>
class Found {
 public:
  VOLLEY_INLINE Found(const index::Tree<T>& tree, const index::Place* places) {
    const index::Leaf<T>* const first_leaves[] = {tree.leaves, &stand_in};
    for (std::size_t lane = 0; lane < lane_count<T>; ++lane) {
      const index::Place place = places[lane];
      // A look-up, as a branch could not be predicted.
      const bool is_none = place == index::nowhere;
      const index::Leaf<T>* leaf =
          first_leaves[is_none] + (place / index::fan_out & (is_none - 1U));
      addresses_[lane] = reinterpret_cast<const std::byte*>(leaf->position[0]) +
                         place % index::fan_out * sizeof(T);
    }
  }

  VOLLEY_INLINE Vec3<T> position() const { return vectors(offsetof(index::Leaf<T>, position)); }
  VOLLEY_INLINE Vec3<T> velocity() const { return vectors(offsetof(index::Leaf<T>, velocity)); }
  VOLLEY_INLINE Lanes<T> radius() const { return column(offsetof(index::Leaf<T>, radius)); }

  VOLLEY_INLINE void store_indices(std::int32_t* indices) const {
    for (std::size_t lane = 0; lane < lane_count<T>; ++lane) {
      index::Word<T> word = 0;
      std::memcpy(&word, addresses_[lane] + offsetof(index::Leaf<T>, index), sizeof word);
      indices[lane] = static_cast<std::int32_t>(word);
    }
  }

 private:
  static constexpr index::Leaf<T> stand_in = [] {
    constexpr std::size_t place = index::nowhere % index::fan_out;
    index::Leaf<T> leaf{};
    for (auto& column : leaf.position) column[place] = 1;
    leaf.index[place] = ~index::Word<T>{0};
    return leaf;
  }();

  template <std::size_t... Lane>
  VOLLEY_INLINE Lanes<T> column(std::size_t offset, std::index_sequence<Lane...> /*lanes*/) const {
    const auto read = [offset](const std::byte* address) VOLLEY_INLINE_LAMBDA {
      T value;
      std::memcpy(&value, address + offset, sizeof value);
      return value;
    };
    return Lanes<T>::wrap(native::Register<T>{read(addresses_[Lane])...});
  }
  VOLLEY_INLINE Lanes<T> column(std::size_t offset) const {
    return column(offset, std::make_index_sequence<lane_count<T>>{});
  }
  VOLLEY_INLINE Vec3<T> vectors(std::size_t offset) const {
    constexpr std::size_t step = index::fan_out * sizeof(T);
    return {column(offset), column(offset + step), column(offset + 2 * step)};
  }

  const std::byte* addresses_[lane_count<T>];
};

}  // namespace volley::VOLLEY_TARGET
