// Each shooter's best target in a set, and the aim for that shot.
#include "index/neighbours.hpp"
#include "solve/select_target/soonest.hpp"
#include "solve/select_target/tactics.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
VOLLEY_INLINE bool has_tactics(Shooters<T> rows, const index::Tree<T>& tree) {
  return tree.has_biases || !is_zero<"switch_cost", "time_spread">(rows) ||
         is_given<"facing", "half_arc", "up", "min_elevation", "max_elevation">(rows);
}

template <Gun Kind, class T>
VOLLEY_NOINLINE void find_soonest(Shooters<T> rows, const index::Tree<T>& tree,
                                  Winners<T>& winners) {
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    select(has_valid_gun(rows, row), min(load<"max_time">(rows, row), largest<T>), not_a_number<T>)
        .store(winners.rank + row);
  }
  const Soonest<Kind, T> query(rows);
  if (tree.grid.starts == nullptr || try_neighbours(query, tree, rows.block.real_rows, winners))
    search_tree(query, tree, rows.block.real_rows, winners);
}

/// A row that chose nothing is solved for a stand-in, and that answer is discarded.
template <class T>
VOLLEY_NOINLINE void aim_at_winners(Shooters<T> rows, const index::Tree<T>& tree,
                                    const Winners<T>& winners) {
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Found<T> found(tree, winners.place + row);
    const Mask<T> none = store_target(rows, row, found);
    Shooter<T> shooter = load_shooter(rows, row);
    shooter.speed = select(winners.is_valid(row), shooter.speed, not_a_number<T>);
    const Target<T> target{found.position(), found.velocity()};
    store_lead(rows, row, shooter, target, none, lead_of(shooter, target));
  }
}

}  // namespace

template <class T>
void solve_select_target(const Block& block) {
  const Shooters<T> rows{block};
  const auto& tree = *static_cast<const index::Tree<T>*>(block.context);
  Winners<T> winners(block.rows);
  if (has_tactics(rows, tree)) {
    find_best_scores(rows, tree, winners);
  } else if (is_zero<"delay", "barrel">(rows)) {
    find_soonest<Gun::simple>(rows, tree, winners);
  } else {
    find_soonest<Gun::any>(rows, tree, winners);
  }
  aim_at_winners(rows, tree, winners);
}

template Solve solve_select_target<float>;
template Solve solve_select_target<double>;

}  // namespace volley::VOLLEY_TARGET
