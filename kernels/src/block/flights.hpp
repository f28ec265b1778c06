// Flies a slice of rows through air, leg by leg, each row with a step size of its own.
//
// A leg is a step of Dormand and Prince's method, or an engine's tick. Each of its stages is a pass
// over the slice, as it waits for a square root and a division that the next vector does not need.
// Once a body has settled at its terminal velocity, one straight leg takes it to the end.
#pragma once

#include "block/air_fields.hpp"
#include "block/assert.hpp"
#include "block/status.hpp"
#include "block/unfinished.hpp"
#include "math/dormand_prince.hpp"
#include "math/leg.hpp"
#include "math/tick.hpp"

namespace volley::VOLLEY_TARGET {

inline constexpr int most_air_steps = 4096;
inline constexpr int most_air_ticks = 65536;

/// The share of `tolerance` that the error estimate of one step may use.
inline constexpr double step_error_share = 0.2;

/// Where a row's flight has got to. Lengths and speeds are the largest component, so never too
/// high.
template <class T>
struct Flight {
  Lanes<T> time;
  Vec3<T> travel;
  Knot<T> knot;
  Lanes<T> airspeed;
  Lanes<T> path_length;
  Lanes<T> top_speed;
  Lanes<T> duration;  // of the next leg, negative in a rewind
};

/// What a watch makes of a leg that is accurate.
template <class T>
struct LegVerdict {
  Mask<T> stop;   // the row ends before this leg, which stays its `leg`
  Mask<T> halve;  // try a leg half as long; never for a tick
};

/// The body that a row flies. A solve's state derives from it or has the same two members.
template <class T>
struct Body {
  AirLaw<T> law;
  TickGains<T> tick;
};

/// `State` has the members of Body, and whatever else the solve keeps for each row.
template <class T, class State = Body<T>>
class Flights {
 public:
  template <const schema::Kernel& Kernel>
  VOLLEY_INLINE explicit Flights(View<T, Kernel> view)
      : terms(air_terms_of(view)),
        integrator_(option<"integrator">(view)),
        step_(option<"step">(view)) {}

  VOLLEY_INLINE bool is_stepped() const { return integrator_ != Integrator::exact; }

  /// The law's `drag` is NaN in a row that is not valid.
  template <const schema::Kernel& Kernel>
  VOLLEY_INLINE Body<T> load_body(View<T, Kernel> view, std::size_t row) const {
    Body<T> body{load_air_law(view, row), {1, 1}};
    if (is_stepped()) {
      const Tick<T> tick = tick_of(integrator_, step_, body.law.drag);
      body.law.drag = tick.drag;
      body.tick = tick.gains;
    }
    return body;
  }

  /// Starts the `open` lanes of a vector whose state is stored, in the order of the rows. They fly
  /// until the finite time `end`. `first_leg` limits how long that leg is under the exact law.
  VOLLEY_INLINE void launch(std::size_t at, Mask<T> open, const Vec3<T>& velocity, Lanes<T> end,
                            Lanes<T> tolerance, Lanes<T> first_leg = infinity<T>) {
    const AirLaw<T> law = states.load(at).law;
    const Forcing<T> forcing = forcing_at(law, terms, velocity);
    const Lanes<T> allowed = min(tolerance, 5e-3) * step_error_share;
    Lanes<T> duration = step_;
    if (!is_stepped()) {
      const Lanes<T> rate = stiffness(law, forcing.airspeed) +
                            sqrt(law.air_drag * largest_magnitude(forcing.acceleration));
      duration = min(min(3.8 * rough_fifth_root(allowed, 1), 1) / rate, first_leg);
    }
    flights_.store(at, {0,
                        Vec3<T>::zero(),
                        {velocity, forcing.acceleration},
                        forcing.airspeed,
                        0,
                        largest_magnitude(velocity),
                        times_sign(min(duration, abs(end)), end)});
    plans_.store(at, {end, allowed, 0, Status::invalid});
    if (is_stepped()) {
      vectors_[travel_carry].store(at, Vec3<T>::zero());
      vectors_[velocity_carry].store(at, Vec3<T>::zero());
    }
    flying_.add(at, open);
  }

  /// Flies the launched rows. `watch(at, leg, accurate)` gives a LegVerdict on each leg; it must
  /// pass over the lanes that are not `accurate`.
  template <class Watch>
  VOLLEY_INLINE void fly(Watch watch) {
    flying_.run_in_place([this] { is_stepped() ? try_ticks() : try_steps(); },
                         [&](const Slot<T>& slot)
                             VOLLEY_INLINE_LAMBDA { return take_leg(slot, watch); });
  }

