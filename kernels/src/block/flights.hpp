// Flies a slice of rows through air, leg by leg, each row with a step size of its own, and shows
// each leg to the solve.
//
// Once a body has settled at its terminal velocity, one straight leg takes it to the end.
#pragma once

#include "block/air_fields.hpp"
#include "block/course.hpp"
#include "block/runs.hpp"

namespace volley::VOLLEY_TARGET {

inline constexpr int most_air_steps = 4096;

template <class T, Seen Where, std::size_t Rows>
class Flights {
 public:
  template <const schema::Kernel& Kernel>
  VOLLEY_INLINE explicit Flights(View<T, Kernel> view, Legs legs = Legs::any)
      : fleet_{flying_,
               flying_,
               air_terms_of(view),
               option<"integrator">(view),
               option<"step">(view),
               Where,
               legs,
               false} {}
  Flights(const Flights&) = delete;

  VOLLEY_INLINE bool is_stepped() const { return fleet_.integrator != Integrator::exact; }
  VOLLEY_INLINE AirTerms terms() const { return fleet_.terms; }

  /// The law's `drag` is NaN in a row that is not valid.
  template <const schema::Kernel& Kernel>
  VOLLEY_INLINE Body<T> load_body(View<T, Kernel> view, std::size_t row) const {
    Body<T> body;
    read_body(view, row, body);
    return body;
  }

  /// The same, straight into the row's `body`, which spares a copy.
  template <const schema::Kernel& Kernel>
  VOLLEY_INLINE const Body<T>& set_body(View<T, Kernel> view, std::size_t row) {
    read_body(view, row, body(row));
    return body(row);
  }

  /// A solve sets it before `launch`.
  VOLLEY_INLINE Body<T>& body(std::size_t at) { return course(at).body; }
  VOLLEY_INLINE const Body<T>& body(std::size_t at) const { return course(at).body; }

  /// Starts the `open` lanes of a vector, in the order of the rows. They fly until the finite time
  /// `end`. `first_leg` limits how long that leg is under the exact law.
  VOLLEY_INLINE void launch(std::size_t at, Mask<T> open, const Vec3<T>& velocity, Lanes<T> end,
                            Lanes<T> tolerance, Lanes<T> first_leg = infinity<T>) {
    Course<T>& course = this->course(at);
    course.flight = {0, Vec3<T>::zero(), {velocity, Vec3<T>::zero()}, 0, 0, 0, 0, first_leg};
    course.end = end;
    course.tolerance = tolerance;
    course.legs = 0;
    course.most_legs = is_stepped() ? infinity<T> : most_air_steps;
    course.outcome = Status::invalid;
    course.settled = Mask<T>::of(false);
    course.at = at;
    add(course, open);
    has_new_flights_ = true;
  }

  /// The legs that all the trials of one row's search may take, so that a row of long flights does
  /// not cost dozens of them. `steps` is for the default tolerance. A finer one needs more, and so
  /// do an engine's runs.
  VOLLEY_INLINE Lanes<T> budget_of_search(int steps, T tolerance) const {
    if (is_stepped()) return 2 * steps;
    return steps * max(rough_sixth_root<T>(1e-4, tolerance), 1);
  }

  /// Holds a vector that has just been launched to what is left of its budget.
  VOLLEY_INLINE void limit_legs(std::size_t at, Lanes<T> left) {
    course(at).most_legs = min(course(at).most_legs, left);
  }
  VOLLEY_INLINE Lanes<T> legs_tried(std::size_t at) const { return course(at).legs + 1; }
  VOLLEY_INLINE Mask<T> has_run_out(std::size_t at) const { return !course(at).has_legs_left(); }

  /// Lets lanes that the watch has stopped fly again, from the start of their `leg`, or of its
  /// first half. It takes the place of `launch` before the next `fly`.
  VOLLEY_INLINE void resume(std::size_t at, Mask<T> open, Mask<T> halve) {
    Course<T>& course = this->course(at);
    Flight<T>& from = course.flight;
    const Lanes<T> half = (from.time + 0.5 * from.duration) - from.time;
    from.duration = select(open & halve, half, from.duration);
    course.legs += select(open & halve, 1, 0);
    course.outcome = course.outcome.with(open, Status::invalid);
    add(course, open & !(halve & ((half == 0) | (course.legs >= course.most_legs))));
  }

