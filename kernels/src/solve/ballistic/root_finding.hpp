// The time of impact of ordinary lobs: estimated on a quartic, refined on the gap itself, and
// proved by a separating plane.
//
// A pass over the block ends soon after each square root or division. The work that waits for one
// would otherwise fill the CPU's queues and keep the next vectors out.
#pragma once

#include "block/assert.hpp"
#include "block/unfinished.hpp"
#include "solve/ballistic/outputs.hpp"
#include "solve/ballistic/root_steps.hpp"
#include "solve/ballistic/separating_plane.hpp"

namespace volley::VOLLEY_TARGET::lob {

template <Drag Kind, class T>
class RootFinder {
 public:
  VOLLEY_INLINE RootFinder(Rows<T> rows, Answers<T>& answers) : rows_(rows), answers_(answers) {}

  /// Leaves invalid the rows that it proves nothing about, and returns whether there are none.
  VOLLEY_INLINE bool run() {
    estimate_on_quartic();
    if constexpr (Kind == Drag::any) refine_on_gap();
    unproved_.run(
        lobs_, [this]() VOLLEY_INLINE_LAMBDA { find_separations(); },
        [this](const Slot<T>& slot) VOLLEY_INLINE_LAMBDA { return prove_or_step(slot); });
    return all_proved_;
  }

 private:
  // Enough steps for 99% of everyday lobs, on the quartic and then, with drag, on the gap.
  static constexpr int quartic_steps = sizeof(T) == sizeof(float) ? 2 : 3;
  static constexpr int gap_steps = sizeof(T) == sizeof(float) ? 1 : 2;
  static constexpr int further_steps = 3;

  struct Lob {
    Path<T, Kind> path;
    Magnitudes<T> magnitudes;
    Lanes<T> arc;
    Lanes<T> max_time;
    Lanes<T> time;  // the estimate; NaN in a row that is not ordinary
  };

  VOLLEY_INLINE void estimate_on_quartic() {
    const Uses uses = Uses::of(rows_);
    const bool all_low = is_zero<"arc">(rows_);
    const std::size_t end = rows_.block.rows;
    FlightModels<Kind, T, schema::ballistic> models(rows_);
    Table<T, Quartic<T>> quartics;
    for (std::size_t row = 0; row < end; row += lane_count<T>) {
      const Path<T, Kind> path = path_of<Kind>(rows_, row, uses, models.at(row));
      const Magnitudes<T> magnitudes = magnitudes_of(path);
      lobs_.store(row, {path, magnitudes, all_low ? 0 : load<"arc">(rows_, row),
                        load<"max_time">(rows_, row), 0});
      Quartic<T> quartic = quartic_of(path);
      quartic.c0 =
          select(is_ordinary(rows_, row, uses, path, magnitudes), quartic.c0, not_a_number<T>);
      quartics.store(row, quartic);
      unproved_.add(row, Mask<T>::of(true));
    }
    for (std::size_t row = 0; row < end; row += lane_count<T>) {
      set_time(row, first_estimate(quartics.load(row), is_high(row)));
      prefetch_next_block<0, 2>(rows_, row);
    }
    Scratch<T> overshoots;
    for (int step = 0; step < quartic_steps; ++step) {
      for (std::size_t row = 0; row < end; row += lane_count<T>)
        overshoots.store(row, overshoot(parabola_at(quartics.load(row), time(row)), is_high(row)));
      for (std::size_t row = 0; row < end; row += lane_count<T>)
        set_time(row, scaled_back(time(row), overshoots.load(row)));
    }
  }

  /// A row without drag must keep its estimate, as it would among others like it.
  VOLLEY_INLINE void refine_on_gap() {
    unproved_.each([&](std::size_t at)
                       VOLLEY_INLINE_LAMBDA { set_time(at, time_of(time(at), path(at).rate)); });
    for (int step = 0; step < gap_steps; ++step) {
      find_separations();
      Table<T, Parabola<T>> parabolas;
      unproved_.each([&](std::size_t at)
                         VOLLEY_INLINE_LAMBDA { parabolas.store(at, gap_parabola(at)); });
      unproved_.each([&](std::size_t at) VOLLEY_INLINE_LAMBDA {
        const Lanes<T> next = stepped_back(time(at), overshoot(parabolas.load(at), is_high(at)));
        set_time(at, select(path(at).rate > 0, next, time(at)));
      });
    }
  }