  /// A hit if the watch stopped the row, a miss if it flew to the end, and invalid if it was not
  /// launched, blew up or ran out of steps.
  VOLLEY_INLINE Statuses<T> outcome(std::size_t at) const { return plans_.load(at).outcome; }
  VOLLEY_INLINE Flight<T> flight(std::size_t at) const { return flights_.load(at); }
  /// Whether the rest of the flight is one straight leg.
  VOLLEY_INLINE Mask<T> has_settled(std::size_t at) const { return plans_.load(at).settled > 0; }

  /// The leg that was last tried.
  VOLLEY_INLINE Leg<T> leg(std::size_t at) const {
    const Flight<T> from = flights_.load(at);
    return {from.time,     from.travel,
            from.duration, vectors_[mean_velocity].load(at),
            from.knot,     {vectors_[last_velocity].load(at), vectors_[last_acceleration].load(at)},
            is_stepped()};
  }

  SliceTable<T, State> states;
  const AirTerms terms;

 private:
  struct Plan {
    Lanes<T> end;
    Lanes<T> allowed;  // error of a step, as a share of the speed
    Lanes<T> settled;  // 1 or 0
    Statuses<T> outcome;
  };

  /// Of the leg that is being tried.
  struct Trial {
    Lanes<T> airspeed;  // at its end
    Lanes<T> error;     // in the velocity; NaN if the leg blew up
  };

  /// In a step, `vectors_` holds the accelerations of stages 1 to 5 and then the first three of
  /// these. A carry is what rounding has dropped from the sum of many ticks (Kahan).
  enum Vector { mean_velocity, last_velocity, last_acceleration, travel_carry, velocity_carry };

  /// (a / b)^(3/16), to within 10%.
  VOLLEY_INLINE static Lanes<T> rough_fifth_root(Lanes<T> a, Lanes<T> b) {
    const Lanes<T> fourth_root = rough_fourth_root(a, b);
    return rough_fourth_root(fourth_root * square(fourth_root), Lanes<T>(1));
  }

  /// The fastest rate at which the air changes a velocity.
  VOLLEY_INLINE Lanes<T> stiffness(const AirLaw<T>& law, Lanes<T> airspeed) const {
    return law.damping(2 * airspeed) + (terms.lift ? largest_magnitude(law.magnus) : 0);
  }

  /// The law has a kink where the airspeed is 0, which Dormand and Prince's estimate can overlook.
  /// This is what the kink may add to a step's error, by how near the step comes to it. The factors
  /// are fitted to throws, drops and gales, on which the error stays under 0.7 of the tolerance.
  VOLLEY_INLINE Lanes<T> kink_error(const AirLaw<T>& law, const Flight<T>& from,
                                    const Vec3<T>& velocity, Lanes<T> last_airspeed) const {
    const Lanes<T> fastest = max(from.airspeed, last_airspeed);
    Lanes<T> kinked = law.air_drag * square(fastest);
    if (terms.lift) kinked += largest_magnitude(law.magnus) * min(fastest, law.saturation);
    const Lanes<T> nearness =
        length_squared(velocity - from.knot.velocity) / square(min(from.airspeed, last_airspeed));
    return abs(from.duration) * kinked * min(square(nearness) * (5e-4 + 2e-3 * nearness), 0.25);
  }

  /// The accelerations of the stages before `Stage`.
  template <int Stage>
  VOLLEY_INLINE void load_stages(std::size_t at, Vec3<T>* accelerations) const {
    accelerations[0] = flights_.load(at).knot.acceleration;
#pragma GCC unroll 8
    for (int stage = 1; stage < Stage; ++stage) accelerations[stage] = vectors_[stage - 1].load(at);
  }

  template <int Stage>
  VOLLEY_INLINE void run_stage() {
    flying_.each([this](std::size_t at) VOLLEY_INLINE_LAMBDA {
      Vec3<T> accelerations[dormand_prince::stage_count];
      load_stages<Stage>(at, accelerations);
      const Flight<T> from = flights_.load(at);
      const auto change = [&](const dormand_prince::Weights& weights) VOLLEY_INLINE_LAMBDA {
        return dormand_prince::weighted_sum(weights, accelerations) * from.duration;
      };
      const Vec3<T> velocity = from.knot.velocity + change(dormand_prince::stages[Stage]);
      const Forcing<T> forcing = forcing_at(states.load(at).law, terms, velocity);
      if constexpr (Stage + 1 < dormand_prince::stage_count) {
        vectors_[Stage - 1].store(at, forcing.acceleration);
      } else {
        accelerations[Stage] = forcing.acceleration;
        store_trial(at, from.knot.velocity + change(dormand_prince::mean_velocity), velocity,
                    forcing, sum_of_magnitudes(change(dormand_prince::velocity_error)));
      }
    });
  }

