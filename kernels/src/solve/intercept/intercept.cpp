// intercept over a block.
//
// A row has three stages, and each waits on the one before. The loop therefore works on three
// vectors at once, one in each stage. A vector with an unusual row is solved again in full.
#include "solve/intercept/lead.hpp"

#include "schema/intercept.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
using Rows = View<T, schema::intercept>;

template <class T>
struct Posed {
  Vec3<T> offset;  // NaN in x marks a row that is not ordinary
  Vec3<T> drift;
  Quadratic<T> quadratic;
};

template <class T>
struct Timed {
  Vec3<T> aim;
  Lanes<T> time;
};

template <Gun Kind, class T>
VOLLEY_INLINE Posed<T> pose(Rows<T> rows, std::size_t row) {
  Shooter<T> shooter = load_shooter(rows, row);
  if constexpr (Kind == Gun::simple) shooter.inherit = 1;
  const Target<T> target = load_target(rows, row);
  Chase<T> chase = chase_of<Kind>(shooter, target);
  const Quadratic<T> quadratic = quadratic_of<Kind>(chase);
  chase.offset.x =
      select(is_ordinary<Kind>(shooter, target, quadratic), chase.offset.x, not_a_number<T>);
  return {chase.offset, chase.drift, quadratic};
}

template <Gun Kind, class T>
VOLLEY_INLINE Timed<T> find_time(Rows<T> rows, std::size_t row, const Posed<T>& posed) {
  const Lanes<T> time = time_within(first_root(posed.quadratic), load<"max_time">(rows, row));
  Timed<T> timed{aim_at(posed.offset, posed.drift, time), time};
  if (Kind == Gun::any && !is_zero<"target_index">(rows)) {
    const Lookup<T> lookup = load_lookup(rows, row);
    // Without a target the aim is +x, but a row that was not ordinary must stay marked.
    timed.aim = select(lookup.none & is_finite(posed.offset.x), x_axis<T>(), timed.aim);
    timed.aim.x = select(lookup.out_of_range, not_a_number<T>, timed.aim.x);
    timed.time = select(lookup.none, infinity<T>, time);
  }
  return timed;
}

/// Returns whether every row was ordinary. If not, what it stored is to be replaced.
template <bool Points, class T>
VOLLEY_INLINE bool finish(Rows<T> rows, std::size_t row, const Timed<T>& timed) {
  const Mask<T> never = Mask<T>::of(false);
  Mask<T> ordinary = !never;
  const Vec3<T> direction = direction_of(timed.aim, ordinary);
  store_status(rows, row, timed.time < infinity<T>, never, never);
  store<"time">(rows, row, timed.time);
  store<"direction">(rows, row, direction);
  if constexpr (Points) {
    const Mask<T> pair = is_zero<"target_index">(rows) ? !never : !load_lookup(rows, row).none;
    store_points(rows, row, load_shooter(rows, row), load_target(rows, row), pair, timed.time,
                 direction);
  }
  return all(ordinary);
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
VOLLEY_NOINLINE void solve_rows(Rows<T> rows) {
  constexpr std::size_t step = lane_count<T>;
  const std::size_t end = rows.block.rows;
  const auto finish_at = [&](std::size_t row, const Timed<T>& timed) VOLLEY_INLINE_LAMBDA {
    if (!finish<Points>(rows, row, timed)) [[unlikely]]
      solve_in_full(rows, row);
  };

  Timed<T> timed = find_time<Kind>(rows, 0, pose<Kind>(rows, 0));
  if (end > step) {
    Posed<T> posed = pose<Kind>(rows, step);
    for (std::size_t row = step; true; row += step) {
      finish_at(row - step, timed);
      timed = find_time<Kind>(rows, row, posed);
      if (row + step == end) break;
      posed = pose<Kind>(rows, row + step);
    }
  }
  finish_at(end - step, timed);
}

}  // namespace

template <class T>
void solve_intercept(const Block& block) {
  const Rows<T> rows{block};
  // Here a simple gun also has the default `inherit`.
  const bool simple = is_zero<"delay", "barrel", "target_index">(rows) &&
                      is_constant<"inherit">(rows) && load_one<"inherit", T>(rows, 0) == 1;
  if (is_wanted<"impact", "aim_point">(rows)) {
    simple ? solve_rows<Gun::simple, true>(rows) : solve_rows<Gun::any, true>(rows);
  } else {
    simple ? solve_rows<Gun::simple, false>(rows) : solve_rows<Gun::any, false>(rows);
  }
}

template Solve solve_intercept<float>;
template Solve solve_intercept<double>;

}  // namespace volley::VOLLEY_TARGET
