// Each shooter's soonest intercept among a tree of targets.
//
// A search goes depth first, the most promising child first, with a node's children or a leaf's
// targets in the lanes. It skips a box only if the best rank in it must be worse than the best so
// far, and ranks a leaf's targets with intercept's own code, so it finds what trying every pair
// does.
//
// One search is a chain of steps that each wait for the last, for memory and for a hard branch. So
// several shooters advance in rounds, and each round does all steps of one kind together.
#include "schema/select_target.hpp"

#include "block/queue.hpp"
#include "solve/select_target/rank.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

using index::fan_out;

template <class T>
using Rows = View<T, schema::select_target>;

template <class T>
VOLLEY_INLINE Mask<T> has_valid_ranges(Rows<T> rows, std::size_t row) {
  const Lanes<T> min_range = load<"min_range">(rows, row);
  return (min_range >= 0) & is_finite(min_range) & (load<"max_range">(rows, row) >= 0);
}

template <Name Field, class T>
VOLLEY_INLINE Vec3<T> repeat_vector(Rows<T> rows, std::size_t row) {
  return {load_one<Field, T>(rows, row, 0), load_one<Field, T>(rows, row, 1),
          load_one<Field, T>(rows, row, 2)};
}

template <class T>
VOLLEY_INLINE Seeker<T> load_seeker(Rows<T> rows, std::size_t row) {
  // Sets hold fewer targets than this, so it stands for all larger and all negative numbers.
  constexpr std::uint32_t no_index = index::max_targets;
  const auto exclude = load_one<"exclude", std::uint32_t>(rows, row);
  return {{repeat_vector<"shooter_position">(rows, row),
           repeat_vector<"shooter_velocity">(rows, row), load_one<"speed", T>(rows, row),
           load_one<"inherit", T>(rows, row), load_one<"delay", T>(rows, row),
           load_one<"barrel", T>(rows, row), load_one<"max_time", T>(rows, row)},
          load_one<"min_range", T>(rows, row),
          load_one<"max_range", T>(rows, row),
          as_bits<T>(load_one<"target_mask", std::uint32_t>(rows, row)),
          as_bits<T>(exclude < no_index ? exclude : no_index)};
}

/// The best target that each lane has seen. `index` and `place` are bits.
template <class T>
struct Candidates {
  Lanes<T> rank;
  Lanes<T> distance;
  Lanes<T> index;
  Lanes<T> place;  // of the lanes' first target in the leaves
};

/// One shooter's search. Levels count up from the deepest.
template <class T>
struct Search {
  Candidates<T> best;
  alignas(64) T child_ranks[index::max_depth][fan_out];  // infinity once visited
  const index::Node<T>* path[index::max_depth];
  T limit;  // nothing of a higher rank can win
  std::uint32_t row;
  std::uint32_t level;  // of the parent of `next`
  std::uint32_t next;   // a node's or a leaf's number
};

/// What each row chose.
template <class T>
struct Choices {
  Scratch<T> position[3];
  Scratch<T> velocity[3];
  std::int32_t index[block_rows<T>];
};

/// As many as fit in about 36 KiB of stack.
template <class T>
inline constexpr std::size_t searches_at_once = 128 / sizeof(T);

template <class T>
struct SearchList {
  Search<T>* searches[searches_at_once<T> + 1];
  std::size_t size = 0;

  /// `times` is 0 or 1. A bool would tempt the compiler to branch.
  VOLLEY_INLINE void add(Search<T>* search, unsigned times = 1) {
    searches[size] = search;
    size += times;
  }
  VOLLEY_INLINE Search<T>* const* begin() const { return searches; }
  VOLLEY_INLINE Search<T>* const* end() const { return searches + size; }
};

/// With few lanes, a vector is often all padding or all of the wrong team.
template <class T>
inline constexpr bool skips_empty_vectors = lane_count<T> <= 4;

template <Gun Kind, class T>
VOLLEY_INLINE void visit_node(Rows<T> rows, const index::Tree<T>& tree, Search<T>& search) {
  const Seeker<T> seeker = load_seeker(rows, search.row);
  const index::Node<T>& node = tree.nodes[search.next];
  const std::uint32_t level = search.level - 1;
  for (std::size_t place = 0; place < fan_out; place += lane_count<T>) {
    Lanes<T> ranks = infinity<T>;
    if (!skips_empty_vectors<T> ||
        any(share_a_bit(Lanes<T>::load(node.layers + place), seeker.mask)))
      ranks = best_possible_rank<Kind>(seeker, node, place, !is_zero<"min_range">(rows));
    ranks.store(search.child_ranks[level] + place);
  }
  search.path[level] = &node;
}

template <class T>
VOLLEY_NOINLINE Lanes<T> careful_times(Rows<T> rows, std::size_t row, const index::Leaf<T>& leaf,
                                       std::size_t place) {
  return lead_of(load_seeker(rows, row).shooter, load_targets(leaf, place)).time;
}

