// launch for rows with air, by the shooting method: fly a trial throw, see where it ends, and
// correct it. A hit is a trial that met both target and goal, so no estimate is ever trusted.
#pragma once

#include "block/flights.hpp"
#include "solve/launch/goals.hpp"
#include "solve/launch/landmark.hpp"
#include "solve/launch/shooting.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <class T>
class AirThrows {
 public:
  /// Less than a slice: beside the flights, the stack has room for no more trials.
  static constexpr std::size_t capacity = block_rows<T> / 4;

  /// For the rows from `first` on.
  VOLLEY_INLINE AirThrows(Rows<T> rows, std::size_t first)
      : rows_(rows),
        first_(first),
        flights_(rows),
        tolerance_(option<"tolerance">(rows)),
        goal_(goal_of(rows)) {}

  VOLLEY_INLINE void solve() {
    const std::size_t left = rows_.block.rows - first_;
    const std::size_t count = left < capacity ? left : capacity;
    for (std::size_t row = 0; row < count; row += lane_count<T>) set_up(row);
    aiming_.run_in_place([this] { fly_trials(); },
                         [this](const Slot<T>& slot) { return correct(slot); });
    for (std::size_t row = 0; row < count; row += lane_count<T>) {
      const Trial trial = trials_.load(row);
      store_throw(rows_, first_ + row, {trial.status, trial.time}, trial.velocity);
    }
  }

 private:
  static constexpr int most_trials = 32;  // 3 or 4 is usual
  static constexpr T widest_search = 64;  // the time is sought within this factor of its estimate

  struct Trial {
    Statuses<T> status;  // a miss until it is known
    Lanes<T> time;
    Vec3<T> velocity;
    Lanes<T> change;  // from the trial before, as a share of the speed or the time
    Lanes<T> delay;   // the change of its time, likewise
    Lanes<T> trust;   // the most that the next may be
  };

  struct Setting {
    Vec3<T> up;
    Lanes<T> estimate;  // of the time
  };

  /// The upright plane through `over`, for the trial's time.
  struct Plane {
    Vec3<T> heading;
    Lanes<T> distance;
    Lanes<T> target_distance;
  };

  /// How a trial fares against the goal.
  struct Verdict {
    Stretch<T> stretch;
    Mask<T> satisfied;
  };

  VOLLEY_NOINLINE Arrival<T> closed_form(std::size_t row, const Throw<T>& pass) const {
    return for_goal(
        rows_, [&]<Goal Aim>() { return arrival_of<Aim, Drag::any>(rows_, first_ + row, pass); });
  }

  /// Whether it is plain without a flight that the goal cannot be met.
  VOLLEY_INLINE Mask<T> is_hopeless(std::size_t row, const Throw<T>& pass) const {
    const Upright<T> drift = split(pass.drift, pass.gravity.up);
    if (goal_ == Goal::apex) {
      return (drift.height >= 0) &
             (Descent<T>::of(pass, load<"apex">(rows_, first_ + row), 0).room < 0);
    }
    if (goal_ != Goal::over) return Mask<T>::of(false);
    const Passable<T> passable = Passable<T>::of(
        split(pass.offset, pass.gravity.up).level, drift.level,
        split(load_obstacle(rows_, first_ + row), pass.gravity.up).level, largest<T>);
    const auto& [first, second] = passable.windows;
    return !((first.start < first.end) | (second.start < second.end));
  }

