// The traversal of a target set: for each row of a block, the target of the lowest rank. Ties go to
// the shorter distance, then to the lower index. Infinity ranks what cannot be chosen.
//
// A search goes depth first, the most promising child first, with a node's children or a leaf's
// targets in the lanes. It skips a box only if all in it must lose to the best so far, so it finds
// what trying every pair does.
//
// One search is a chain of steps that each wait for the last, for memory and for a hard branch. So
// several rows advance in rounds, and each round does all steps of one kind together.
//
// A Query says what is sought. For a node it gives numbers that no target below a child is under.
//
//   void rank(row, leaf, T* ranks)                 all fan_out of them; never NaN
//   void rank(row, node, T limit, T* ranks)        those above the limit will not be visited
//   Lanes<T> distance(row, node or leaf, place)    for the lanes from `place` on
//   void prefetch(leaf)
//   static constexpr bool often_ties               whether to order children of equal rank
//   static constexpr std::size_t rank_bytes        stack for ranks: it limits the searches at once
#pragma once

#include "block/assert.hpp"
#include "block/block.hpp"
#include "index/places.hpp"

namespace volley::VOLLEY_TARGET {

/// The best target of each row.
template <class T>
struct Winners {
  /// The rank to beat, or to equal while `place` is nowhere. NaN marks an invalid row, and infinity
  /// one that needs no search. A search leaves it as it is.
  alignas(64) T rank[block_rows<T>];
  index::Place place[block_rows<T>];

  VOLLEY_INLINE explicit Winners(std::size_t rows) {
    std::memset(place, 0xff, rows * sizeof(index::Place));
  }

  VOLLEY_INLINE bool need_search(std::size_t rows) const {
    Mask<T> open = Mask<T>::of(false);
    for (std::size_t row = 0; row < rows; row += lane_count<T>)
      open |= Lanes<T>::load(rank + row) < infinity<T>;
    return any(open);
  }

  VOLLEY_INLINE bool has_any(std::size_t row) const {
    index::Place common = index::nowhere;
    for (std::size_t lane = 0; lane < lane_count<T>; ++lane) common &= place[row + lane];
    return common != index::nowhere;
  }

  VOLLEY_INLINE Mask<T> is_valid(std::size_t row) const {
    return Lanes<T>::load(rank + row) <= infinity<T>;
  }
};

namespace traversal {

using index::fan_out;

template <class T>
using Ranks = T[fan_out];

/// One row's search. Levels count up from the deepest.
template <class T>
struct Search {
  Ranks<T>* ranks;  // of each level's children, infinity once taken; then of the last leaf
  T limit;          // nothing of a higher rank can win
  index::Place best;
  std::uint32_t row;
  std::uint32_t level;  // of the parent of `next`
  std::uint32_t next;   // a node's or a leaf's number
  std::uint32_t path[index::max_depth];
};

inline constexpr std::size_t most_at_once = 32;

template <class T>
struct SearchList {
  Search<T>* searches[most_at_once + 1];
  std::size_t size = 0;

  /// `times` is 0 or 1. A bool would tempt the compiler to branch.
  VOLLEY_INLINE void add(Search<T>* search, unsigned times = 1) {
    searches[size] = search;
    size += times;
  }
  VOLLEY_INLINE Search<T>* const* begin() const { return searches; }
  VOLLEY_INLINE Search<T>* const* end() const { return searches + size; }
};

/// In each lane, the least of the numbers that it holds.
template <class T>
VOLLEY_INLINE Lanes<T> fold(const T* numbers) {
  Lanes<T> lowest = Lanes<T>::load(numbers);
#pragma GCC unroll 16
  for (std::size_t place = lane_count<T>; place < fan_out; place += lane_count<T>)
    lowest = min(lowest, Lanes<T>::load(numbers + place));
  return lowest;
}

template <class T>
struct Lowest {
  T value;
  unsigned places;  // a bit for each that holds it

