// ballistic over a block. Each row's time is estimated and then, if it can be, proved. The few rows
// left over are solved carefully, and a last pass writes the outputs.
#include "block/unsettled.hpp"
#include "solve/ballistic/careful.hpp"
#include "solve/ballistic/estimate.hpp"
#include "solve/ballistic/proof.hpp"
#include "solve/solves.hpp"

namespace volley::VOLLEY_TARGET {
namespace lob {
namespace {

/// The ordinary rows of a block. A pass ends soon after each square root or division: the work
/// that waits for one would otherwise fill the CPU's queues and keep the next vectors out.
template <Air Kind, class T>
class QuickSolve {
 public:
  VOLLEY_INLINE QuickSolve(Rows<T> rows, Answers<T>& answers)
      : rows_(rows), count_(rows.block.rows), answers_(answers) {}

  /// Returns whether every row was decided.
  VOLLEY_INLINE bool run() {
    // Enough steps for 99% of everyday lobs, on the quartic and then, with drag, on the gap.
    constexpr int quartic_steps = sizeof(T) == sizeof(float) ? 2 : 3;
    constexpr int gap_steps = sizeof(T) == sizeof(float) ? 1 : 2;
    estimate(quartic_steps);
    if constexpr (Kind == Air::any) {
      for (std::size_t row = 0; row < count_; row += width)
        estimates_.store(row, time_of(estimates_.load(row), paths_.load(row).rate));
    }
    Table<T, Sight<T>> sights;
    for (int step = 0;; ++step) {
      look(sights);
      if (Kind == Air::vacuum || step == gap_steps) break;
      step_with_drag(sights);
    }
    Unsettled<T> unsettled;
    for (std::size_t row = 0; row < count_; row += width)
      unsettled.add(row, decide(row, sights.load(row)));
    return unsettled.empty() || settle(unsettled, sights);
  }

 private:
  static constexpr std::size_t width = lane_count<T>;

  VOLLEY_INLINE Mask<T> high(std::size_t row) const { return high_[row / width]; }

  VOLLEY_INLINE void estimate(int steps) {
    const Uses uses = Uses::of(rows_);
    FlightModels<Kind, T, schema::ballistic> models(rows_);
    Table<T, Quartic<T>> quartics;
    for (std::size_t row = 0; row < count_; row += width) {
      const Path<T, Kind> path = path_of<Kind>(rows_, row, uses, models.at(row));
      const Bulk<T> bulk = bulk_of(path);
      paths_.store(row, path);
      bulks_.store(row, bulk);
      Quartic<T> quartic = quartic_of(path);
      quartic.c0 = select(is_ordinary(rows_, row, uses, path, bulk), quartic.c0, not_a_number<T>);
      quartics.store(row, quartic);
      high_[row / width] = load<"arc">(rows_, row) > 0;
    }
    for (std::size_t row = 0; row < count_; row += width) {
      estimates_.store(row, first_estimate(quartics.load(row), high(row)));
      prefetch_next_block<0, 2>(rows_, row);
    }
    Scratch<T> backs;
    for (int step = 0; step < steps; ++step) {
      for (std::size_t row = 0; row < count_; row += width)
        backs.store(row,
                    overshoot(parabola_at(quartics.load(row), estimates_.load(row)), high(row)));
      for (std::size_t row = 0; row < count_; row += width)
        estimates_.store(row, scaled_back(estimates_.load(row), backs.load(row)));
    }
  }

  VOLLEY_INLINE Travel<T> way_at(std::size_t row) const {
    return Kind == Air::any ? ways_.load(row) : travel<Air::vacuum, T>(0, estimates_.load(row));
  }

  VOLLEY_INLINE void find_way(std::size_t row) {
    ways_.store(row, travel(paths_.load(row).rate, estimates_.load(row)));
  }

  VOLLEY_INLINE Sight<T> sight_at(std::size_t row) const {
    return sight_of(sphere_at(paths_.load(row), way_at(row), estimates_.load(row)));
  }