  /// The first trial is the closed form's, under the linear drag that slows the ball about as much.
  VOLLEY_NOINLINE void set_up(std::size_t row) {
    const Body<T> body = flights_.load_body(rows_, first_ + row);
    const AirLaw<T>& law = body.law;
    Throw<T> pass{load_offset(rows_, first_ + row), load<"target_velocity">(rows_, first_ + row),
                  Gravity<T>::of(law.gravity), flight_model<T>(Integrator::exact, 0, law.drag)};
    const Arrival<T> without_air = closed_form(row, pass);
    const Mask<T> answered =
        without_air.status.is(Status::invalid) | without_air.status.is(Status::overlap);

    const Lanes<T> natural = sqrt(2 * length(pass.offset) / pass.gravity.strength) +
                             length(pass.drift) / pass.gravity.strength * 0.25;
    Lanes<T> time = select(without_air.status.is(Status::hit), without_air.time, natural);
    const auto match_drag = [&] {
      const Vec3<T> mean_airflow = pass.offset * (1 / time) + pass.drift - law.wind;
      const Lanes<T> pull = length(law.gravity);
      const Lanes<T> sinking = min(pull * time * 0.25, sqrt(pull / law.air_drag));
      pass.model.rate.high = law.damping(sqrt(length_squared(mean_airflow) + square(sinking)));
    };
    const auto steady_pull = [&] { return law.gravity + law.wind * (pass.rate() - law.drag); };
    match_drag();
    if (goal_ != Goal::flight_time) {
      // Under linear drag a wind is one more steady pull, but most goals must keep their up.
      Throw<T> blown = pass;
      blown.gravity.strength =
          max(-dot(steady_pull(), pass.gravity.up), 0.25 * pass.gravity.strength);
      if (goal_ == Goal::least_speed) blown.gravity = Gravity<T>::of(steady_pull());
      const Arrival<T> damped = closed_form(row, blown);
      // Linear drag overstates how much a long flight is slowed.
      time = select(damped.status.is(Status::hit), min(damped.time, 4 * time), time);
      match_drag();
    }
    const Vec3<T> velocity = velocity_to_meet(pass.offset, pass.drift, steady_pull(), pass.model,
                                              curves_at(pass.rate(), time), time);

    flights_.states.store(row, body);
    settings_.store(row, {pass.gravity.up, time});
    trials_.store(row, {Statuses<T>(Status::miss).with(answered, without_air.status), time,
                        at_elevation(row, velocity), 1, 0, min(2 / (2 + pass.rate() * time), 0.7)});
    aiming_.add(
        row, (time > 0) & !(answered | is_hopeless(row, pass) | has_no_air(rows_, first_ + row)));
  }

  /// With that goal, every trial has the wanted elevation.
  VOLLEY_INLINE Vec3<T> at_elevation(std::size_t row, const Vec3<T>& velocity) const {
    if (goal_ != Goal::elevation) return velocity;
    const Vec3<T> up = settings_.load(row).up;
    const Rotation<T> tilt = tilt_of(load<"elevation">(rows_, first_ + row));
    return (level_heading(velocity, up) * tilt.cosine + up * tilt.sine) * length(velocity);
  }

  VOLLEY_INLINE static Vec3<T> level_heading(const Vec3<T>& v, const Vec3<T>& up) {
    const Vec3<T> rough = unit_or(split_cleanly(v, up).level, perpendicular_to(up));
    return exact_unit(split(rough, up).level);
  }

  VOLLEY_INLINE Vec3<T> target_at(std::size_t row, Lanes<T> time) const {
    return load_offset(rows_, first_ + row) + load<"target_velocity">(rows_, first_ + row) * time;
  }

  VOLLEY_INLINE Plane plane_of(std::size_t row) const {
    const Vec3<T> target = target_at(row, trials_.load(row).time);
    const Vec3<T> heading = level_heading(target, settings_.load(row).up);
    return {heading, dot(load_obstacle(rows_, first_ + row), heading), dot(target, heading)};
  }

  /// A trial need be no more accurate than the correction that led to it.
  VOLLEY_INLINE Lanes<T> tolerance_for(const Trial& trial) const {
    if (flights_.is_stepped()) return tolerance_;
    const Lanes<T> needed = min(trial.change * (0.002 + 0.05 * trial.change), 3e-3);
    return select(needed > 3 * tolerance_, needed, tolerance_);
  }

  VOLLEY_NOINLINE void fly_trials() {
    aiming_.each_open([this](std::size_t at, Mask<T> open) VOLLEY_INLINE_LAMBDA {
      const Trial trial = trials_.load(at);
      sensitivities_.store(at, {Matrix3<T>::diagonal(0), Matrix3<T>::diagonal(1)});
      landmarks_.store(at,
                       {infinity<T>, Vec3<T>::zero(), Vec3<T>::zero(), Matrix3<T>::diagonal(0)});
      if (goal_ == Goal::over) planes_.store(at, plane_of(at));
      flights_.launch(at, open, trial.velocity, trial.time, tolerance_for(trial));
    });
    flights_.fly([this](std::size_t at, const Leg<T>& leg, Mask<T> accurate) VOLLEY_INLINE_LAMBDA {
      if (goal_ == Goal::apex || goal_ == Goal::over) {
        const Mask<T> passes =
            accurate & ends_past_landmark(at, leg) & !landmarks_.load(at).is_found();
        if (any(passes)) note_landmark(at, passes);
      }
      sensitivities_.store(at, carried(at, select(accurate, leg.mean_velocity, Vec3<T>::zero()),
                                       select(accurate, leg.duration, 0)));
      return LegVerdict<T>{Mask<T>::of(false), Mask<T>::of(false)};
    });
  }

