// select_target with firing limits, biases, a cost of switching or a spread.
#include "solve/select_target/tactics.hpp"

#include "solve/select_target/best_score.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// Starts each row with nothing to beat. Returns whether any has a limit.
template <class T>
VOLLEY_NOINLINE bool set_up_guns(Shooters<T> rows, Table<T, Sights<T>>& sights,
                                 Winners<T>& winners) {
  const bool has_sights =
      is_given<"facing", "half_arc", "up", "min_elevation", "max_elevation">(rows);
  bool has_limits = false;
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Lanes<T> switch_cost = load<"switch_cost">(rows, row);
    const Lanes<T> spread = load<"time_spread">(rows, row);
    Mask<T> valid = has_valid_gun(rows, row) & (switch_cost >= 0) & is_finite(switch_cost) &
                    (spread >= 0) & is_finite(spread);
    Lanes<T> to_beat = largest<T>;
    if (has_sights) {
      const Sights<T> some = load_sights(rows, row, valid);
      sights.store(row, some);
      has_limits |= any(some.arc.sine + some.from_up.sine + some.from_down.sine > 0);
      const Mask<T> is_shut = load<"min_elevation">(rows, row) > load<"max_elevation">(rows, row);
      to_beat = select(is_shut, infinity<T>, to_beat);
    }
    select(valid, to_beat, not_a_number<T>).store(winners.rank + row);
  }
  return has_limits;
}

template <class T>
VOLLEY_NOINLINE void score_current_targets(const BestScore<Gun::any, T> query,
                                           const index::Tree<T>& tree, Winners<T>& winners) {
  const Shooters<T> rows = query.rows;
  for (std::size_t row = 0; row < rows.block.real_rows; ++row) {
    const auto current = load_one<"current_target", std::uint32_t>(rows, row);
    if (current >= tree.count || !(winners.rank[row] <= largest<T>)) continue;
    winners.place[row] = tree.places[current];
    if (winners.place[row] != index::nowhere)
      query.prefetch(tree.leaves[winners.place[row] / index::fan_out]);
  }
  for (std::size_t row = 0; row < rows.block.real_rows; ++row) {
    const index::Place place = winners.place[row];
    if (place == index::nowhere) continue;
    const index::Leaf<T>& leaf = tree.leaves[place / index::fan_out];
    const std::size_t lane = place % lane_count<T>;
    const std::size_t first = place % index::fan_out - lane;
    T scores[lane_count<T>];
    query
        .score(row, repeat_shooter(rows, row), query.mixed_seed_of(row), 0, leaf, first,
               load_filter(rows, row).passes(leaf, first))
        .store(scores);
    winners.rank[row] = scores[lane] < infinity<T> ? scores[lane] : largest<T>;
    winners.place[row] = scores[lane] < infinity<T> ? place : index::nowhere;
  }
}

}  // namespace

template <class T>
void find_best_scores(Shooters<T> rows, const index::Tree<T>& tree, Winners<T>& winners) {
  Table<T, Sights<T>> table;
  const Table<T, Sights<T>>* sights = set_up_guns(rows, table, winners) ? &table : nullptr;
  const BestScore<Gun::any, T> query{Pairs<Gun::any, T>(rows), sights};
  if (!is_zero<"switch_cost">(rows)) score_current_targets(query, tree, winners);
  if (is_zero<"delay", "barrel">(rows)) {
    search_tree(BestScore<Gun::simple, T>{Pairs<Gun::simple, T>(rows), sights}, tree,
                rows.block.real_rows, winners);
  } else {
    search_tree(query, tree, rows.block.real_rows, winners);
  }
}

template void find_best_scores(Shooters<float>, const index::Tree<float>&, Winners<float>&);
template void find_best_scores(Shooters<double>, const index::Tree<double>&, Winners<double>&);

}  // namespace volley::VOLLEY_TARGET