  VOLLEY_INLINE void look(Table<T, Sight<T>>& sights) {
    if constexpr (Kind == Air::any) {
      Table<T, ExpParts<T>> fades;
      for (std::size_t row = 0; row < count_; row += width)
        fades.store(row, fade_parts(paths_.load(row).rate, estimates_.load(row)));
      for (std::size_t row = 0; row < count_; row += width)
        ways_.store(row, travel_from(fades.load(row), paths_.load(row).rate, estimates_.load(row)));
    }
    for (std::size_t row = 0; row < count_; row += width) {
      sights.store(row, sight_at(row));
      prefetch_next_block<1, 2>(rows_, row);
    }
  }

  /// A row without drag must keep its estimate, as it would among others like it.
  VOLLEY_INLINE void step_with_drag(const Table<T, Sight<T>>& sights) {
    if constexpr (Kind == Air::any) {
      Table<T, Parabola<T>> parabolas;
      for (std::size_t row = 0; row < count_; row += width) {
        parabolas.store(row, parabola_at(paths_.load(row), estimates_.load(row), way_at(row),
                                         sights.load(row)));
      }
      for (std::size_t row = 0; row < count_; row += width) {
        const Lanes<T> time = estimates_.load(row);
        const Lanes<T> next = stepped_back(time, overshoot(parabolas.load(row), high(row)));
        estimates_.store(row, select(paths_.load(row).rate > 0, next, time));
      }
    }
  }

  /// Stores what the estimate proves, and returns the lanes in which it proves nothing.
  VOLLEY_INLINE Mask<T> decide(std::size_t row, const Sight<T>& sight) {
    const Path<T, Kind> path = paths_.load(row);
    const Lanes<T> time = estimates_.load(row);
    const Verdict<T> verdict = examine(path, bulks_.load(row), time, way_at(row), sight, high(row));
    const Mask<T> open = !(verdict.zero | verdict.never);
    const Mask<T> hit = verdict.zero & (time <= load<"max_time">(rows_, row));
    answers_.store(row, {select(hit, time, select(open, undecided<T>, infinity<T>)),
                         select(hit, sight.unit, path.start.offset)});
    return open;
  }

  /// Gives the stragglers a few more steps. Returns whether that decided them all.
  VOLLEY_NOINLINE bool settle(Unsettled<T>& unsettled, Table<T, Sight<T>>& sights) {
    constexpr int further_steps = 3;
    bool hopeless = false;
    for (int step = 0; step < further_steps && !unsettled.empty(); ++step) {
      unsettled.round([&](std::size_t row, Mask<T> open) {
        const Lanes<T> time = estimates_.load(row);
        const Mask<T> hopeful = time <= largest_ordinary<T>;
        hopeless |= any(open & !hopeful);
        open &= hopeful;
        if (!any(open)) return open;
        const Parabola<T> gap = parabola_at(paths_.load(row), time, way_at(row), sights.load(row));
        estimates_.store(row, select(open, stepped_back(time, overshoot(gap, high(row))), time));
        return open;
      });
      if constexpr (Kind == Air::any) unsettled.each([&](std::size_t row) { find_way(row); });
      unsettled.each([&](std::size_t row) { sights.store(row, sight_at(row)); });
      unsettled.round(
          [&](std::size_t row, Mask<T> open) { return open & decide(row, sights.load(row)); });
    }
    return unsettled.empty() && !hopeless;
  }

  Rows<T> rows_;
  std::size_t count_;
  Answers<T>& answers_;
  Table<T, Path<T, Kind>> paths_;
  Scratch<T> estimates_;  // NaN in a row that is not ordinary
  Table<T, Bulk<T>> bulks_;
  Table<T, Travel<T>> ways_;  // at the estimates, with drag only
  Mask<T> high_[block_rows<T> / width];
};

template <Air Kind, class T>
VOLLEY_NOINLINE bool solve_quickly(Rows<T> rows, Answers<T>& answers) {
  return QuickSolve<Kind, T>(rows, answers).run();
}

}  // namespace
}  // namespace lob

template <class T>
void solve_ballistic(const Block& block) {
  const lob::Rows<T> rows{block};
  lob::Answers<T> answers;
  const bool done = is_vacuum(rows) ? lob::solve_quickly<Air::vacuum>(rows, answers)
                                    : lob::solve_quickly<Air::any>(rows, answers);
  if (!done) lob::solve_carefully(rows, answers);
  lob::store_answers(rows, answers);
}

template Solve solve_ballistic<float>;
template Solve solve_ballistic<double>;

}  // namespace volley::VOLLEY_TARGET