  VOLLEY_NOINLINE Sensitivity<T> carried(std::size_t at, const Vec3<T>& mean_velocity,
                                         Lanes<T> duration) const {
    return sensitivity_after<T>(sensitivities_.load(at), flights_.states.load(at).law,
                                flights_.terms, mean_velocity, duration, 0, false);
  }

  VOLLEY_INLINE Mask<T> ends_past_landmark(std::size_t at, const Leg<T>& leg) const {
    if (goal_ == Goal::apex) {
      return dot(leg.is_chord ? leg.mean_velocity : leg.last.velocity, settings_.load(at).up) <= 0;
    }
    const Plane plane = planes_.load(at);
    return dot(leg.travel + leg.mean_velocity * leg.duration, plane.heading) >= plane.distance;
  }

  VOLLEY_NOINLINE void note_landmark(std::size_t at, Mask<T> passes) {
    const Leg<T> leg = flights_.leg(at);
    const Lanes<T> share = share_at_zero(
        passes, goal_ == Goal::apex
                    ? sinking_in(leg, settings_.load(at).up)
                    : beyond_plane_in(leg, planes_.load(at).heading, planes_.load(at).distance));
    const auto [travel, velocity] = leg.at(share);
    const Lanes<T> duration = leg.duration * share;
    landmarks_.store_where(
        passes, at,
        {leg.time + duration, travel, leg.is_chord ? leg.mean_velocity : velocity,
         carried(at, (leg.first.velocity + velocity) * 0.5, duration).position});
  }

  /// The landmark, or where the flight would be `delay` after its end if it has not got there.
  VOLLEY_INLINE Landmark<T> landmark_or_beyond(std::size_t at, Lanes<T> delay) const {
    const Landmark<T> seen = landmarks_.load(at);
    const Flight<T> end = flights_.flight(at);
    const Sensitivity<T> last = sensitivities_.load(at);
    delay = clamp(delay, 0, end.time);
    const Mask<T> found = seen.is_found();
    const Vec3<T> velocity = end.knot.velocity + end.knot.acceleration * delay;
    return {select(found, seen.time, end.time + delay),
            select(found, seen.travel, end.travel + (end.knot.velocity + velocity) * (0.5 * delay)),
            select(found, seen.velocity, end.knot.velocity),
            {select(found, seen.sensitivity.x, last.position.x + last.velocity.x * delay),
             select(found, seen.sensitivity.y, last.position.y + last.velocity.y * delay),
             select(found, seen.sensitivity.z, last.position.z + last.velocity.z * delay)}};
  }

  /// The goal is put as the upward speed that would reach the peak in a vacuum, which is nearly
  /// linear in the launch.
  VOLLEY_NOINLINE Verdict judge_apex(std::size_t at, const LocalThrows<T>& throws,
                                     Lanes<T> allowed) const {
    const Vec3<T> up = settings_.load(at).up;
    const Vec3<T> velocity = trials_.load(at).velocity;
    const Flight<T> end = flights_.flight(at);
    const Lanes<T> apex = load<"apex">(rows_, first_ + at);
    const Lanes<T> pull = -dot(flights_.states.load(at).law.gravity, up);
    const Landmark<T> peak = landmark_or_beyond(
        at, dot(end.knot.velocity, up) / max(-dot(end.knot.acceleration, up), 0.25 * pull));
    const Lanes<T> height = dot(peak.travel, up);
    const Mask<T> rose = height > 0;
    const Lanes<T> lift = select(rose, sqrt(2 * pull * height), dot(velocity, up));
    const LinearGoal<T> goal{lift - sqrt(2 * pull * apex),
                             select(rose, peak.gradient(up) * (pull / lift), up), 0};
    // A sinking target that is still above the peak comes down on the ball.
    const Mask<T> from_above = (dot(load<"target_velocity">(rows_, first_ + at), up) < 0) &
                               (dot(target_at(at, peak.time), up) > apex + allowed);
    const Lanes<T> highest = select(landmarks_.load(at).is_found(), height, dot(end.travel, up));
    return {goal.solve(throws, velocity, !from_above), (abs(height - apex) <= allowed) &
                                                           (abs(highest - apex) <= allowed) &
                                                           (rose | (lift * end.time >= -allowed))};
  }

