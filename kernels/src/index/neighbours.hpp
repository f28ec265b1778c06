// A first look for each row's best target, in the grid's cells around it. In an even crowd the best
// is usually there, and so much nearer than the cells' edge that no search is needed.
#pragma once

#include "index/search.hpp"
#include "lanes/exponent.hpp"

namespace volley::VOLLEY_TARGET {

/// The cell of each lane's point and the cells that touch it.
template <class T>
struct Neighbourhoods {
  std::int32_t first[3][lane_count<T>];
  std::int32_t last[3][lane_count<T>];
  Lanes<T> clearance = infinity<T>;  // no target outside these cells is nearer

  VOLLEY_INLINE Neighbourhoods(const index::Grid<T>& grid, const Vec3<T>& point) {
    const auto add_axis = [&](std::size_t axis, Lanes<T> x) VOLLEY_INLINE_LAMBDA {
      const T last_cell = grid.last_cell[axis];
      const Lanes<T> at = (x - grid.origin[axis]) * grid.per_side;
      const Lanes<T> cell = nearest_whole(clamp(at - 0.5, 0, last_cell));
      store_int32(first[axis], max(cell - 1, 0));
      store_int32(last[axis], min(cell + 1, last_cell));
      const Lanes<T> to_edge = min(select(cell > 1, at - (cell - 1), infinity<T>),
                                   select(cell + 1 < last_cell, (cell + 2) - at, infinity<T>));
      clearance = min(clearance, max(to_edge - (abs(at) + 4) * (8 * epsilon<T>), 0));
    };
    add_axis(0, point.x);
    add_axis(1, point.y);
    add_axis(2, point.z);
    clearance = clearance / grid.per_side;
  }
};

/// The best target that each lane has seen.
template <class T>
struct Favourites {
  Lanes<T> rank = infinity<T>;
  Lanes<T> index = 0;  // as bits
  Mask<T> may_tie = Mask<T>::of(false);

  VOLLEY_INLINE void consider(Lanes<T> other_rank, Lanes<T> other_index) {
    may_tie |= (other_rank == rank) & (other_rank < infinity<T>);
    index = select(other_rank < rank, other_index, index);
    rank = min(other_rank, rank);
  }
};

/// Ranks the targets in one lane's cells, and some after them. False if it left some out.
template <class T, class Rank>
VOLLEY_INLINE bool rank_neighbours(const index::Grid<T>& grid, const Neighbourhoods<T>& cells,
                                   std::size_t lane, Favourites<T>& favourites, Rank rank) {
  constexpr std::uint32_t longest_run = 64;
  const auto width = static_cast<std::uint32_t>(cells.last[0][lane] - cells.first[0][lane] + 1);
  for (std::int32_t y = cells.first[1][lane]; y <= cells.last[1][lane]; ++y) {
    for (std::int32_t z = cells.first[2][lane]; z <= cells.last[2][lane]; ++z) {
      const std::uint32_t bucket = (static_cast<std::uint32_t>(cells.first[0][lane]) +
                                    static_cast<std::uint32_t>(y) * grid.y_step +
                                    static_cast<std::uint32_t>(z) * grid.z_step) &
                                   grid.last_bucket;
      if (bucket + width - 1 > grid.last_bucket) return false;
      const std::uint32_t end = grid.starts[bucket + width];
      if (end - grid.starts[bucket] > longest_run) return false;
      for (std::size_t place = grid.starts[bucket]; place < end; place += lane_count<T>)
        favourites.consider(rank(place), Lanes<T>::load(grid.index + place));
    }
  }
  return true;
}

/// Gives rows the best of their neighbours to beat, and marks those that need no search. Returns
/// whether some row still does. Besides what search.hpp lists, the Query has:
///
///   Vec3<T> centres(row)                for the rows from `row` on
///   Lanes<T> rank_beyond(row, distance, top_speed)   likewise: for all targets at least so far off
///   ranker(row, grid)                   a function that ranks the grid's targets from a place on
template <class T, class Query>
VOLLEY_NOINLINE bool try_neighbours(const Query query, const index::Tree<T>& tree,
                                    std::size_t row_count, Winners<T>& winners) {
  const index::Grid<T> grid = tree.grid;
  for (std::size_t first = 0; first < row_count; first += lane_count<T>) {
    const Neighbourhoods<T> cells(grid, query.centres(first));
    T beyond[lane_count<T>];
    query.rank_beyond(first, cells.clearance, grid.all.speed).store(beyond);
    for (std::size_t lane = 0; lane < lane_count<T> && first + lane < row_count; ++lane) {
      const std::size_t row = first + lane;
      if (!(winners.rank[row] <= largest<T>)) continue;
      Favourites<T> best;
      bool is_settled = rank_neighbours(grid, cells, lane, best, query.ranker(row, grid));
      const T lowest = least(best.rank);
      if (lowest < infinity<T>) {
        const Mask<T> leads = best.rank == lowest;
        const T index = least(select(leads, best.index, infinity<T>));
        winners.rank[row] = lowest;
        winners.place[row] = tree.places[native::reinterpret<index::Word<T>>(index)];
        is_settled &= !any(leads & (best.may_tie | !(best.index == index)));
      }
      if (is_settled && winners.rank[row] < beyond[lane]) winners.rank[row] = infinity<T>;
    }
  }
  return winners.need_search(row_count);
}

}  // namespace volley::VOLLEY_TARGET
