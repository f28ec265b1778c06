// ballistic for rows with air, by the shooting method: fly a trial shot, see where it ends, and
// correct it. A hit is a trial that ended on the target, so no estimate is ever trusted.
#pragma once

#include "block/flights.hpp"
#include "solve/ballistic/shooting.hpp"
#include "solve/ballistic/validity.hpp"

namespace volley::VOLLEY_TARGET::lob {

template <class T>
class AirAim {
 public:
  VOLLEY_INLINE explicit AirAim(Rows<T> rows)
      : rows_(rows),
        flights_(rows),
        tolerance_(option<"tolerance">(rows)),
        has_thrust_(!is_zero<"thrust">(rows)) {}

  VOLLEY_INLINE void solve() {
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) set_up(row);
    aiming_.template run<16>(
        flights_.states, [this] { fly_trials(); },
        [this](const Slot<T>& slot) { return correct(slot); });
    store_answers(rows_, answers_);
  }

 private:
  static constexpr int most_trials = 48;  // 3 or 4 is usual

  struct Trial {
    Vec3<T> direction;
    Lanes<T> time;
    Lanes<T> change;  // from the trial before, in radians or as a share of the time
  };

  struct Shot {
    AirLaw<T> law;  // with the trial's thrust in its gravity
    TickGains<T> tick;
    Vec3<T> gravity;
    Vec3<T> inherited;
    Lanes<T> speed, barrel, thrust;
    Taylor<T, Vec3<T>> target;  // from the shooter, at launch and by seconds
    Lanes<T> arc;
    Lanes<T> max_time;
    Lanes<T> horizon;  // the latest time that is tried
    Trial trial;
  };

  /// The closed form's estimate, under the linear drag that slows a straight shot about as much.
  VOLLEY_INLINE static Trial first_guess(const Shot& shot) {
    const AirLaw<T>& law = shot.law;
    const Lanes<T> distance = length(shot.target.value);
    const Lanes<T> pull = length(shot.gravity) + shot.thrust;
    const Lanes<T> pace = shot.speed + sqrt(pull * distance) * 0.125 +
                          length(shot.target.slope - shot.inherited) * 0.125 +
                          length(law.wind) * 0.125;
    const Lanes<T> slowing = law.air_drag * distance;
    const Lanes<T> airspeed = pace / (1 + slowing * (0.5 + slowing * (1.0 / 6)));
    const Lanes<T> rate = law.damping(airspeed);
    const Vec3<T> steady = shot.gravity + law.wind * (rate - law.drag);
    const Path<T> path{{shot.target.value, shot.barrel},
                       {shot.target.slope - shot.inherited, shot.speed},
                       {shot.target.slope * rate - steady, shot.thrust},
                       shot.target.curve * 0.5,
                       rate};
    const Mask<T> high = shot.arc > 0;
    const Quartic<T> quartic = quartic_of(path);
    Lanes<T> w = first_estimate(quartic, high);
    w = scaled_back(w, overshoot(parabola_at(quartic, w), high));
    const Lanes<T> straight = distance / airspeed;
    Lanes<T> time = time_of(w, rate);
    time = select((time > straight * 0x1p-20) & (time < straight * 0x1p20), time,
                  select(high, 16, 1) * straight);
    time = clamp(time, flight_sizes<T>.low, flight_sizes<T>.high);
    const Vec3<T> aim = sphere_at(path, curves_at(rate, time), time).offset;
    return {unit_or(select(is_finite(aim), aim, shot.target.value), x_axis<T>()), time, 1};
  }

  VOLLEY_NOINLINE void set_up(std::size_t row) {
    const Body<T> body = flights_.load_body(rows_, row);
    const Shooter<T> shooter = load_shooter(rows_, row);
    const Vec3<T> offset = offset_at_launch(rows_, row, Uses::of(rows_));
    const AtLaunch<T> launch =
        answer_at_launch(rows_, row, sizes_of(rows_, row), offset, body.law.drag);
    answers_.store(row, launch.answer);

    const Vec3<T> acceleration = load_target_acceleration(rows_, row);
    Shot shot{
        body.law,
        body.tick,
        body.law.gravity,
        shooter.velocity * shooter.inherit,
        shooter.speed,
        shooter.barrel,
        load<"thrust">(rows_, row),
        {offset, load<"target_velocity">(rows_, row) + acceleration * shooter.delay, acceleration},
        load<"arc">(rows_, row),
        shooter.max_time,
        0,
        {}};
    shot.trial = first_guess(shot);
    // The search may pass `max_time` a little, so that a hit just before it is found as any other.
    shot.horizon = min(min(1024 * shot.trial.time, 1.25 * shot.max_time), flight_sizes<T>.high);
    shot.trial.time = min(shot.trial.time, shot.horizon);
    flights_.states.store(row, shot);
    aiming_.add(row, launch.flies & (shot.max_time > 0) & !has_no_air(rows_, row));
  }

  /// A trial need be no more accurate than the correction that led to it.
  VOLLEY_INLINE Lanes<T> tolerance_for(const Trial& trial) const {
    if (flights_.is_stepped()) return tolerance_;
    const Lanes<T> needed = min(trial.change * (0.002 + 0.05 * trial.change), 3e-3);
    return select(needed > 3 * tolerance_, needed, tolerance_);
  }