  VOLLEY_NOINLINE void try_steps() {
    run_stage<1>();
    run_stage<2>();
    run_stage<3>();
    run_stage<4>();
    run_stage<5>();
    run_stage<6>();
    flying_.each([this](std::size_t at) VOLLEY_INLINE_LAMBDA {
      const Trial trial = trials_.load(at);
      trials_.store(at, &Trial::error,
                    trial.error + kink_error(states.load(at).law, flights_.load(at),
                                             vectors_[last_velocity].load(at), trial.airspeed));
    });
    if (any_settled_) go_straight();
  }

  /// What a tick adds to the velocity, of which a last tick that is cut short takes its share.
  VOLLEY_INLINE Vec3<T> tick_change(std::size_t at, Lanes<T> duration) const {
    return flights_.load(at).knot.acceleration * (states.load(at).tick.velocity * duration) +
           vectors_[velocity_carry].load(at);
  }

  VOLLEY_NOINLINE void try_ticks() {
    flying_.each([this](std::size_t at) VOLLEY_INLINE_LAMBDA {
      const Flight<T> from = flights_.load(at);
      const State state = states.load(at);
      const Vec3<T> velocity = from.knot.velocity + tick_change(at, from.duration);
      const Vec3<T> chord = integrator_ == Integrator::euler
                                ? from.knot.velocity
                                : (from.knot.velocity + tick_change(at, step_)) * state.tick.chord;
      const Forcing<T> forcing = forcing_at(state.law, terms, velocity);
      store_trial(at, chord, velocity, forcing, forcing.airspeed * 0);
    });
    if (any_settled_) go_straight();
  }

  VOLLEY_INLINE void store_trial(std::size_t at, const Vec3<T>& mean, const Vec3<T>& velocity,
                                 const Forcing<T>& forcing, Lanes<T> error) {
    vectors_[mean_velocity].store(at, mean);
    vectors_[last_velocity].store(at, velocity);
    vectors_[last_acceleration].store(at, forcing.acceleration);
    trials_.store(at, {forcing.airspeed, error});
  }

  /// Replaces the trials of the rows that have settled.
  VOLLEY_NOINLINE void go_straight() {
    flying_.each([this](std::size_t at) {
      const Mask<T> settled = has_settled(at);
      const Flight<T> from = flights_.load(at);
      vectors_[mean_velocity].store_where(settled, at,
                                          from.knot.velocity * states.load(at).tick.chord);
      vectors_[last_velocity].store_where(settled, at, from.knot.velocity);
      vectors_[last_acceleration].store_where(settled, at, Vec3<T>::zero());
      trials_.store_where(settled, at, {from.airspeed, 0});
    });
  }

  VOLLEY_NOINLINE void settle(std::size_t at, Mask<T> settles) {
    const Flight<T> flight = flights_.load(at);
    const AirLaw<T> law = states.load(at).law;
    const Vec3<T> terminal = terminal_velocity(law, flight.airspeed);
    // Without any damping, a body settles only if nothing moves it.
    flights_.store(at, &Flight<T>::knot,
                   {select(settles & is_finite(terminal), terminal, flight.knot.velocity),
                    select(settles, Vec3<T>::zero(), flight.knot.acceleration)});
    flights_.store(at, &Flight<T>::duration,
                   select(settles, plans_.load(at).end - flight.time, flight.duration));
    plans_.store(at, &Plan::settled, select(settles, 1, plans_.load(at).settled));
    any_settled_ = true;
  }

  /// Where the `taken` lanes' legs end.
  VOLLEY_INLINE Vec3<T> travel_after(std::size_t at, Mask<T> taken, const Leg<T>& leg) {
    Vec3<T> shift = leg.mean_velocity * leg.duration;
    if (!is_stepped()) return leg.travel + shift;
    shift = shift + vectors_[travel_carry].load(at);
    const Vec3<T> travel = leg.travel + shift;
    vectors_[travel_carry].store_where(taken, at, shift - (travel - leg.travel));
    vectors_[velocity_carry].store_where(
        taken, at, tick_change(at, leg.duration) - (leg.last.velocity - leg.first.velocity));
    return travel;
  }

