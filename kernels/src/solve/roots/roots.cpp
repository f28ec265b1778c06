// The real roots of a quartic p in an interval.
//
// The roots of the quadratic p'' cut the interval into pieces on which p' is monotone, and the
// roots of p' cut it into pieces on which p is. Only pieces that change sign are queued, so the
// iteration fills its lanes. Each result is checked, and a row that fails is solved again by
// `wide_roots`.
#include "schema/roots.hpp"

#include "block/queue.hpp"
#include "block/unfinished.hpp"
#include "block/view.hpp"
#include "math/bracket.hpp"
#include "math/unit.hpp"
#include "math/wide_roots.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

template <class T>
using Rows = View<T, schema::roots>;

template <class T>
struct Problem {
  Polynomial<T, 4> p;
  Lanes<T> lower;
  Lanes<T> upper;
};

/// Infinite ends become the largest numbers.
template <class T>
VOLLEY_INLINE Problem<T> load_problem(Rows<T> rows, std::size_t row) {
  return {{{load<"c0">(rows, row), load<"c1">(rows, row), load<"c2">(rows, row),
            load<"c3">(rows, row), load<"c4">(rows, row)}},
          max(-largest<T>, load<"lower">(rows, row)),
          min(largest<T>, load<"upper">(rows, row))};
}

template <class T>
VOLLEY_INLINE Lanes<T> largest_coefficient(const Polynomial<T, 4>& p) {
  return max(max(max(abs(p.c[0]), abs(p.c[1])), max(abs(p.c[2]), abs(p.c[3]))), abs(p.c[4]));
}

template <class T>
VOLLEY_INLINE Mask<T> is_valid(Rows<T> rows, std::size_t row) {
  const Polynomial<T, 4> p = load_problem(rows, row).p;
  Mask<T> valid =
      (load<"lower">(rows, row) <= load<"upper">(rows, row)) & (largest_coefficient(p) > 0);
#pragma GCC unroll 5
  for (const Lanes<T>& coefficient : p.c) valid &= is_finite(coefficient);
  return valid;
}

/// The state of a block between passes. In `cuts`, NaN marks a row that the quick way has given up.
template <class T>
struct Work {
  Table<T, Polynomial<T, 4>> quartics;
  Table<T, Cuts<T, 4>> cuts;

  VOLLEY_INLINE Scratch<T>& cut(int i) { return cuts.column(static_cast<std::size_t>(i)); }
};

/// Scales each quartic to a largest coefficient near 1, and cuts its interval at the inflections.
template <class T>
void prepare(Rows<T> rows, Work<T>& work) {
  // Down to here the root bound fits in T, and once multiplied by `centring`, so does the product
  // of any two coefficients.
  constexpr T smallest_coefficient = by_precision<T>(0x1p-100, 0x1p-960);
  constexpr T centring = by_precision<T>(0x1p55, 0x1p500);
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const Problem<T> given = load_problem(rows, row);
    const Polynomial<T, 4> p = given.p * safe_scale(largest_coefficient(given.p));
    Mask<T> ordinary = given.lower <= given.upper;
#pragma GCC unroll 5
    for (int i = 0; i <= 4; ++i)
      ordinary &= (abs(p.c[i]) >= smallest_coefficient) | (given.p.c[i] == 0);

    const Lanes<T> bound = select(ordinary, root_bound(p), not_a_number<T>);
    const Cuts<T, 3> cuts =
        cut_at_roots(derivative(derivative(p)) * Lanes<T>(centring),
                     clamp(given.lower, -bound, bound), clamp(given.upper, -bound, bound));
    work.quartics.store(row, p);
#pragma GCC unroll 4
    for (int i = 0; i <= 3; ++i) work.cut(i).store(row, cuts.x[i]);
    work.cut(4).store(row, cuts.x[3]);
  }
}

template <class T, int Degree>
struct Search {
  Polynomial<T, Degree> rising;
  Bracket<T> bracket;
};

template <class T, int Degree>
using Searches = Queue<T, Search<T, Degree>>;

/// Queues the pieces that cross zero. The cut at the right of each piece becomes the piece's
/// answer: -infinity while its search is pending, else its root. Without a root, a piece of the
/// derivative keeps an end as a cut, and one of the quartic gets +infinity.
template <class T, int Degree>
VOLLEY_INLINE void queue_pieces(Work<T>& work, std::size_t row, Searches<T, Degree>& searches) {
  Polynomial<T, Degree> p;
  if constexpr (Degree == 4) {
    p = work.quartics.load(row);
  } else {
    p = derivative(work.quartics.load(row));
  }
  const auto is_sound = [](const Sample<T>& at) {
    return has_full_precision(at.size) | (at.x == 0);
  };
  Sample<T> left = sample(p, work.cut(0).load(row));
#pragma GCC unroll 4
  for (int i = 1; i <= Degree; ++i) {
    const Sample<T> right = sample(p, work.cut(i).load(row));
    const Piece<T> piece = piece_between(left, right, i == 1);
    const Mask<T> sound = is_sound(left) & is_sound(right);
    // With more lanes, a branch would go wrong more often than it would save a push.
    if (lane_count < T >> 2 || any(piece.crosses)) {
      searches.push(piece.crosses & sound,
                    {p * times_sign(Lanes<T>(1), right.value), open_bracket(p, left, right)});
    }
    const Lanes<T> end = Degree == 4 ? select(piece.touches, piece.end, infinity<T>) : piece.end;
    work.cut(i).store(row,
                      select(sound, select(piece.crosses, -infinity<T>, end), not_a_number<T>));
    left = right;
  }
}