  /// Flies the launched rows. `watch(at, leg, accurate)` gives a LegVerdict on each leg; it must
  /// pass over the lanes that are not `accurate`.
  template <class Watch>
  VOLLEY_INLINE void fly(Watch watch) {
    is_stepped() ? fly_legs<true>(watch) : fly_legs<false>(watch);
  }

  /// A hit if the watch stopped the row, a miss if it flew to the end, and invalid if it was not
  /// launched, blew up or ran out of steps.
  VOLLEY_INLINE Statuses<T> outcome(std::size_t at) const { return course(at).outcome; }
  VOLLEY_INLINE const Flight<T>& flight(std::size_t at) const { return course(at).flight; }
  /// Whether the rest of the flight is one straight leg.
  VOLLEY_INLINE Mask<T> has_settled(std::size_t at) const { return course(at).settled; }
  /// The leg that was last tried.
  VOLLEY_INLINE Leg<T> leg(std::size_t at) const { return course(at).leg(is_stepped()); }

 private:
  static constexpr std::size_t capacity = Rows / lane_count<T>;

  VOLLEY_INLINE Course<T>& course(std::size_t at) { return courses_[at / lane_count<T>]; }
  VOLLEY_INLINE const Course<T>& course(std::size_t at) const {
    return courses_[at / lane_count<T>];
  }

  template <const schema::Kernel& Kernel>
  VOLLEY_INLINE void read_body(View<T, Kernel> view, std::size_t row, Body<T>& body) const {
    body = {load_air_law(view, row), {1, 1}};
    if (is_stepped()) {
      const Tick<T> tick = tick_of(fleet_.integrator, fleet_.step, body.law.drag);
      body.law.drag = tick.drag;
      body.tick = tick.gains;
    }
  }

  VOLLEY_INLINE void add(Course<T>& course, Mask<T> open) {
    course.flying = open;
    if (any(open)) flying_[fleet_.end++ - flying_] = &course;
  }

  template <bool Ticks, class Watch>
  VOLLEY_NOINLINE void fly_legs(Watch& watch) {
    if (has_new_flights_ && fleet_.end != flying_) {
      find_first_forces(fleet_);
      Ticks ? plan_first_runs(fleet_) : plan_first_steps(fleet_);
    }
    has_new_flights_ = false;
    while (fleet_.end != flying_) {
      Ticks ? try_runs(fleet_) : try_steps(fleet_);
      Course<T>* const* const end = fleet_.end;
      Course<T>** kept = flying_;
      Mask<T> settles = Mask<T>::of(false);
      for (Course<T>* const* next = flying_; next != end; ++next) {
        Course<T>& course = **next;
        const Mask<T> accurate = course.flying & course.accurate;
        const LegVerdict<T> verdict = watch(course.at, course.leg(Ticks), accurate);
        if constexpr (Ticks) {
          course.settles &= take_run(fleet_, course, verdict);
          settles |= course.settles;
        } else {
          take_step(course, accurate, verdict);
        }
        *kept = &course;
        kept += any(course.flying);
      }
      fleet_.end = kept;
      if (Ticks && any(settles)) settle(fleet_);
      if (!Ticks && kept != flying_) plan_next_steps(fleet_);
    }
  }

  VOLLEY_INLINE static void take_step(Course<T>& course, Mask<T> accurate, LegVerdict<T> verdict) {
    Flight<T>& flight = course.flight;
    const Mask<T> stopped = accurate & verdict.stop;
    const Mask<T> taken = accurate & !(verdict.stop | verdict.halve);
    course.advance(taken, course.vectors[course.mean_velocity] * flight.duration);

    const Lanes<T> end = course.end;
    const Lanes<T> leg_end = flight.time + flight.duration;
    const Mask<T> arrives =
        taken & ((abs(flight.duration) >= abs(end - flight.time)) | (abs(leg_end) >= abs(end)));
    flight.time = select(arrives, end, select(taken, leg_end, flight.time));
    const Mask<T> goes_on = course.flying & course.has_legs_left() & !(stopped | arrives);
    course.halves = accurate & verdict.halve;
    course.conclude_leg(stopped, arrives, goes_on);
  }

  Course<T> courses_[capacity];
  Course<T>* flying_[capacity];
  Fleet<T> fleet_;
  bool has_new_flights_ = false;  // and not resumed ones
};

/// For a solve that flies each row once.
template <class T, Seen Where>
using WideFlights = Flights<T, Where, wide_slice_rows<T>>;

}  // namespace volley::VOLLEY_TARGET