template <Gun Kind, class T>
VOLLEY_INLINE void visit_leaf(Rows<T> rows, const index::Tree<T>& tree, Search<T>& search) {
  const Seeker<T> seeker = load_seeker(rows, search.row);
  const index::Leaf<T>& leaf = tree.leaves[search.next];
  Candidates<T>& best = search.best;
  for (std::size_t place = 0; place < fan_out; place += lane_count<T>) {
    const Lanes<T> index = Lanes<T>::load(leaf.index + place);
    Mask<T> eligible =
        share_a_bit(Lanes<T>::load(leaf.layers + place), seeker.mask) & !(index == seeker.exclude);
    if (skips_empty_vectors<T> && !any(eligible)) continue;

    const Target<T> targets = load_targets(leaf, place);
    const Lanes<T> distance = length(chase_of<Kind>(seeker.shooter, targets).offset);
    eligible &= (seeker.min_range <= distance) & (distance <= seeker.max_range);

    QuickLead<T> lead = quick_lead<Kind>(seeker.shooter, targets);
    direction_of(lead.aim, lead.ordinary);
    if (any(eligible & !lead.ordinary)) [[unlikely]]
      lead.time = careful_times(rows, search.row, leaf, place);

    const Lanes<T> rank = rank_of(lead.time, distance);
    const Mask<T> wins_tie =
        (distance < best.distance) | ((distance == best.distance) & (index < best.index));
    const Mask<T> wins = eligible & ((rank < best.rank) | ((rank == best.rank) & wins_tie));
    const auto leaf_place = static_cast<std::uint32_t>(search.next * fan_out + place);
    best = {select(wins, rank, best.rank), select(wins, distance, best.distance),
            select(wins, index, best.index), select(wins, as_bits<T>(leaf_place), best.place)};
  }
}

/// In each lane, the least of the ranks that it holds.
template <class T>
VOLLEY_INLINE Lanes<T> fold_ranks(const T* ranks) {
  Lanes<T> lowest = Lanes<T>::load(ranks);
#pragma GCC unroll 16
  for (std::size_t place = lane_count<T>; place < fan_out; place += lane_count<T>)
    lowest = min(lowest, Lanes<T>::load(ranks + place));
  return lowest;
}

/// The deepest level that still has a child worth visiting, or max_depth.
template <class T>
VOLLEY_INLINE unsigned open_level(const Search<T>& search, std::size_t depth) {
  constexpr unsigned all_lanes = (1U << lane_count<T>)-1;
  unsigned levels = 1U << index::max_depth;
  for (std::size_t level = 0; level < depth; ++level) {
    const unsigned worthy = bits(fold_ranks(search.child_ranks[level]) <= search.limit);
    levels |= (worthy + all_lanes) >> lane_count<T> << level;  // carries unless `worthy` is 0
  }
  return lowest_bit(levels);
}

/// Takes the most promising child of `search.level`.
template <class T>
VOLLEY_INLINE index::Link take_child(Search<T>& search) {
  T* ranks = search.child_ranks[search.level];
  const T lowest = least(fold_ranks(ranks));
  unsigned promising = 0;
#pragma GCC unroll 16
  for (std::size_t place = 0; place < fan_out; place += lane_count<T>)
    promising |= bits(Lanes<T>::load(ranks + place) == lowest) << place;
  const unsigned child = lowest_bit(promising);
  ranks[child] = infinity<T>;
  return search.path[search.level]->links[child];
}

template <class T>
VOLLEY_INLINE void start(Rows<T> rows, const index::Tree<T>& tree, std::size_t row,
                         Search<T>& search) {
  search.best = {infinity<T>, 0, 0, 0};  // a miss ties with this, and loses
  for (std::size_t level = 0; level < tree.depth; ++level) {
    for (std::size_t place = 0; place < fan_out; place += lane_count<T>)
      Lanes<T>(infinity<T>).store(search.child_ranks[level] + place);
  }
  const T max_time = load_one<"max_time", T>(rows, row);
  search.limit = max_time < largest<T> ? max_time : largest<T>;
  search.row = static_cast<std::uint32_t>(row);
  search.level = static_cast<std::uint32_t>(tree.depth);
  search.next = tree.root / 2;
}