/// A search that does not close leaves NaN.
template <class T, int Degree>
void close_brackets(Searches<T, Degree>& searches, Table<T, Lanes<T>>& roots) {
  constexpr int most_steps = 32;  // 2 to 4 is usual
  searches.seal();
  Unfinished<T> unclosed;
  for (std::size_t at = 0; at < searches.size(); at += lane_count<T>)
    unclosed.add(at, Mask<T>::of(true));
  // A step is cheaper than moving its search, and leaves a closed bracket as it is.
  unclosed.run_in_place([&](const Slot<T>& slot) VOLLEY_INLINE_LAMBDA {
    const Search<T, Degree> search = searches.load(slot.at);
    const Bracket<T> bracket = narrow(search.rising, search.bracket);
    searches.store(slot.at, &Search<T, Degree>::bracket, bracket);
    roots.store(slot.at, select(bracket.is_closed(), bracket.x, not_a_number<T>));
    return slot.round + 1 < most_steps ? !bracket.is_closed() : Mask<T>::of(false);
  });
}

/// Replaces the cuts by the roots of the derivative (Degree 3) or of the quartic itself.
template <int Degree, class T>
VOLLEY_NOINLINE void solve_pieces(std::size_t row_count, Work<T>& work) {
  Searches<T, Degree> searches;
  Table<T, Lanes<T>> roots;
  for (std::size_t row = 0, end = 0; row < row_count;) {
    searches.clear();
    for (; end < row_count && searches.size() + Degree * lane_count<T> <= block_rows<T>;
         end += lane_count<T>) {
      queue_pieces<T, Degree>(work, end, searches);
    }
    close_brackets<T, Degree>(searches, roots);
    for (std::size_t taken = 0; row < end; row += lane_count<T>) {
#pragma GCC unroll 4
      for (int i = 1; i <= Degree; ++i) {
        const Lanes<T> answer = work.cut(i).load(row);
        const Chosen<T> pending(answer == -infinity<T>);
        work.cut(i).store(row, pending.unpack(roots.load(taken), answer));
        taken += pending.count();
      }
    }
  }
}

template <class T>
VOLLEY_INLINE SparseRoots<T> load_roots(const Work<T>& work, std::size_t row) {
  const Cuts<T, 4> cuts = work.cuts.load(row);
  return {{cuts.x[1], cuts.x[2], cuts.x[3], cuts.x[4]}};
}

template <class T>
VOLLEY_NOINLINE void bisect_unsolved(Rows<T> rows, Work<T>& work) {
  Table<T, Problem<T>> problems;
  Unfinished<T> unsolved;
  for (std::size_t row = 0; row < rows.block.rows; row += lane_count<T>) {
    const SparseRoots<T> roots = load_roots(work, row);
    Mask<T> solved = Mask<T>::of(true);
#pragma GCC unroll 4
    for (const Lanes<T>& root : roots.x) solved &= root <= infinity<T>;
    if (all(solved)) continue;
    const Problem<T> problem = load_problem(rows, row);
    problems.store(row, problem);
    // An interval with both ends at the same infinity is valid, but holds no number.
    unsolved.add(row, (!solved) & is_valid(rows, row) & (problem.lower <= problem.upper));
  }
  unsolved.template run<block_rows<T>>(problems, [&](const Slot<T>& slot) {
    const auto [p, lower, upper] = problems.load(slot.at);
    const SparseRoots<T> roots = wide_roots(p, lower, upper);
    slot.retire(slot.open, work.cuts, {{lower, roots.x[0], roots.x[1], roots.x[2], roots.x[3]}});
    return Mask<T>::of(false);
  });
}

template <class T>
VOLLEY_INLINE void store_roots(Rows<T> rows, std::size_t row, const SparseRoots<T>& sparse) {
  const Mask<T> valid = is_valid(rows, row);
  // From the right, each new root pushes the larger ones along.
  Lanes<T> roots[4] = {infinity<T>, infinity<T>, infinity<T>, infinity<T>};
  Lanes<T> count = 0;
#pragma GCC unroll 4
  for (int i = 3; i >= 0; --i) {
    const Mask<T> is_new = valid & (sparse.x[i] < roots[0]);
#pragma GCC unroll 3
    for (int place = 3 - i; place > 0; --place)
      roots[place] = select(is_new, roots[place - 1], roots[place]);
    roots[0] = select(is_new, sparse.x[i], roots[0]);
    count += select(is_new, 1, 0);
  }
  store_status(rows, row, count > 0, Mask<T>::of(false), !valid);
  store<"count">(rows, row, count);
  store<"root_0">(rows, row, roots[0]);
  store<"root_1">(rows, row, roots[1]);
  store<"root_2">(rows, row, roots[2]);
  store<"root_3">(rows, row, roots[3]);
}

}  // namespace

template <class T>
void solve_roots(const Block& block) {
  const Rows<T> rows{block};
  Work<T> work;
  prepare(rows, work);
  solve_pieces<3>(block.rows, work);
  solve_pieces<4>(block.rows, work);
  bisect_unsolved(rows, work);
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>)
    store_roots(rows, row, load_roots(work, row));
}

template Solve solve_roots<float>;
template Solve solve_roots<double>;

}  // namespace volley::VOLLEY_TARGET
