// launch for rows with air, by the shooting method: fly a trial throw, see where it ends, and
// correct it. A hit is a trial that met both target and goal, so no estimate is ever trusted.
//
// The quick search starts at the closed form's time. A goal that has a gap may be met several
// times, or far from there; unless the quick search finds what must be the first, the row is
// scanned.
#include "solve/launch/in_air.hpp"

#include "solve/launch/quick_search.hpp"
#include "solve/launch/scan_search.hpp"
#include "solve/launch/trial_flights.hpp"

namespace volley::VOLLEY_TARGET::throwing {
namespace {

template <class T>
class AirThrows {
 public:
  static constexpr std::size_t capacity = TrialFlights<T>::capacity;

  /// For the rows from `first` on.
  VOLLEY_INLINE AirThrows(Rows<T> rows, std::size_t first)
      : rows_(rows),
        first_(first),
        trials_(rows),
        tolerance_(option<"tolerance">(rows)),
        step_(option<"step">(rows)),
        goal_(goal_of(rows)) {}

  VOLLEY_INLINE void solve() {
    const std::size_t left = rows_.block.rows - first_;
    const std::size_t count = left < capacity ? left : capacity;
    for (std::size_t at = 0; at < count; at += lane_count<T>) {
      const Mask<T> open = set_up(at);
      searching_.add(at, has_gap(goal_) ? choose_search(at, open) : open);
    }
    searching_.template run<16>(
        trials_.rows.table, [this] { fly_trials(); },
        [this](const Slot<T>& slot) { return judge_trials(slot); });
    for (std::size_t at = 0; at < count; at += lane_count<T>) {
      const Answer answer = answers_.load(at);
      store_throw(rows_, first_ + at, answer.arrival, answer.velocity);
    }
  }

 private:
  static constexpr int most_trials = 160;
  static constexpr int step_budget = 2 * most_air_steps;  // a scan's long flights take about 40

  struct Answer {
    Arrival<T> arrival;
    Vec3<T> velocity;
  };

  /// Returns the lanes that need a flight.
  VOLLEY_NOINLINE Mask<T> set_up(std::size_t at) {
    const std::size_t row = first_ + at;
    const auto [law, tick] = trials_.flights().load_body(rows_, row);
    const Gravity<T> gravity = Gravity<T>::of(law.gravity);
    const Scene<T> scene{
        load_offset(rows_, row),
        load<"target_velocity">(rows_, row),
        gravity.up,
        goal_ == Goal::over ? load_obstacle(rows_, row) : Vec3<T>::zero(),
        goal_ == Goal::apex ? load<"apex">(rows_, row) : load<"elevation">(rows_, row),
        load<"max_speed">(rows_, row)};
    const auto [status, time] = guess_time(rows_, row, scene, law, gravity);
    using Row = typename AirRows<T, capacity>::Row;
    auto& table = trials_.rows.table;
    table.store(at, &Row::law, law);
    table.store(at, &Row::tick, tick);
    table.store(at, &Row::scene, scene);
    table.store(at, &Row::estimate, time);
    table.store(at, &Row::search, first_quick_trial(goal_, scene, law, time, step_));
    table.store(at, &Row::legs_left, trials_.flights().budget_of_search(step_budget, tolerance_));
    answers_.store(at, {{status, time}, Vec3<T>::zero()});
    return status.is(Status::miss) & (time > 0) & !has_no_air(rows_, row);
  }

  /// Starts the scans that are plainly needed. Returns the lanes whose goal may be possible.
  VOLLEY_NOINLINE Mask<T> choose_search(std::size_t at, Mask<T> open) {
    const AirLaw<T> law = trials_.rows.law(at);
    const Prospects<T> prospects{goal_, trials_.rows.scene(at)};
    const Window<T> window = prospects.window_after(0);
    const Lanes<T> side = prospects.first_side();
    open &= (window.end > 0) & !prospects.is_always_too_high(side, law);
    const Mask<T> is_simple = (window.start == 0) & (side < 0) &
                              is_simple_until(trials_.rows.estimate(at), prospects, law);
    if (any(open & !is_simple)) start_scan(at, open & !is_simple);
    return open;
  }

  VOLLEY_NOINLINE void start_scan(std::size_t at, Mask<T> starts) {
    auto& rows = trials_.rows;
    rows.store_search(
        starts, at,
        first_scan_trial<T>(
            goal_, {rows.law(at), rows.scene(at), rows.estimate(at), rows.search(at)}, step_));
  }

