// intercept over a block. Two short passes keep more square roots and divisions in flight than one
// long one. A vector with an unusual row is then solved again in full.
#include "solve/intercept.hpp"

#include "schema/intercept.hpp"
#include "solve/queue.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
using Rows = View<T, schema::intercept>;

template <class T>
struct Aim {
  Vec3<T> aim;  // NaN in x marks a row that is not ordinary
  Lanes<T> time;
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
void find_times(Rows<T> rows, Table<T, Aim<T>>& aims) {
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const QuickLead<T> lead = quick_lead<Kind>(load_shooter(rows, row), load_target(rows, row));
    aims.store(row, {{select(lead.ordinary, lead.aim.x, not_a_number<T>), lead.aim.y, lead.aim.z},
                     lead.time});
  }
}

template <class T>
void apply_lookups(Rows<T> rows, Table<T, Aim<T>>& aims) {
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Lookup<T> lookup = load_lookup(rows, row);
    Aim<T> aim = aims.load(row);
    // Without a target the aim is +x, but a row that was not ordinary must stay marked.
    aim.aim = select(lookup.none & is_finite(aim.aim.x), x_axis<T>(), aim.aim);
    aim.aim.x = select(lookup.out_of_range, not_a_number<T>, aim.aim.x);
    aim.time = select(lookup.none, infinity<T>, aim.time);
    aims.store(row, aim);
  }
}

}  // namespace

template <class T>
void solve_intercept(const Block& block) {
  const Rows<T> rows{block};
  Table<T, Aim<T>> aims;
  if (is_zero<"delay", "barrel">(rows)) {
    find_times<Gun::simple>(rows, aims);
  } else {
    find_times<Gun::any>(rows, aims);
  }
  const bool indexed = !is_zero<"target_index">(rows);
  if (indexed) apply_lookups(rows, aims);

  const Mask<T> never = Mask<T>::of(false);
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    const auto [aim, time] = aims.load(row);
    Mask<T> ordinary = !never;
    const Vec3<T> direction = direction_of(aim, ordinary);
    if (!all(ordinary)) [[unlikely]] {
      solve_in_full(rows, row);
      continue;
    }
    store_status(rows, row, time < infinity<T>, never, never);
    store<"time">(rows, row, time);
    store<"direction">(rows, row, direction);
    if (is_wanted<"impact", "aim_point">(rows)) {
      const Mask<T> pair = indexed ? !load_lookup(rows, row).none : !never;
      store_points(rows, row, load_shooter(rows, row), load_target(rows, row), pair, time,
                   direction);
    }
  }
}

template Solve solve_intercept<float>;
template Solve solve_intercept<double>;

}  // namespace volley::VOLLEY_TARGET
