// intercept over a block. Short passes keep more square roots and divisions in flight than one long
// one. A vector with an unusual row is then solved again in full.
#include "solve/intercept.hpp"

#include "schema/intercept.hpp"
#include "solve/queue.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
using Rows = View<T, schema::intercept>;

template <class T>
struct Equation {
  Lanes<T> clearance, opening, deficit, discriminant;
};

template <class T>
struct Passes {
  Table<T, Vec3<T>> offsets;  // NaN in x marks a row that is not ordinary
  Table<T, Vec3<T>> drifts;
  Table<T, Equation<T>> equations;
  Scratch<T> times;
};

template <class T>
VOLLEY_NOINLINE void solve_in_full(Rows<T> rows, std::size_t row) {
  const Shooter<T> shooter = load_shooter(rows, row);
  const Target<T> target = load_target(rows, row);
  const Lookup<T> lookup = load_lookup(rows, row);
  Lead<T> lead = lead_of(shooter, target);
  lead.invalid |= lookup.out_of_range;
  store_lead(rows, row, shooter, target, lookup.none, lead);
}

template <Gun Kind, class T>
VOLLEY_NOINLINE void set_up(Rows<T> rows, Passes<T>& passes) {
  for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
    const Shooter<T> shooter = load_shooter(rows, row);
    const Target<T> target = load_target(rows, row);
    Chase<T> chase = chase_of<Kind>(shooter, target);
    const Quadratic<T> q = quadratic_of<Kind>(chase);
    chase.offset.x = select(is_ordinary<Kind>(shooter, target, q), chase.offset.x, not_a_number<T>);
    passes.offsets.store(row, chase.offset);
    passes.drifts.store(row, chase.drift);
    passes.equations.store(row, {q.clearance, q.opening, q.deficit, q.discriminant});
    prefetch_next_block<0, 3>(rows, row);
  }
}

template <class T>
VOLLEY_INLINE void find_times(Rows<T> rows, Passes<T>& passes) {
  for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
    const Equation<T> q = passes.equations.load(row);
    const Lanes<T> root = first_root(q.clearance, q.opening, q.deficit, q.discriminant);
    passes.times.store(row, time_within(root, load<"max_time">(rows, row)));
    prefetch_next_block<1, 3>(rows, row);
  }
}

template <class T>
void apply_lookups(Rows<T> rows, Passes<T>& passes) {
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Lookup<T> lookup = load_lookup(rows, row);
    Vec3<T> offset = passes.offsets.load(row);
    // Without a target the aim is +x, but a row that was not ordinary must stay marked.
    offset = select(lookup.none & is_finite(offset.x), x_axis<T>(), offset);
    offset.x = select(lookup.out_of_range, not_a_number<T>, offset.x);
    passes.offsets.store(row, offset);
    passes.times.store(row, select(lookup.none, infinity<T>, passes.times.load(row)));
  }
}

template <class T>
VOLLEY_INLINE void store_answers(Rows<T> rows, const Passes<T>& passes) {
  const Mask<T> never = Mask<T>::of(false);
  for (std::size_t row = 0, end = rows.block.rows; row < end; row += lane_count<T>) {
    const Lanes<T> time = passes.times.load(row);
    Mask<T> ordinary = !never;
    const Vec3<T> direction =
        direction_of(aim_at(passes.offsets.load(row), passes.drifts.load(row), time), ordinary);
    prefetch_next_block<2, 3>(rows, row);
    if (!all(ordinary)) [[unlikely]] {
      solve_in_full(rows, row);
      continue;
    }
    store_status(rows, row, time < infinity<T>, never, never);
    store<"time">(rows, row, time);
    store<"direction">(rows, row, direction);
    if (is_wanted<"impact", "aim_point">(rows)) {
      const Mask<T> pair = is_zero<"target_index">(rows) ? !never : !load_lookup(rows, row).none;
      store_points(rows, row, load_shooter(rows, row), load_target(rows, row), pair, time,
                   direction);
    }
  }
}

}  // namespace

template <class T>
void solve_intercept(const Block& block) {
  const Rows<T> rows{block};
  Passes<T> passes;
  if (is_zero<"delay", "barrel">(rows)) {
    set_up<Gun::simple>(rows, passes);
  } else {
    set_up<Gun::any>(rows, passes);
  }
  find_times(rows, passes);
  if (!is_zero<"target_index">(rows)) apply_lookups(rows, passes);
  store_answers(rows, passes);
}

template Solve solve_intercept<float>;
template Solve solve_intercept<double>;

}  // namespace volley::VOLLEY_TARGET