  VOLLEY_NOINLINE Verdict judge_clearance(std::size_t at, const LocalThrows<T>& throws,
                                          Lanes<T> allowed) const {
    const Vec3<T> up = settings_.load(at).up;
    const Trial trial = trials_.load(at);
    const Plane plane = planes_.load(at);
    const Flight<T> end = flights_.flight(at);
    const Landmark<T> pass =
        landmark_or_beyond(at, (plane.distance - dot(end.travel, plane.heading)) /
                                   dot(end.knot.velocity, plane.heading));
    const Vec3<T> error = pass.travel - load_obstacle(rows_, first_ + at);
    // A change moves the point along the path, until it is in the plane again. So only what is
    // across the path counts.
    const Lanes<T> onward = max(dot(pass.velocity, plane.heading), 1e-3 * length(pass.velocity));
    const Lanes<T> climb = dot(pass.velocity, up);
    const Lanes<T> per_speed = 1 / sqrt(square(onward) + square(climb));
    const Vec3<T> across = (up * onward - plane.heading * climb) * per_speed;
    // The plane turns to face a moving target.
    const Vec3<T> sideways =
        split(split(load<"target_velocity">(rows_, first_ + at), up).level, plane.heading).level;
    const LinearGoal<T> goal{
        dot(error, across), pass.gradient(across),
        -climb * per_speed * dot(error, sideways) * (trial.time / plane.target_distance)};
    const Mask<T> on_the_way = (plane.distance > 0) & (plane.distance < plane.target_distance);
    return {goal.solve(throws, trial.velocity, goal.slope(throws) > 0),
            on_the_way & (abs(dot(error, up)) <= allowed) &
                (abs(dot(error, plane.heading)) <= allowed)};
  }

  VOLLEY_NOINLINE Verdict judge_elevation(std::size_t at, const LocalThrows<T>& throws) const {
    const Vec3<T> up = settings_.load(at).up;
    const Rotation<T> tilt = tilt_of(load<"elevation">(rows_, first_ + at));
    const auto off_cone = [&](const Vec3<T>& near) VOLLEY_INLINE_LAMBDA {
      return LinearGoal<T>{0, up * tilt.cosine - level_heading(near, up) * tilt.sine, 0};
    };
    // The shortest flights run straight at the target, which sets the sense of the first root.
    const Vec3<T> offset = load_offset(rows_, first_ + at);
    const Mask<T> rises = dot(off_cone(offset).gradient, offset) < 0;
    const Lanes<T> rough = off_cone(throws.value).solve(throws, Vec3<T>::zero(), rises).factor;
    return {off_cone(throws.at(rough)).solve(throws, Vec3<T>::zero(), rises), Mask<T>::of(true)};
  }

  /// `allowed` is the error that a length may have.
  VOLLEY_INLINE Verdict judge(const Slot<T>& slot, const LocalThrows<T>& throws,
                              Lanes<T> allowed) const {
    if (goal_ == Goal::apex) return judge_apex(slot.at, throws, allowed);
    if (goal_ == Goal::over) return judge_clearance(slot.at, throws, allowed);
    if (goal_ == Goal::elevation) return judge_elevation(slot.at, throws);
    if (goal_ == Goal::flight_time) return {{1, Mask<T>::of(true)}, Mask<T>::of(true)};
    // The sensitivity's own error makes the least speed waver, so late trials settle for less.
    const T floor = slot.round < 8 ? 8 * epsilon<T> : T(1e-3);
    const Stretch<T> stretch = gentlest(throws, max(Lanes<T>(tolerance_ / 8), floor));
    return {stretch, stretch.factor == 1};
  }