  VOLLEY_INLINE void find_separations() {
    if constexpr (Kind == Drag::any) {
      Table<T, ExpParts<T>> fades;
      unproved_.each([&](std::size_t at) VOLLEY_INLINE_LAMBDA {
        fades.store(at, fade_parts(path(at).rate, time(at)));
      });
      unproved_.each([&](std::size_t at) VOLLEY_INLINE_LAMBDA {
        curves_.store(at, curves_from(fades.load(at), path(at).rate, time(at)));
      });
    }
    unproved_.each([&](std::size_t at) VOLLEY_INLINE_LAMBDA {
      separations_.store(at, separation_of(sphere_at(path(at), curves(at), time(at))));
      prefetch_next_block<1, 2>(rows_, at);
    });
  }

  /// Returns the lanes whose estimate proves nothing yet, and has been improved.
  VOLLEY_INLINE Mask<T> prove_or_step(const Slot<T>& slot) {
    const Lob lob = lobs_.load(slot.at);
    const Separation<T> separation = separations_.load(slot.at);
    const Verdict<T> verdict =
        verdict_at(lob.path, lob.magnitudes, lob.time, curves(slot.at), separation, lob.arc > 0);
    VOLLEY_ASSERT_WHERE(slot.open & verdict.zero, lob.time > 0);
    const Mask<T> unproved = slot.open & !(verdict.zero | verdict.never);
    const Mask<T> hit = verdict.zero & (lob.time <= lob.max_time);
    slot.retire(slot.open, answers_,
                {Statuses<T>::hit_or_miss(hit).with(unproved, Status::invalid),
                 select(hit, lob.time, infinity<T>),
                 select(hit, separation.normal, lob.path.constant.offset)});
    return any(unproved) ? step_on_gap(slot.at, unproved, slot.round) : unproved;
  }

  VOLLEY_NOINLINE Mask<T> step_on_gap(std::size_t at, Mask<T> unproved, int steps_taken) {
    const Mask<T> hopeful =
        (time(at) <= ordinary_sizes<T>.high) & Mask<T>::of(steps_taken < further_steps);
    all_proved_ &= !any(unproved & !hopeful);
    set_time(at, stepped_back(time(at), overshoot(gap_parabola(at), is_high(at))));
    return unproved & hopeful;
  }

  VOLLEY_INLINE Parabola<T> gap_parabola(std::size_t at) const {
    return parabola_at(path(at), time(at), curves(at), separations_.load(at));
  }
  VOLLEY_INLINE Curves<T> curves(std::size_t at) const {
    return Kind == Drag::any ? curves_.load(at) : curves_at<Drag::none, T>(0, time(at));
  }
  VOLLEY_INLINE Path<T, Kind> path(std::size_t at) const { return lobs_.load(at).path; }
  VOLLEY_INLINE Mask<T> is_high(std::size_t at) const { return lobs_.load(at).arc > 0; }
  VOLLEY_INLINE Lanes<T> time(std::size_t at) const { return lobs_.load(at).time; }
  VOLLEY_INLINE void set_time(std::size_t at, Lanes<T> next) { lobs_.store(at, &Lob::time, next); }

  Rows<T> rows_;
  Answers<T>& answers_;
  Table<T, Lob> lobs_;
  Table<T, Curves<T>> curves_;  // at the estimates, with drag only
  Table<T, Separation<T>> separations_;
  Unfinished<T> unproved_;
  bool all_proved_ = true;
};

template <Drag Kind, class T>
VOLLEY_NOINLINE bool find_and_prove_roots(Rows<T> rows, Answers<T>& answers) {
  return RootFinder<Kind, T>(rows, answers).run();
}

}  // namespace volley::VOLLEY_TARGET::lob