  /// A trial need be no more accurate than the correction that led to it.
  VOLLEY_INLINE Lanes<T> tolerance_for(const Trial<T>& trial) const {
    if (trials_.flights().is_stepped()) return tolerance_;
    const Lanes<T> needed = min(trial.change * (0.002 + 0.05 * trial.change), 3e-3);
    return select(needed > 3 * tolerance_, needed, tolerance_);
  }

  VOLLEY_NOINLINE void fly_trials() {
    searching_.each_open([this](std::size_t at, Mask<T> open) VOLLEY_INLINE_LAMBDA {
      trials_.launch(at, open, tolerance_for(trials_.rows.search(at).trial));
    });
    trials_.fly();
  }

  /// What a flown trial shows.
  struct Outcome {
    LocalThrows<T> throws;
    Verdict<T> verdict;
    Mask<T> is_aimed;  // it ended on the target
    Mask<T> hits;
  };

  /// Each step loads the trial afresh. Handed on whole, it would take too much stack.
  template <class Step>
  VOLLEY_INLINE auto with_flown(std::size_t at, const LocalThrows<T>& throws, Step step) {
    const Scene<T> scene = trials_.rows.scene(at);
    const Search<T> search = trials_.rows.search(at);
    const Flight<T>& end = trials_.flights().flight(at);
    // The flight's own error takes the rest of the tolerance.
    return step(AirRow<T>{trials_.rows.law(at), scene, trials_.rows.estimate(at), search},
                Flown<T>{scene, search.trial, end, trials_.sensitivity(at), trials_.landmark(at),
                         throws, 0.4 * tolerance_ * end.path_length});
  }

  VOLLEY_INLINE Verdict<T> verdict_on(const Slot<T>& slot, const AirRow<T>& row,
                                      const Flown<T>& flown) const {
    if (goal_ == Goal::apex) return flown.by_apex(row.law.gravity);
    if (goal_ == Goal::over) return flown.by_clearance(trials_.plane(slot.at));
    if (goal_ == Goal::elevation) return flown.by_elevation();
    if (goal_ == Goal::flight_time) return {{1, Mask<T>::of(true)}, Mask<T>::of(true), {}};
    // The sensitivity's own error makes the least speed waver, so late trials settle for less.
    const T floor = slot.round < 8 ? 8 * epsilon<T> : T(1e-3);
    const Stretch<T> stretch = gentlest(flown.throws, max(Lanes<T>(tolerance_ / 8), floor));
    return {stretch, stretch.factor == 1, {}};
  }

  /// Whether the goal is truly met right here. A throw that is only within the tolerance of it must
  /// not be called too fast: the true one may be slower, or come later.
  VOLLEY_INLINE Mask<T> is_settled(const Flown<T>& flown, const Verdict<T>& verdict) const {
    Mask<T> settled = flown.trial.change <= 0.01;
    if (has_gap(goal_)) {
      settled &= abs(verdict.gap.value(flown.throws, flown.trial.velocity)) <=
                 0.01 * abs(verdict.gap.slope(flown.throws));
    }
    return goal_ == Goal::apex ? settled & flown.landmark.is_found() : settled;
  }

  VOLLEY_NOINLINE void assess(const Slot<T>& slot, Outcome& outcome) {
    with_flown(slot.at, outcome.throws,
               [&](const AirRow<T>& row, const Flown<T>& flown) VOLLEY_INLINE_LAMBDA {
                 const Trial<T>& trial = flown.trial;
                 outcome.verdict = verdict_on(slot, row, flown);
                 outcome.is_aimed =
                     length(row.scene.target_at(trial.time) - flown.end.travel) <= flown.allowed;
                 const Mask<T> may_slow = (length(trial.velocity) > row.scene.max_speed) &
                                          !is_settled(flown, outcome.verdict);
                 outcome.hits = outcome.verdict.satisfied & outcome.is_aimed &
                                (tolerance_for(trial) == tolerance_) & !may_slow;
               });
  }

  /// Whether no quicker throw than the trial, whose gap has this slope, can meet the goal.
  VOLLEY_NOINLINE Mask<T> is_first(std::size_t at, Lanes<T> slope) {
    const Trial<T> trial = trials_.rows.search(at).trial;
    const Prospects<T> prospects{goal_, trials_.rows.scene(at)};
    const AirLaw<T> law = trials_.rows.law(at);
    return (slope > 0) & is_simple_until(trial.time, prospects, law) &
           !prospects.is_steered_by_lift(trial, law);
  }

  // These two give the `open` lanes their next trial, and return those that have none.

