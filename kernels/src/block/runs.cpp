// Runs of an engine's ticks through air. Compiled once for each instruction set, and shared by all
// kernels.
//
// Every tick is computed. But it costs far less than to rate a leg, show it to the solve and take
// it, so that is done once for the run.
#include "block/runs.hpp"

#include "block/assert.hpp"
#include "lanes/search.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// Until the run ends, `mean_velocity` holds the sum of the changes at the ends of its ticks.
template <class T>
VOLLEY_INLINE void begin_run(Course<T>& course) {
  course.run.change = course.vectors[course.velocity_carry];
  course.run.variation = 0;
  course.vectors[course.mean_velocity] = Vec3<T>::zero();
  course.vectors[course.last_acceleration] = course.flight.knot.acceleration;
}

/// The lanes whose runs are over work out their last forces again, to the same bits.
template <Seen Where, class T>
VOLLEY_INLINE void tick(Course<T>& course, AirTerms terms, Lanes<T> step, Mask<T> goes) {
  TickRun<T>& run = course.run;
  Vec3<T>& sum = course.vectors[course.mean_velocity];
  Vec3<T>& acceleration = course.vectors[course.last_acceleration];
  const Vec3<T> gain =
      acceleration * (course.body.tick.velocity * min(course.flight.duration, step));
  const Vec3<T> change = select(goes, run.change + gain, run.change);
  run.change = change;
  sum = select(goes, sum + change, sum);
  if constexpr (Where == Seen::throughout)
    run.variation = select(goes, run.variation + sum_of_magnitudes(gain), run.variation);

  const AirLaw<T>& law = course.body.law;
  const Vec3<T> velocity = course.flight.knot.velocity + change;
  const Vec3<T> airflow = velocity - law.wind;
  const Lanes<T> airspeed = length(airflow);
  course.last_airspeed = airspeed;
  acceleration = acceleration_at(law, terms, velocity, airflow, airspeed);
}

/// A tick waits for a square root and a division, so the courses take turns.
template <Seen Where, class T>
VOLLEY_NOINLINE void run_ticks(const Fleet<T>& fleet) {
  Lanes<T> longest = 1;
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    begin_run(course);
    longest = max(longest, select(course.flying, course.run.ticks, 1));
  });
  const AirTerms terms = fleet.terms;
  const Lanes<T> step = fleet.step;
  for (int done = 0, count = static_cast<int>(-least(-longest)); done < count; ++done) {
    const Lanes<T> ticks_done = done;
    each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
      tick<Where>(course, terms, step, ticks_done < course.run.ticks);
    });
  }
}

template <class T>
VOLLEY_INLINE void end_run(Course<T>& course, Integrator integrator, Lanes<T> step) {
  TickRun<T>& run = course.run;
  const Knot<T>& first = course.flight.knot;
  const TickGains<T>& gains = course.body.tick;
  const Vec3<T>& carry = course.vectors[course.velocity_carry];
  Vec3<T> sum = course.vectors[course.mean_velocity];
  if (integrator == Integrator::euler) {
    sum = (sum - run.change) + carry;
  } else {
    // A tick that is cut short moves on the chord of the whole one.
    sum = select(run.ticks > 1, sum, first.acceleration * (gains.velocity * step) + carry);
  }
  course.vectors[course.mean_velocity] = (first.velocity + sum * (1 / run.ticks)) * gains.chord;
  course.vectors[course.last_velocity] = first.velocity + run.change;
  course.last_speed = largest_magnitude(course.vectors[course.last_velocity]);
  run.variation = select(run.ticks > 1, max(run.variation * gains.chord, smallest_normal<T>), 0);
}

/// A watch may turn a run down, which wastes its ticks.
VOLLEY_INLINE int longest_run(Seen seen) { return seen == Seen::throughout ? 16 : 64; }

/// Gives the `open` lanes their next leg, of `wanted` ticks if there is room.
template <class T>
VOLLEY_INLINE void plan_run(const Fleet<T>& fleet, Course<T>& course, Mask<T> open,
                            Lanes<T> wanted) {
  const Lanes<T> rest = course.end - course.flight.time;
  const Lanes<T> span = fleet.legs == Legs::mild ? min(1 / course.coming_stiffness(), rest) : rest;
  const Lanes<T> room = min(span / fleet.step, most_air_ticks - course.run.ticks_before);
  constexpr T rounder = 1 / epsilon<T>;
  const Lanes<T> ticks = (clamp(room - 0.5, 1, max(wanted, 1)) + rounder) - rounder;
  course.run.ticks = select(open, ticks, course.run.ticks);
  course.flight.duration = select(open, min(ticks * fleet.step, rest), course.flight.duration);
}

