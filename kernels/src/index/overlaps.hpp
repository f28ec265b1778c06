// The broad phase for rows that reach only a little way: every target that may enter a small box.
//
// With so few boxes in reach there is nothing to gain from visiting the best first, as search.hpp
// does. So the whole block goes down the tree a level at a time, with a few comparisons for each
// node and no branch that depends on them.
#pragma once

#include "block/table.hpp"
#include "index/places.hpp"

namespace volley::VOLLEY_TARGET {

/// A target counts if some part of it is between `low` and `high` at some time up to `duration`.
template <class T>
struct Region {
  Vec3<T> low;
  Vec3<T> high;
  Lanes<T> duration;
};

/// Pairs of a row and a node, a leaf or a target's place.
struct Visits {
  static constexpr std::size_t capacity = 3 * block_rows<float>;

  std::uint32_t number[capacity + 1];
  std::uint16_t row[capacity + 1];
  std::uint16_t reached[capacity + 1];  // a bit for each of its children or targets
  std::size_t size = 0;
};

template <class T>
class Overlaps {
 public:
  /// `masks` has each row's uint32 `target_mask`. The tree's root must be a node.
  VOLLEY_INLINE Overlaps(const index::Tree<T>& tree, const Table<T, Region<T>>& regions,
                         const std::byte* masks)
      : tree_(tree), regions_(regions), masks_(masks) {}

  /// Does nothing if `times` is 0 rather than 1.
  VOLLEY_INLINE void add_row(std::size_t row, unsigned times) {
    Visits& roots = nodes_[0];
    roots.number[roots.size] = tree_.root / 2;
    roots.row[roots.size] = static_cast<std::uint16_t>(row);
    roots.size += times;
  }

  /// Each row's targets, by place. Null if there are so many that a search is the better way.
  VOLLEY_INLINE const Visits* find() {
    Visits* level = nodes_;
    Visits* below = nodes_ + 1;
    while (level->size > 0) {
      test_nodes(*level);
      if (!descend(*level, *below)) return nullptr;
      Visits* const done = level;
      level = below;
      below = done;
    }
    test_leaves();
    return list_targets(*level) ? level : nullptr;
  }

 private:
  static constexpr std::size_t fan_out = index::fan_out;

  VOLLEY_INLINE Filter<T> filter_of(std::size_t row) const {
    std::uint32_t mask = 0;
    std::memcpy(&mask, masks_ + row * sizeof mask, sizeof mask);
    return {mask, ~0U};
  }

  /// How far a target may stray from its position, with room for the rounding here.
  template <class Number>
  VOLLEY_INLINE static Number stray(Number speed, Number radius, Number duration) {
    return (speed * duration + radius) * (1 + 256 * epsilon<T>);
  }

  /// Along the axis on which they are furthest apart.
  VOLLEY_INLINE static Lanes<T> gap(const Region<T>& region, const Vec3<T>& low,
                                    const Vec3<T>& high) {
    const Vec3<T> above = low - region.high;
    const Vec3<T> under = region.low - high;
    return max(max(max(above.x, under.x), max(above.y, under.y)), max(above.z, under.z));
  }

  /// Keeps the visits that reach something.
  VOLLEY_INLINE void test_nodes(Visits& visits) const {
    std::size_t kept = 0;
    for (std::size_t i = 0, size = visits.size; i < size; ++i) {
      const std::uint16_t row = visits.row[i];
      const std::uint32_t number = visits.number[i];
      const Region<T> region = regions_.repeat(row);
      const Filter<T> filter = filter_of(row);
      const index::Node<T>& node = tree_.nodes[number];
      unsigned reached = 0;
#pragma GCC unroll 4
      for (std::size_t place = 0; place < fan_out; place += lane_count<T>) {
        const Mask<T> apart = gap(region, load_vectors(node.low_position, place),
                                  load_vectors(node.high_position, place)) >
                              stray(Lanes<T>::load(node.top_speed + place),
                                    Lanes<T>::load(node.top_radius + place), region.duration);
        reached |= bits(filter.passes(node, place) & !apart) << place;
      }
      kept = put(visits, kept, row, number, reached);
    }
    visits.size = kept;
  }