template <class T>
VOLLEY_INLINE void finish(const index::Tree<T>& tree, const Search<T>& search,
                          Choices<T>& choices) {
  const Candidates<T>& best = search.best;
  Mask<T> winners = best.rank <= search.limit;
  if (!any(winners)) return;
  if ((bits(winners) & (bits(winners) - 1)) != 0) {
    winners &= best.distance == least(select(winners, best.distance, infinity<T>));
    winners &= best.index == least(select(winners, best.index, infinity<T>));
  }
  const unsigned lane = lowest_bit(bits(winners));
  index::Word<T> first_place = 0;
  std::memcpy(&first_place, reinterpret_cast<const char*>(&best.place) + lane * sizeof(T),
              sizeof(T));
  const index::Leaf<T>& leaf = tree.leaves[first_place / fan_out];
  const std::size_t place = first_place % fan_out + lane;
#pragma GCC unroll 3
  for (std::size_t axis = 0; axis < 3; ++axis) {
    choices.position[axis].values[search.row] = leaf.position[axis][place];
    choices.velocity[axis].values[search.row] = leaf.velocity[axis][place];
  }
  choices.index[search.row] = static_cast<std::int32_t>(leaf.index[place]);
}

/// The rows that have a search to make.
template <class T>
std::size_t list_valid_rows(Rows<T> rows, std::uint16_t* list) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const unsigned valid = bits(is_valid(load_shooter(rows, row)) & has_valid_ranges(rows, row));
    for (std::size_t lane = 0; lane < lane_count<T> && row + lane < rows.block.real_rows; ++lane) {
      list[count] = static_cast<std::uint16_t>(row + lane);
      count += valid >> lane & 1U;
    }
  }
  return count;
}

/// Ends, as every round takes a child of each search, and none is taken twice.
template <Gun Kind, class T>
VOLLEY_NOINLINE void search_all(Rows<T> rows, const index::Tree<T> tree, Choices<T>& choices) {
  std::uint16_t waiting[block_rows<T>];
  const std::size_t row_count = list_valid_rows(rows, waiting);
  std::size_t started = 0;

  Search<T> searches[searches_at_once<T>];
  SearchList<T> idle;
  SearchList<T> at_node;
  SearchList<T> at_leaf;
  for (Search<T>& search : searches) idle.add(&search);

  while (started < row_count || at_node.size + at_leaf.size > 0) {
    for (; idle.size > 0 && started < row_count; ++started) {
      Search<T>* search = idle.searches[--idle.size];
      start(rows, tree, waiting[started], *search);
      (tree.root % 2 == 0 ? at_node : at_leaf).add(search);
    }

    for (Search<T>* search : at_node) visit_node<Kind>(rows, tree, *search);
    for (Search<T>* search : at_leaf) visit_leaf<Kind>(rows, tree, *search);
    SearchList<T>& visited = at_node;
    for (Search<T>* search : at_leaf) {
      search->limit = least(min(search->best.rank, search->limit));
      visited.add(search);
    }

    SearchList<T> going_on;
    const std::size_t first_done = idle.size;
    for (Search<T>* search : visited) {
      search->level = open_level(*search, tree.depth);
      const unsigned done = search->level / index::max_depth;
      going_on.add(search, 1 - done);
      idle.add(search, done);
    }

    at_node.size = at_leaf.size = 0;
    for (Search<T>* search : going_on) {
      const index::Link link = take_child(*search);
      search->next = link / 2;
      at_node.add(search, 1 - link % 2);
      at_leaf.add(search, link % 2);
    }
    for (Search<T>* search : at_leaf) prefetch(tree.leaves + search->next);
    for (std::size_t i = first_done; i < idle.size; ++i) finish(tree, *idle.searches[i], choices);
  }
}

template <class T>
VOLLEY_INLINE Vec3<T> load_vectors(const Scratch<T> (&columns)[3], std::size_t row) {
  return {columns[0].load(row), columns[1].load(row), columns[2].load(row)};
}

}  // namespace

template <class T>
void solve_select_target(const Block& block) {
  const Rows<T> rows{block};
  const auto& tree = *static_cast<const index::Tree<T>*>(block.context);

  // A row that chooses nothing is solved for a stand-in, and that answer is discarded.
  Choices<T> choices;
  std::memset(choices.index, -1, block.rows * sizeof(std::int32_t));
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      choices.position[axis].store(row, 1);
      choices.velocity[axis].store(row, 0);
    }
  }

  if (tree.leaves != nullptr) {
    const bool is_simple = is_zero<"delay", "barrel">(rows);
    (is_simple ? search_all<Gun::simple, T> : search_all<Gun::any, T>)(rows, tree, choices);
  }

  if (std::byte* column = block.outputs[output_place<schema::select_target, "target">.slot])
    std::memcpy(column, choices.index, block.rows * sizeof(std::int32_t));
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    Shooter<T> shooter = load_shooter(rows, row);
    shooter.speed = select(has_valid_ranges(rows, row), shooter.speed, not_a_number<T>);
    const Target<T> target{load_vectors(choices.position, row),
                           load_vectors(choices.velocity, row)};
    const Mask<T> none = load_integers<T, std::int32_t>(choices.index + row) < 0;
    store_lead(rows, row, shooter, target, none, lead_of(shooter, target));
  }
}

template Solve solve_select_target<float>;
template Solve solve_select_target<double>;

}  // namespace volley::VOLLEY_TARGET