  VOLLEY_NOINLINE void fly_trials() {
    aiming_.each_open([this](std::size_t at, Mask<T> open) VOLLEY_INLINE_LAMBDA {
      Shot shot = flights_.states.load(at);
      const Trial& trial = shot.trial;
      if (has_thrust_) {
        shot.law.gravity = shot.gravity + trial.direction * shot.thrust;
        flights_.states.store(at, &Shot::law, shot.law);
      }
      sensitivities_.store(at,
                           {Matrix3<T>::diagonal(shot.barrel), Matrix3<T>::diagonal(shot.speed)});
      flights_.launch(at, open, trial.direction * shot.speed + shot.inherited, trial.time,
                      tolerance_for(trial));
    });
    flights_.fly([this](std::size_t at, const Leg<T>& leg, Mask<T> accurate) VOLLEY_INLINE_LAMBDA {
      const Shot shot = flights_.states.load(at);
      sensitivities_.store(
          at, sensitivity_after(sensitivities_.load(at), shot.law, flights_.terms,
                                select(accurate, leg.mean_velocity, Vec3<T>::zero()),
                                select(accurate, leg.duration, 0), shot.thrust, has_thrust_,
                                shot.trial.direction));
      return LegVerdict<T>{Mask<T>::of(false), Mask<T>::of(false)};
    });
  }

  /// Retires the trials that hit or show that nothing can, and corrects the rest.
  VOLLEY_NOINLINE Mask<T> correct(const Slot<T>& slot) {
    const Shot shot = flights_.states.load(slot.at);
    const Flight<T> flight = flights_.flight(slot.at);
    const Sensitivity<T> sensitivity = sensitivities_.load(slot.at);
    const auto& [direction, time, last_change] = shot.trial;
    const Mask<T> high = shot.arc > 0;

    const auto target = shot.target.after(time);
    const Vec3<T> miss = target.value - (direction * shot.barrel + flight.travel);
    const Lanes<T> per_radius = 1 / (shot.barrel + (shot.speed + 0.5 * shot.thrust * time) * time);
    const Lanes<T> per_speed = time * per_radius;
    const Lanes<T> per_acceleration = time * per_speed;
    const LocalSphere<T> sphere = local_sphere<T>(
        direction,
        {miss * per_radius, (target.slope - flight.knot.velocity) * per_speed,
         (target.curve - flight.knot.acceleration) * per_acceleration},
        {sensitivity.position * per_radius, sensitivity.velocity * per_speed},
        {1, (shot.speed + shot.thrust * time) * per_speed, shot.thrust * per_acceleration},
        shot.law.damping(flight.airspeed) * time);

    const Lanes<T> longest = shot.horizon / time;
    const Parabola<T> here = parabola_at(sphere, Lanes<T>(1));
    Stretch<T> stretch = stretched(here, Lanes<T>(1), high, longest);
    for (int step = 0; step < 2; ++step) {
      const Mask<T> far = slot.open & (abs(stretch.factor - 1) > 0.05);
      if (!any(far)) break;
      const Stretch<T> next =
          stretched(parabola_at(sphere, stretch.factor), stretch.factor, high, longest);
      stretch = {select(far, next.factor, stretch.factor),
                 select(far, next.has_root, stretch.has_root)};
    }
    const Vec3<T> wanted = sphere.offset.after(stretch.factor - 1).value;
    const Lanes<T> wanted_length = length(wanted);
    const Vec3<T> turn = wanted * (1 / wanted_length) - direction;
    const Lanes<T> change = max(largest_magnitude(turn), abs(stretch.factor - 1));

    // The flight's own error takes the rest of the tolerance.
    const Mask<T> on_target = (tolerance_for(shot.trial) == tolerance_) &
                              (length(miss) <= 0.5 * tolerance_ * flight.path_length);
    const Mask<T> on_arc = select(high, here.slope > 0, here.slope < 0) | (change < 0.01);
    // What the sensitivity and the parabola leave out grows with the change, and must not be enough
    // to close the gap.
    const Lanes<T> excess = abs(wanted_length / sphere.radius.after(stretch.factor - 1).value - 1);
    const Mask<T> out_of_reach =
        (stretch.has_root == 0) & (change < 0.4) & (excess + 5e-4 > change * (0.15 + change));
    const Mask<T> lost = flights_.outcome(slot.at).is(Status::invalid);
    const Mask<T> arrives = on_target & on_arc;
    const Mask<T> sound = is_finite(turn) & is_finite(stretch.factor);
    const Mask<T> done = slot.open & (arrives | out_of_reach | lost | (!sound) |
                                      Mask<T>::of(slot.round + 1 == most_trials));
    const Mask<T> hit = arrives & (time <= shot.max_time) & !lost;
    slot.retire(done, answers_,
                {Statuses<T>::hit_or_miss(hit).with(lost, Status::invalid),
                 select(hit, time, infinity<T>), direction});

    // A correction no smaller than the last has overshot.
    const Lanes<T> share =
        select((change > 0.7 * last_change) & (change < 0.4) & Mask<T>::of(slot.round > 1), 0.5, 1);
    const Vec3<T> next = direction + turn * share;
    flights_.states.store(
        slot.at, &Shot::trial,
        {next * (1 / length(next)), time + time * (stretch.factor - 1) * share, change});
    return slot.open & !done;
  }

  Rows<T> rows_;
  Flights<T, Shot> flights_;
  SliceTable<T, Sensitivity<T>> sensitivities_;
  Answers<T, slice_rows<T>> answers_;
  Unfinished<T> aiming_;
  T tolerance_;
  bool has_thrust_;
};

template <class T>
VOLLEY_NOINLINE void aim_in_air(const Block& block) {
  AirAim<T>(Rows<T>{block}).solve();
}

}  // namespace volley::VOLLEY_TARGET::lob