  VOLLEY_INLINE void test_leaves() {
    std::size_t kept = 0;
    for (std::size_t i = 0, size = leaves_.size; i < size; ++i) {
      const std::uint16_t row = leaves_.row[i];
      const Region<T> region = regions_.repeat(row);
      const Filter<T> filter = filter_of(row);
      const index::Node<T>& parent = tree_.nodes[leaves_.number[i]];
      const std::size_t child = leaves_.reached[i];
      const std::uint32_t number = parent.links[child] / 2;
      const index::Leaf<T>& leaf = tree_.leaves[number];
      const Lanes<T> reach =
          stray<Lanes<T>>(parent.top_speed[child], parent.top_radius[child], region.duration);
      unsigned reached = 0;
#pragma GCC unroll 4
      for (std::size_t place = 0; place < fan_out; place += lane_count<T>) {
        const Vec3<T> position = load_vectors(leaf.position, place);
        const Mask<T> apart = gap(region, position, position) > reach;
        reached |= bits(filter.has_layers(leaf.layers + place) & !apart) << place;
      }
      kept = put(leaves_, kept, row, number, reached);
    }
    leaves_.size = kept;
  }

  /// Writes a visit at `at`, and returns where the next goes: over it, if it reaches nothing.
  VOLLEY_INLINE static std::size_t put(Visits& visits, std::size_t at, std::uint16_t row,
                                       std::uint32_t number, unsigned reached) {
    visits.number[at] = number;
    visits.row[at] = row;
    visits.reached[at] = static_cast<std::uint16_t>(reached);
    return at + ((reached + 0xffffU) >> 16U);
  }

  /// Calls `take(row, number, bit)` for each bit reached, up to `room` times; else returns false.
  /// Each pass takes one bit of each visit, so that the loops' lengths are all there is to predict.
  template <class Take>
  VOLLEY_INLINE static bool each_reached(Visits& visits, std::size_t room, Take take) {
    for (std::size_t size = visits.size; size > 0;) {
      if (size > room) return false;
      room -= size;
      std::size_t kept = 0;
      for (std::size_t i = 0; i < size; ++i) {
        const std::uint16_t row = visits.row[i];
        const std::uint32_t number = visits.number[i];
        const unsigned reached = visits.reached[i];
        take(row, number, lowest_bit(reached));
        kept = put(visits, kept, row, number, reached & (reached - 1));
      }
      size = kept;
    }
    return true;
  }

  /// A leaf is listed as its parent's number, with its place there in `reached`.
  VOLLEY_INLINE bool descend(Visits& level, Visits& below) {
    std::size_t nodes = 0;
    std::size_t leaves = leaves_.size;
    const auto take = [&](std::uint16_t row, std::uint32_t number, unsigned child)
                          VOLLEY_INLINE_LAMBDA {
                            const index::Link link = tree_.nodes[number].links[child];
                            below.number[nodes] = link / 2;
                            below.row[nodes] = row;
                            nodes += 1 - link % 2;
                            put(leaves_, leaves, row, number, child);
                            leaves += link % 2;
                          };
    const bool fits = each_reached(level, Visits::capacity - leaves, take);
    below.size = nodes;
    leaves_.size = leaves;
    return fits;
  }

  VOLLEY_INLINE bool list_targets(Visits& targets) {
    const auto take = [&](std::uint16_t row, std::uint32_t leaf, unsigned place)
                          VOLLEY_INLINE_LAMBDA {
                            targets.number[targets.size] = leaf * unsigned{fan_out} + place;
                            targets.row[targets.size++] = row;
                          };
    return each_reached(leaves_, Visits::capacity, take);
  }

  const index::Tree<T> tree_;
  const Table<T, Region<T>>& regions_;
  const std::byte* masks_;
  Visits nodes_[2];
  Visits leaves_;
};

}  // namespace volley::VOLLEY_TARGET