  VOLLEY_INLINE explicit Lowest(const T* numbers) : value(least(fold(numbers))), places(0) {
#pragma GCC unroll 16
    for (std::size_t place = 0; place < fan_out; place += lane_count<T>)
      places |= bits(Lanes<T>::load(numbers + place) == value) << place;
  }
  VOLLEY_INLINE bool is_shared() const { return (places & (places - 1)) != 0; }
};

/// Of a node's children or a leaf's targets that have this rank, strikes out those that lose to the
/// best so far. Returns the first of the rest by distance and index, or fan_out.
template <class T, class Query, class Group>
VOLLEY_NOINLINE unsigned break_tie(const Query& query, const index::Tree<T>& tree,
                                   const Search<T>& search, const Group& group, T* ranks, T rank) {
  T best_distance = infinity<T>;
  Lanes<T> best_index = infinity<T>;
  Ranks<T> distances;
  if (rank == search.limit && search.best != index::nowhere) {
    const index::Leaf<T>& leaf = tree.leaves[search.best / fan_out];
    const std::size_t place = search.best % fan_out;
    query.distance(search.row, leaf, place - place % lane_count<T>).store(distances);
    best_distance = distances[place % lane_count<T>];
    best_index = as_bits<T>(static_cast<std::uint32_t>(leaf.index[place]));
  }

  for (std::size_t place = 0; place < fan_out; place += lane_count<T>) {
    const Lanes<T> distance = min(query.distance(search.row, group, place), largest<T>);
    const Mask<T> tied = Lanes<T>::load(ranks + place) == rank;
    const Mask<T> may_win =
        (distance < best_distance) |
        ((distance == best_distance) & (Lanes<T>::load(group.index + place) < best_index));
    select(tied & !may_win, infinity<T>, Lanes<T>::load(ranks + place)).store(ranks + place);
    select(tied & may_win, distance, infinity<T>).store(distances + place);
  }
  const Lowest<T> nearest(distances);
  if (nearest.value == infinity<T>) return fan_out;
  if (!nearest.is_shared()) return lowest_bit(nearest.places);

  Ranks<T> indices;
  for (std::size_t place = 0; place < fan_out; place += lane_count<T>) {
    select(Lanes<T>::load(distances + place) == nearest.value, Lanes<T>::load(group.index + place),
           infinity<T>)
        .store(indices + place);
  }
  return lowest_bit(Lowest<T>(indices).places);
}

/// Keeps the best target of the leaf that was just ranked, if it beats the best so far.
template <class T, class Query>
VOLLEY_INLINE void take_target(const Query& query, const index::Tree<T>& tree, Search<T>& search) {
  T* ranks = search.ranks[tree.depth];
  const Lowest<T> lowest(ranks);
  unsigned place = lowest_bit(lowest.places);
  const auto wins = static_cast<unsigned>(lowest.value <= search.limit);
  if ((wins & (unsigned{lowest.value >= search.limit} | unsigned{lowest.is_shared()})) != 0)
      [[unlikely]] {
    place = break_tie(query, tree, search, tree.leaves[search.next], ranks, lowest.value);
    if (place == fan_out) return;
  }
  search.best ^= (search.best ^ (search.next * unsigned{fan_out} + place)) & (0 - wins);
  search.limit = lowest.value < search.limit ? lowest.value : search.limit;
}

/// The deepest level that still has a child worth visiting, or max_depth.
template <class T>
VOLLEY_INLINE unsigned open_level(const Search<T>& search, std::size_t depth) {
  constexpr unsigned all_lanes = (1U << lane_count<T>)-1;
  unsigned levels = 1U << index::max_depth;
  for (std::size_t level = 0; level < depth; ++level) {
    const unsigned worthy = bits(fold(search.ranks[level]) <= search.limit);
    levels |= (worthy + all_lanes) >> lane_count<T> << level;  // carries unless `worthy` is 0
  }
  return lowest_bit(levels);
}

/// Takes the most promising child of `search.level`. Returns fan_out if those all lost on a tie.
template <class T, class Query>
VOLLEY_INLINE unsigned take_child(const Query& query, const index::Tree<T>& tree,
                                  Search<T>& search) {
  T* ranks = search.ranks[search.level];
  const Lowest<T> lowest(ranks);
  VOLLEY_ASSERT(lowest.value <= search.limit);
  unsigned child = lowest_bit(lowest.places);
  if (lowest.value >= search.limit || (Query::often_ties && lowest.is_shared())) [[unlikely]] {
    const index::Node<T>& node = tree.nodes[search.path[search.level]];
    child = break_tie(query, tree, search, node, ranks, lowest.value);
    if (child == fan_out) return fan_out;
  }
  ranks[child] = infinity<T>;
  return child;
}

template <class T>
VOLLEY_INLINE void start(const index::Tree<T>& tree, const Winners<T>& winners, std::size_t row,
                         Search<T>& search) {
  for (std::size_t level = 0; level < tree.depth; ++level) {
    for (std::size_t place = 0; place < fan_out; place += lane_count<T>)
      Lanes<T>(infinity<T>).store(search.ranks[level] + place);
  }
  search.limit = winners.rank[row];
  search.best = winners.place[row];
  search.row = static_cast<std::uint32_t>(row);
  search.level = static_cast<std::uint32_t>(tree.depth);
  search.next = tree.root / 2;
}

}  // namespace traversal

/// Ends, as every round takes or strikes out a child of each search, and none is taken twice.
template <class T, class Query>
VOLLEY_NOINLINE void search_tree(const Query query, const index::Tree<T>& tree,
                                 std::size_t row_count, Winners<T>& winners) {
  using namespace traversal;  // NOLINT(google-build-using-namespace)
  if (tree.leaves == nullptr) return;

  constexpr std::size_t rank_rows = Query::rank_bytes / sizeof(Ranks<T>);
  alignas(64) Ranks<T> ranks[rank_rows];
  Search<T> searches[most_at_once];
  SearchList<T> idle;
  for (std::size_t first = 0; first + tree.depth < rank_rows && idle.size < most_at_once;
       first += tree.depth + 1) {
    searches[idle.size].ranks = ranks + first;
    idle.add(searches + idle.size);
  }

  SearchList<T> at_node;
  SearchList<T> at_leaf;
  SearchList<T> visited;
  for (std::size_t row = 0; row < row_count || at_node.size + at_leaf.size + visited.size > 0;) {
    for (; idle.size > 0 && row < row_count; ++row) {
      if (!(winners.rank[row] <= largest<T>)) continue;
      Search<T>* search = idle.searches[--idle.size];
      start(tree, winners, row, *search);
      (tree.root % 2 == 0 ? at_node : at_leaf).add(search);
    }

    for (Search<T>* search : at_node) {
      query.rank(search->row, tree.nodes[search->next], search->limit,
                 search->ranks[search->level - 1]);
      search->path[search->level - 1] = search->next;
      visited.add(search);
    }
    for (Search<T>* search : at_leaf)
      query.rank(search->row, tree.leaves[search->next], search->ranks[tree.depth]);
    for (Search<T>* search : at_leaf) {
      take_target(query, tree, *search);
      winners.place[search->row] = search->best;
      visited.add(search);
    }

    SearchList<T> going_on;
    for (Search<T>* search : visited) {
      search->level = open_level(*search, tree.depth);
      const unsigned done = search->level / index::max_depth;
      going_on.add(search, 1 - done);
      idle.add(search, done);
    }

    at_node.size = at_leaf.size = visited.size = 0;
    for (Search<T>* search : going_on) {
      const unsigned child = take_child(query, tree, *search);
      if (child == fan_out) [[unlikely]] {
        visited.add(search);
        continue;
      }
      const index::Link link = tree.nodes[search->path[search->level]].links[child];
      search->next = link / 2;
      at_node.add(search, 1 - link % 2);
      at_leaf.add(search, link % 2);
    }
    for (Search<T>* search : at_leaf) query.prefetch(tree.leaves[search->next]);
  }
}

}  // namespace volley::VOLLEY_TARGET
