// intercept over a block.
//
// A row has three stages, and each waits on the one before, so the loops overlap those of several
// vectors. A vector with an unusual row is solved again in full.
#include "solve/intercept/lead.hpp"

#include "block/table.hpp"
#include "schema/intercept.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
using Rows = View<T, schema::intercept>;

/// Whether these vectors' z is known to be 0.
template <Name... Vectors, class T>
VOLLEY_INLINE bool is_flat(Rows<T> rows) {
  constexpr ColumnSet zs =
      ((column_bit << (input_place<schema::intercept, Vectors>.slot + 2)) | ...);
  return (~rows.block.zero_inputs & zs) == 0;
}

template <class T>
struct Posed {
  Vec3<T> offset;  // NaN in x marks a row that is not ordinary
  Vec3<T> drift;
  Quadratic<T> quadratic;
};

template <class T>
struct Rooted {
  Vec3<T> offset;
  Vec3<T> drift;
  Lanes<T> root;
};

template <class T>
struct Timed {
  Vec3<T> aim;
  Lanes<T> time;
};

template <Gun Kind, class T>
VOLLEY_INLINE Posed<T> pose(Rows<T> rows, std::size_t row) {
  Shooter<T> shooter = load_shooter(rows, row);
  if constexpr (Kind != Gun::any) shooter.inherit = 1;
  const Target<T> target = load_target(rows, row);
  Chase<T> chase = chase_of<Kind>(shooter, target);
  const Quadratic<T> quadratic = quadratic_of<Kind>(chase);
  chase.offset.x =
      select(is_ordinary<Kind>(shooter, target, quadratic), chase.offset.x, not_a_number<T>);
  return {chase.offset, chase.drift, quadratic};
}

template <class T>
VOLLEY_INLINE Rooted<T> find_root(const Posed<T>& posed) {
  return {posed.offset, posed.drift, first_root(posed.quadratic)};
}

template <class T>
VOLLEY_INLINE Timed<T> find_time(Rows<T> rows, std::size_t row, const Rooted<T>& rooted) {
  const Lanes<T> time = time_within(rooted.root, load<"max_time">(rows, row));
  Timed<T> timed{aim_at(rooted.offset, rooted.drift, time), time};
  if (!is_zero<"target_index">(rows)) [[unlikely]] {
    const Lookup<T> lookup = load_lookup(rows, row);
    // Without a target the aim is +x, but a row that was not ordinary must stay marked.
    timed.aim = select(lookup.none & is_finite(rooted.offset.x), x_axis<T>(), timed.aim);
    timed.aim.x = select(lookup.out_of_range, not_a_number<T>, timed.aim.x);
    timed.time = select(lookup.none, infinity<T>, time);
  }
  return timed;
}

template <class T>
VOLLEY_NOINLINE void solve_in_full(Rows<T> rows, std::size_t row) {
  const Shooter<T> shooter = load_shooter(rows, row);
  const Target<T> target = load_target(rows, row);
  const Lookup<T> lookup = load_lookup(rows, row);
  Lead<T> lead = lead_of(shooter, target);
  lead.invalid |= lookup.out_of_range;
  store_lead(rows, row, shooter, target, lookup.none, lead);
}

template <Gun Kind, bool Points, class T>
VOLLEY_INLINE void finish(Rows<T> rows, std::size_t row, const Timed<T>& timed) {
  const Mask<T> never = Mask<T>::of(false);
  Mask<T> ordinary = !never;
  Vec3<T> direction = direction_of<Kind>(timed.aim, ordinary);
  if constexpr (Kind == Gun::flat) direction.z = 0;
  store_status(rows, row, timed.time < infinity<T>, never, never);
  store<"time">(rows, row, timed.time);
  store<"direction">(rows, row, direction);
  if constexpr (Points) {
    const Mask<T> pair = is_zero<"target_index">(rows) ? !never : !load_lookup(rows, row).none;
    store_points(rows, row, load_shooter(rows, row), load_target(rows, row), pair, timed.time,
                 direction);
  }
  if (!all(ordinary)) [[unlikely]]
    solve_in_full(rows, row);
}

/// One loop over three vectors at once, one in each stage.
template <Gun Kind, bool Points, class T>
VOLLEY_INLINE void solve_pipelined(Rows<T> rows) {
  constexpr std::size_t step = lane_count<T>;
  const std::size_t end = rows.block.rows;
  Timed<T> timed = find_time(rows, 0, find_root(pose<Kind>(rows, 0)));
  if (end > step) {
    Posed<T> posed = pose<Kind>(rows, step);
    for (std::size_t row = step; true; row += step) {
      finish<Kind, Points>(rows, row - step, timed);
      timed = find_time(rows, row, find_root(posed));
      if (row + step == end) break;
      posed = pose<Kind>(rows, row + step);
    }
  }
  finish<Kind, Points>(rows, end - step, timed);
}

/// Two passes, each with one square root and one division.
template <Gun Kind, bool Points, class T>
VOLLEY_INLINE void solve_in_passes(Rows<T> rows) {
  for (std::size_t first = 0, end = rows.block.rows; first < end; first += block_rows<T>) {
    const std::size_t count = end - first < block_rows<T> ? end - first : block_rows<T>;
    Table<T, Rooted<T>> rooted;
    for (std::size_t at = 0; at < count; at += lane_count<T>)
      rooted.store(at, find_root(pose<Kind>(rows, first + at)));
    for (std::size_t at = 0; at < count; at += lane_count<T>)
      finish<Kind, Points>(rows, first + at, find_time(rows, first + at, rooted.load(at)));
  }
}

template <Gun Kind, bool Points, class T>
VOLLEY_NOINLINE void solve_rows(Rows<T> rows) {
  // With fewer registers the pipeline spills.
  if constexpr (native::register_count >= 32) {
    solve_pipelined<Kind, Points>(rows);
  } else {
    solve_in_passes<Kind, Points>(rows);
  }
}

}  // namespace

template <class T>
void solve_intercept(const Block& block) {
  const Rows<T> rows{block};
  // Here a simple gun also has the default `inherit`.
  const bool simple = is_zero<"delay", "barrel">(rows) && is_constant<"inherit">(rows) &&
                      load_one<"inherit", T>(rows, 0) == 1;
  if (is_wanted<"impact", "aim_point">(rows)) {
    simple ? solve_rows<Gun::simple, true>(rows) : solve_rows<Gun::any, true>(rows);
  } else if (simple &&
             is_flat<"shooter_position", "shooter_velocity", "target_position", "target_velocity">(
                 rows)) {
    solve_rows<Gun::flat, false>(rows);
  } else {
    simple ? solve_rows<Gun::simple, false>(rows) : solve_rows<Gun::any, false>(rows);
  }
}

template Solve solve_intercept<float>;
template Solve solve_intercept<double>;

}  // namespace volley::VOLLEY_TARGET