  /// The next trial, as far towards `stretch` as the parabola can be trusted.
  VOLLEY_INLINE Trial corrected(const Slot<T>& slot, const Trial& trial,
                                const LocalThrows<T>& throws, Lanes<T> stretch,
                                Lanes<T> mean_speed) const {
    const Lanes<T> per_speed = 1 / max(max(length(trial.velocity), mean_speed), smallest_normal<T>);
    // A trial far off the target says little about the goal. One that turns back has passed it.
    const Lanes<T> astray = length(throws.value - trial.velocity) * per_speed;
    const Mask<T> turns_back = (stretch - 1) * trial.delay < 0;
    const Lanes<T> trust = select(turns_back, max(0.6 * abs(trial.delay), 0.1 * trial.trust),
                                  min(1.5 * trial.trust, 0.7));
    const auto delay_within = [&](Lanes<T> most) {
      return clamp(stretch - 1, -most / (1 + most), most);
    };
    const Mask<T> also_aims =
        length(throws.at(1 + delay_within(trust)) - trial.velocity) * per_speed < astray;
    const Lanes<T> limit = select(also_aims, trust, trust / (1 + 8 * square(astray)));
    const Lanes<T> delay = delay_within(limit);

    const Vec3<T> push = at_elevation(slot.at, throws.at(1 + delay)) - trial.velocity;
    const Lanes<T> change = max(length(push) * per_speed, abs(delay));
    // A correction no smaller than the last has overshot.
    const Mask<T> overshot = (change > 0.7 * trial.change) & (change < 0.4) &
                             (abs(delay) < 0.5 * limit) & Mask<T>::of(slot.round > 1);
    const Lanes<T> share = select(overshot, 0.5, min(0.8 / change, 1));
    return {Status::miss,
            trial.time + trial.time * (delay * share),
            at_elevation(slot.at, trial.velocity + push * share),
            change,
            delay * share,
            trust};
  }

  /// Keeps the trials that hit or show that nothing can, and corrects the rest.
  VOLLEY_NOINLINE Mask<T> correct(const Slot<T>& slot) {
    const std::size_t at = slot.at;
    const Trial trial = trials_.load(at);
    const Flight<T> end = flights_.flight(at);
    const Sensitivity<T> sensitivity = sensitivities_.load(at);
    const Lanes<T> per_time = 1 / trial.time;
    const Vec3<T> miss = target_at(at, trial.time) - end.travel;
    const LocalThrows<T> throws = LocalThrows<T>::fit(
        trial.velocity,
        {miss * per_time, load<"target_velocity">(rows_, first_ + at) - end.knot.velocity,
         end.knot.acceleration * -trial.time},
        {sensitivity.position * per_time, sensitivity.velocity},
        flights_.states.load(at).law.damping(end.airspeed) * trial.time);

    // The flight's own error takes the rest of the tolerance.
    const Lanes<T> allowed = 0.4 * tolerance_ * end.path_length;
    const auto [stretch, satisfied] = judge(slot, throws, allowed);
    const Mask<T> lost = flights_.outcome(at).is(Status::invalid);
    const Mask<T> hit =
        satisfied & (tolerance_for(trial) == tolerance_) & (length(miss) <= allowed) & !lost;

    const Trial next = corrected(slot, trial, throws, stretch.factor, end.path_length * per_time);
    const Lanes<T> estimate = settings_.load(at).estimate;
    const Mask<T> strays =
        !((next.time * widest_search > estimate) & (next.time < estimate * widest_search));
    const Mask<T> out_of_reach =
        (!stretch.meets_goal) & (next.change < max(Lanes<T>(0.1 * tolerance_), 16 * epsilon<T>));
    const Mask<T> goes_on = slot.open & is_finite(next.velocity) &
                            Mask<T>::of(slot.round + 1 < most_trials) &
                            !(hit | lost | strays | out_of_reach);
    // A later trial that cannot be flown is the search running wild, not the row's fault.
    const Mask<T> too_long = lost & Mask<T>::of(slot.round == 0);
    trials_.store(at, &Trial::status,
                  trial.status.with(slot.open & hit, Status::hit)
                      .with(slot.open & too_long, Status::invalid));
    trials_.store_where(goes_on, at, next);
    return goes_on;
  }

  Rows<T> rows_;
  std::size_t first_;
  Flights<T> flights_;
  Table<T, Trial, capacity> trials_;
  Table<T, Setting, capacity> settings_;
  Table<T, Sensitivity<T>, capacity> sensitivities_;
  Table<T, Landmark<T>, capacity> landmarks_;
  Table<T, Plane, capacity> planes_;
  Unfinished<T> aiming_;
  T tolerance_;
  Goal goal_;
};

template <class T>
VOLLEY_NOINLINE void launch_in_air(const Block& block) {
  for (std::size_t first = 0; first < block.rows; first += AirThrows<T>::capacity)
    AirThrows<T>(Rows<T>{block}, first).solve();
}

}  // namespace volley::VOLLEY_TARGET::throwing