  VOLLEY_NOINLINE Mask<T> search_nearby(const Slot<T>& slot, Mask<T> open, const Outcome& outcome) {
    return with_flown(slot.at, outcome.throws,
                      [&](const AirRow<T>& row, const Flown<T>& flown) VOLLEY_INLINE_LAMBDA {
                        const Sequel<T> next =
                            next_quick_trial(goal_, row, flown, outcome.verdict.stretch, slot.round,
                                             tolerance_, step_);
                        trials_.rows.store_search(open, slot.at, next.search);
                        return open & next.ended;
                      });
  }

  VOLLEY_NOINLINE Mask<T> scan_on(std::size_t at, Mask<T> open, const Outcome& outcome,
                                  const ScanStep<T>& step) {
    return with_flown(at, outcome.throws,
                      [&](const AirRow<T>& row, const Flown<T>& flown) VOLLEY_INLINE_LAMBDA {
                        const Sequel<T> next = next_scan_trial(goal_, row, flown, step, step_);
                        trials_.rows.store_search(open, at, next.search);
                        return open & next.ended;
                      });
  }

  VOLLEY_NOINLINE ScanStep<T> advance_scan(std::size_t at, Mask<T> open, const Outcome& outcome) {
    return with_flown(
        at, outcome.throws, [&](const AirRow<T>& row, const Flown<T>& flown) VOLLEY_INLINE_LAMBDA {
          const Leeway<T> leeway = leeway_of(goal_, row);
          const Lanes<T> accuracy = tolerance_for(flown.trial);
          const Lanes<T> blur = select(accuracy > tolerance_, accuracy, 0);
          Scan<T> scan = row.search.scan;
          const ScanStep<T> step =
              scan.advance(read_scan_trial(goal_, row, flown, outcome.verdict.gap, blur,
                                           outcome.is_aimed, step_),
                           leeway);
          trials_.rows.store_search(open, at, {row.search.trial, scan, row.search.aiming});
          return step;
        });
  }

  /// Retires the rows that hit or cannot, and gives the rest their next trial.
  VOLLEY_NOINLINE Mask<T> judge_trials(const Slot<T>& slot) {
    const std::size_t at = slot.at;
    const Trial<T> trial = trials_.rows.search(at).trial;
    Outcome outcome{trials_.local_throws(at), {}, {}, {}};
    assess(slot, outcome);
    trials_.charge_legs(at);

    const Mask<T> lost = slot.open & trials_.flights().outcome(at).is(Status::invalid);
    Mask<T> hit = slot.open & outcome.hits & !lost;
    const Mask<T> scans = slot.open & trials_.rows.search(at).scan.is_on();
    const Mask<T> nearby = slot.open & !scans;
    Mask<T> failed = nearby & lost;
    if (const Mask<T> open = nearby & !(hit | lost); any(open))
      failed |= search_nearby(slot, open, outcome);

    // A later trial that cannot be flown is the search running wild, not the row's fault.
    const Mask<T> too_long =
        lost & select(scans, trial.time <= trials_.rows.estimate(at),
                      trials_.flights().has_run_out(at) | Mask<T>::of(slot.round == 0));
    Mask<T> missed = failed;
    if (has_gap(goal_)) {
      if (any(nearby & hit)) {
        const Mask<T> may_be_later =
            nearby & hit & !is_first(at, outcome.verdict.gap.slope(outcome.throws));
        hit &= !may_be_later;
        failed |= may_be_later;
      }
      missed = scans & lost;
      if (const Mask<T> open = scans & !(hit | lost); any(open))
        missed |= scan_on(at, open, outcome, advance_scan(at, open, outcome));
      if (any(failed & !too_long)) start_scan(at, failed & !too_long);
    }

    const Mask<T> done =
        slot.open & (hit | missed | too_long | Mask<T>::of(slot.round + 1 == most_trials));
    slot.retire(done, answers_,
                {{Statuses<T>::hit_or_miss(hit).with(too_long, Status::invalid), trial.time},
                 trial.velocity});
    return slot.open & !done;
  }

  Rows<T> rows_;
  std::size_t first_;
  TrialFlights<T> trials_;
  Table<T, Answer, capacity> answers_;
  Unfinished<T> searching_;
  T tolerance_;
  T step_;
  Goal goal_;
};

}  // namespace

template <class T>
void launch_in_air(const Block& block) {
  for (std::size_t first = 0; first < block.rows; first += AirThrows<T>::capacity)
    AirThrows<T>(Rows<T>{block}, first).solve();
}

template Solve launch_in_air<float>;
template Solve launch_in_air<double>;

}  // namespace volley::VOLLEY_TARGET::throwing