  /// How long the leg after one of this `error` should be, without regard to the end.
  VOLLEY_INLINE Lanes<T> next_step(const AirLaw<T>& law, Lanes<T> duration, const Trial& trial,
                                   Lanes<T> allowed, Mask<T> accurate) const {
    // Beyond this many times 1 / stiffness the error estimate fails, and soon after so does the
    // step.
    constexpr T stable = 2;
    const Lanes<T> growth =
        clamp(0.85 * rough_fifth_root(allowed, min(trial.error, infinity<T>)), 0.2, 5);
    const Lanes<T> step = abs(duration) * growth;
    return select(accurate, min(step, stable / stiffness(law, trial.airspeed)),
                  min(step, 0.9 * abs(duration)));
  }

  /// Returns the lanes that fly on.
  template <class Watch>
  VOLLEY_INLINE Mask<T> take_leg(const Slot<T>& slot, Watch& watch) {
    const std::size_t at = slot.at;
    const Flight<T> from = flights_.load(at);
    const Leg<T> tried = leg(at);
    const Trial trial = trials_.load(at);
    const Plan plan = plans_.load(at);
    const AirLaw<T> law = states.load(at).law;

    // An error that the air damps away before it has moved the body far may be larger, up to a
    // share of the top speed. Errors add up, so the more steps there have been, the less each may
    // make.
    const Lanes<T> speed = largest_magnitude(tried.last.velocity);
    const Lanes<T> scale = max(max(speed, largest_magnitude(tried.first.velocity)),
                               min(from.path_length * law.damping(from.airspeed), from.top_speed));
    const Lanes<T> allowed = plan.allowed * (T{16} / static_cast<T>(16 + slot.round)) * scale;
    const Mask<T> accurate = slot.open & (trial.error <= min(allowed, largest<T>));
    const LegVerdict<T> verdict = watch(at, tried, accurate);
    const Mask<T> stopped = accurate & verdict.stop;
    const Mask<T> taken = accurate & !(verdict.stop | verdict.halve);

    const Lanes<T> leg_end =
        is_stepped() ? Lanes<T>(step_ * static_cast<T>(slot.round + 1)) : from.time + from.duration;
    const Mask<T> arrives = taken & ((abs(from.duration) >= abs(plan.end - from.time)) |
                                     (abs(leg_end) >= abs(plan.end)));
    const Lanes<T> time = select(arrives, plan.end, select(taken, leg_end, from.time));
    const Lanes<T> rest = abs(plan.end - time);
    Lanes<T> duration = min(rest, step_);
    Mask<T> stuck = !accurate;
    if (!is_stepped()) {
      const Lanes<T> step = select(accurate & verdict.halve, 0.5 * abs(from.duration),
                                   next_step(law, from.duration, trial, allowed, accurate));
      // Rounded as the clock will round it, so that no error builds up in the time.
      duration = select(rest <= select(taken, 1.1 * step, step), plan.end - time,
                        (time + times_sign(step, plan.end)) - time);
      stuck = duration == 0;
    }
    const bool is_last = slot.round + 1 == (is_stepped() ? most_air_ticks : most_air_steps);
    const Mask<T> goes_on = slot.open & !(stopped | arrives | stuck | Mask<T>::of(is_last));

    const Flight<T> to{
        time,
        travel_after(at, taken, tried),
        tried.last,
        trial.airspeed,
        from.path_length + largest_magnitude(tried.mean_velocity) * abs(from.duration),
        max(from.top_speed, speed),
        from.duration};
    all(taken) ? flights_.store(at, to) : flights_.store_where(taken, at, to);
    flights_.store(at, &Flight<T>::duration, select(goes_on, duration, from.duration));
    plans_.store(at, &Plan::outcome,
                 plan.outcome.with(stopped, Status::hit).with(arrives, Status::miss));
    VOLLEY_ASSERT_WHERE(goes_on, (abs(time) < abs(plan.end)) & (abs(duration) > 0));

    const Lanes<T> negligible =
        0.5 * plan.allowed * scale + 8 * epsilon<T> * (speed + trial.airspeed);
    const Mask<T> settles =
        goes_on & taken & (plan.end > 0) &
        (sum_of_magnitudes(tried.last.acceleration) <= negligible * law.damping(trial.airspeed));
    if (any(settles)) settle(at, settles);
    return goes_on;
  }

  SliceTable<T, Flight<T>> flights_;
  SliceTable<T, Plan> plans_;
  SliceTable<T, Trial> trials_;
  SliceTable<T, Vec3<T>> vectors_[5];
  Unfinished<T> flying_;
  Integrator integrator_;
  T step_;
  bool any_settled_{};
};

}  // namespace volley::VOLLEY_TARGET