/// Moves the `taken` lanes on, and keeps what rounding drops from their sums.
template <class T>
VOLLEY_INLINE void advance_with_carries(Course<T>& course, Mask<T> taken) {
  const Flight<T>& from = course.flight;
  Vec3<T>& travel_carry = course.vectors[course.travel_carry];
  Vec3<T>& velocity_carry = course.vectors[course.velocity_carry];
  const Vec3<T> shift = course.vectors[course.mean_velocity] * from.duration + travel_carry;
  const Vec3<T> kept_change = course.vectors[course.last_velocity] - from.knot.velocity;
  travel_carry = select(taken, shift - ((from.travel + shift) - from.travel), travel_carry);
  velocity_carry = select(taken, course.run.change - kept_change, velocity_carry);
  course.advance(taken, shift);
}

}  // namespace

template <class T>
void plan_first_runs(const Fleet<T>& fleet) {
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    course.vectors[course.travel_carry] = course.vectors[course.velocity_carry] = Vec3<T>::zero();
    course.run.ticks_before = course.run.wary_until = 0;
    course.run.ticks = 1;
    // A watched ball often starts on the floor, where a run would only be turned down.
    plan_run<T>(fleet, course, Mask<T>::of(true),
                fleet.seen == Seen::throughout ? 1 : longest_run(fleet.seen));
  });
}

template <class T>
void try_runs(const Fleet<T>& fleet) {
  fleet.seen == Seen::throughout ? run_ticks<Seen::throughout>(fleet)
                                 : run_ticks<Seen::at_ends_of_legs>(fleet);
  each_course(fleet, [&](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    end_run<T>(course, fleet.integrator, fleet.step);
  });
  if (fleet.any_settled) go_straight(fleet);
  each_course(fleet, [](Course<T>& course) VOLLEY_INLINE_LAMBDA {
    const Lanes<T> damping = course.body.law.damping(course.last_airspeed);
    course.accurate = is_finite(course.last_airspeed);
    const Lanes<T> scale = course.scale(max(course.flight.speed, course.last_speed), damping);
    course.settles = course.ends_settled(course.tolerance * scale);
  });
}

template <class T>
Mask<T> take_run(const Fleet<T>& fleet, Course<T>& course, const LegVerdict<T>& verdict) {
  Flight<T>& flight = course.flight;
  TickRun<T>& run = course.run;
  const Mask<T> accurate = course.flying & course.accurate;
  const Mask<T> stopped = accurate & verdict.stop;
  const Mask<T> halved = accurate & verdict.halve;
  const Mask<T> taken = accurate & !(stopped | halved);
  VOLLEY_ASSERT_WHERE(halved, run.ticks > 1);
  advance_with_carries(course, taken);

  run.ticks_before += select(taken, run.ticks, 0);
  const Lanes<T> leg_end = fleet.step * run.ticks_before;
  const Mask<T> arrives =
      taken & ((flight.duration >= course.end - flight.time) | (leg_end >= course.end));
  flight.time = select(arrives, course.end, select(taken, leg_end, flight.time));
  const Mask<T> goes_on = accurate & (run.ticks_before < most_air_ticks) & course.has_legs_left() &
                          !(stopped | arrives);
  course.conclude_leg(stopped, arrives, goes_on);

  // Where even two ticks are too many, longer runs are tried ever more seldom.
  const Lanes<T> pause = select(run.ticks > 2, run.ticks, 2 + run.ticks_before * (1.0 / 64));
  run.wary_until = select(halved, run.ticks_before + pause, run.wary_until);
  const Lanes<T> growth = select(halved, 0.5, select(run.ticks_before < run.wary_until, 1, 4));
  const Lanes<T> wanted = min(run.ticks * growth, longest_run(fleet.seen));
  plan_run(fleet, course, goes_on, select(taken & course.settles, 1, wanted));
  return goes_on & taken;
}

template void plan_first_runs(const Fleet<float>&);
template void plan_first_runs(const Fleet<double>&);
template void try_runs(const Fleet<float>&);
template void try_runs(const Fleet<double>&);
template Mask<float> take_run(const Fleet<float>&, Course<float>&, const LegVerdict<float>&);
template Mask<double> take_run(const Fleet<double>&, Course<double>&, const LegVerdict<double>&);

}  // namespace volley::VOLLEY_TARGET
