// ballistic for rows with air, by the shooting method: fly a trial shot, see where it ends, and
// correct it. A hit is a trial that ended on the target, so no estimate is ever trusted.
#include "solve/ballistic/in_air.hpp"

#include "block/flights.hpp"
#include "block/unfinished.hpp"
#include "solve/ballistic/first_guess.hpp"
#include "solve/ballistic/validity.hpp"

namespace volley::VOLLEY_TARGET::lob {
namespace {

template <class T>
class AirAim {
 public:
  VOLLEY_INLINE explicit AirAim(Rows<T> rows)
      : rows_(rows),
        flights_(rows, Legs::mild),
        tolerance_(option<"tolerance">(rows)),
        has_thrust_(!is_zero<"thrust">(rows)) {}

  VOLLEY_INLINE void solve() {
    for (std::size_t row = 0; row < rows_.block.rows; row += lane_count<T>) set_up(row);
    aiming_.template run<16>(
        shots_, [this] { fly_trials(); },
        [this](const Slot<T>& slot) { return conclude_trials(slot); });
    store_answers(rows_, answers_);
  }

 private:
  static constexpr int most_trials = 48;  // 3 or 4 is usual
  static constexpr int step_budget = most_air_steps;

  struct Trial {
    Vec3<T> direction;
    Lanes<T> time;
    Lanes<T> change;  // from the trial before, in radians or as a share of the time
  };

  /// The search for one spell in which the target is within reach.
  struct Search {
    Lanes<T> first_time;
    Trial trial;
  };

  struct Shot {
    AirLaw<T> law;  // with the trial's thrust in its gravity
    TickGains<T> tick;
    Duel<T> duel;
    Lanes<T> max_time;
    Search search;
    Lanes<T> legs_left;

    /// The latest time that is tried. It passes `max_time`, so a hit just before is as any other.
    VOLLEY_INLINE Lanes<T> horizon() const {
      const Mask<T> is_sure_to_come = (duel.arc > 0) & duel.must_part(law.wind);
      const Lanes<T> patience = select(is_sure_to_come, infinity<T>, 1024 * search.first_time);
      return min(min(patience, 1.25 * max_time), flight_sizes<T>.high);
    }
  };

  VOLLEY_INLINE static Search search_from(const LinearLikeness<T>& likeness, Lanes<T> time,
                                          Lanes<T> max_time) {
    const Lanes<T> first = min(time, 1.25 * max_time);
    return {time, {likeness.direction_at(first), first, 1}};
  }

  VOLLEY_NOINLINE void set_up(std::size_t row) {
    const Body<T> body = flights_.load_body(rows_, row);
    const Shooter<T> shooter = load_shooter(rows_, row);
    const Vec3<T> offset = offset_at_launch(rows_, row, Uses::of(rows_));
    const AtLaunch<T> launch =
        answer_at_launch(rows_, row, sizes_of(rows_, row), offset, body.law.drag);
    answers_.store(row, launch.answer);
    const Mask<T> flies = launch.flies & (shooter.max_time > 0) & !has_no_air(rows_, row);

    const Vec3<T> acceleration = load_target_acceleration(rows_, row);
    const Duel<T> duel{
        body.law.gravity,
        shooter.velocity * shooter.inherit,
        shooter.speed,
        shooter.barrel,
        load<"thrust">(rows_, row),
        {offset, load<"target_velocity">(rows_, row) + acceleration * shooter.delay, acceleration},
        load<"arc">(rows_, row)};
    const LinearLikeness<T> likeness(duel, body.law);
    Lanes<T> time = likeness.estimate();
    if (const Mask<T> unsure = flies & duel.may_meet_twice(); any(unsure)) {
      const Lanes<T> first =
          likeness.next_encounter(unsure, likeness.earliest_time(), likeness.trusted_time());
      time = select(flight_sizes<T>.holds(first), first, time);
    }
    shots_.store(row, {body.law, body.tick, duel, shooter.max_time,
                       search_from(likeness, time, shooter.max_time),
                       flights_.budget_of_search(step_budget, tolerance_)});
    aiming_.add(row, flies);
  }

  /// A trial need be no more accurate than the correction that led to it.
  VOLLEY_INLINE Lanes<T> tolerance_for(const Trial& trial) const {
    if (flights_.is_stepped()) return tolerance_;
    const Lanes<T> needed = min(trial.change * (0.005 + 0.2 * trial.change), 5e-3);
    return select(needed > 3 * tolerance_, needed, tolerance_);
  }

  VOLLEY_NOINLINE void fly_trials() {
    aiming_.each_open([this](std::size_t at, Mask<T> open) VOLLEY_INLINE_LAMBDA {
      Shot shot = shots_.load(at);
      const Duel<T>& duel = shot.duel;
      const Trial& trial = shot.search.trial;
      if (has_thrust_) {
        shot.law.gravity = duel.gravity + trial.direction * duel.thrust;
        shots_.store(at, &Shot::law, shot.law);
      }
      flights_.body(at) = {shot.law, shot.tick};
      sensitivities_.store(at,
                           {Matrix3<T>::diagonal(duel.barrel), Matrix3<T>::diagonal(duel.speed)});
      flights_.launch(at, open, trial.direction * duel.speed + duel.inherited, trial.time,
                      tolerance_for(trial));
      flights_.limit_legs(at, shot.legs_left);
    });
    flights_.fly([this](std::size_t at, const Leg<T>& leg, Mask<T> accurate) VOLLEY_INLINE_LAMBDA {
      const Shot shot = shots_.load(at);
      sensitivities_.store(
          at, sensitivity_after(sensitivities_.load(at), shot.law, flights_.terms(),
                                select(accurate, leg.mean_velocity, Vec3<T>::zero()),
                                select(accurate, leg.duration, 0), shot.duel.thrust, has_thrust_,
                                shot.search.trial.direction));
      return LegVerdict<T>{Mask<T>::of(false), Mask<T>::of(false)};
    });
  }

  /// The target less the trial shot, by seconds.
  VOLLEY_INLINE static Taylor<T, Vec3<T>> miss_of(const Shot& shot, const Flight<T>& flight) {
    const Trial& trial = shot.search.trial;
    const auto target = shot.duel.target.after(trial.time);
    return {target.value - (trial.direction * shot.duel.barrel + flight.travel),
            target.slope - flight.knot.velocity, target.curve - flight.knot.acceleration};
  }

  VOLLEY_INLINE LocalSphere<T> sphere_shown_by_trial(std::size_t at) const {
    const Shot shot = shots_.load(at);
    const Flight<T>& flight = flights_.flight(at);
    const Sensitivity<T> sensitivity = sensitivities_.load(at);
    const Duel<T>& duel = shot.duel;
    const Lanes<T> time = shot.search.trial.time;
    const Taylor<T, Vec3<T>> miss = miss_of(shot, flight);
    const Lanes<T> per_radius = 1 / (duel.barrel + (duel.speed + 0.5 * duel.thrust * time) * time);
    const Lanes<T> per_speed = time * per_radius;
    const Lanes<T> per_acceleration = time * per_speed;
    return local_sphere<T>(
        shot.search.trial.direction,
        {miss.value * per_radius, miss.slope * per_speed, miss.curve * per_acceleration},
        {sensitivity.position * per_radius, sensitivity.velocity * per_speed},
        {1, (duel.speed + duel.thrust * time) * per_speed, duel.thrust * per_acceleration},
        shot.law.damping(flight.airspeed) * time);
  }

  /// Moves the `missed` lanes on to the next time that the target comes near. Returns those for
  /// which there is one.
  VOLLEY_NOINLINE Mask<T> search_later(std::size_t at, Mask<T> missed, Search& search) const {
    const Shot shot = shots_.load(at);
    const LinearLikeness<T> likeness(shot.duel, shot.law);
    const Lanes<T> from = 1.3 * max(shot.search.first_time, shot.search.trial.time);
    const Lanes<T> time = likeness.next_encounter(missed, from, infinity<T>);
    const Mask<T> found = missed & (time <= min(shot.max_time, flight_sizes<T>.high));
    const Search later = search_from(likeness, time, shot.max_time);
    search = {select(found, later.first_time, search.first_time),
              {select(found, later.trial.direction, search.trial.direction),
               select(found, later.trial.time, search.trial.time),
               select(found, 1, search.trial.change)}};
    return found;
  }

  struct Judgement {
    Search next;
    Mask<T> arrives;
    Mask<T> is_out_of_reach;
    Mask<T> may_meet_twice;
  };

  /// Apart from `search_later`, so that their large frames are never on the stack together.
  VOLLEY_NOINLINE Judgement judge_trials(const Slot<T>& slot) const {
    const Shot shot = shots_.load(slot.at);
    const Trial& trial = shot.search.trial;
    const LocalSphere<T> sphere = sphere_shown_by_trial(slot.at);
    const Mask<T> may_meet_twice = slot.open & shot.duel.may_meet_twice();
    Lanes<T> furthest = infinity<T>;
    if (any(may_meet_twice)) furthest = select(may_meet_twice, careful_stretch(sphere), furthest);
    const Correction<T> correction =
        correction_on(sphere, trial.direction, shot.duel.arc > 0, shot.horizon() / trial.time,
                      furthest, slot.open);

    // The flight's own error takes the rest of the tolerance. Of a path far shorter than the
    // target's distance, as beyond a long barrel, that can be less than the distance's rounding.
    const Flight<T>& flight = flights_.flight(slot.at);
    const Lanes<T> rounding = 4 * epsilon<T> * largest_magnitude(shot.duel.target.value);
    const Mask<T> arrives = correction.is_on_arc & (tolerance_for(trial) == tolerance_) &
                            (length(miss_of(shot, flight).value) <=
                             max(0.5 * tolerance_ * flight.path_length, rounding));

    // A correction no smaller than the last has overshot.
    const Mask<T> overshoots = (correction.size > 0.7 * trial.change) & (correction.size < 0.4) &
                               Mask<T>::of(slot.round > 1);
    const Lanes<T> share = select(overshoots, 0.5, 1);
    const Vec3<T> turned = trial.direction + correction.turn * share;
    const Search next{
        shot.search.first_time,
        {turned * (1 / length(turned)), trial.time + trial.time * (correction.stretch - 1) * share,
         correction.size}};

    return {next, arrives,
            correction.is_out_of_reach | !is_finite(next.trial.direction.x + next.trial.time),
            may_meet_twice};
  }

  /// Retires the trials that hit or show that nothing can, and corrects the rest.
  VOLLEY_NOINLINE Mask<T> conclude_trials(const Slot<T>& slot) {
    Judgement judgement = judge_trials(slot);
    const Mask<T> arrives = judgement.arrives;
    const Mask<T> lost = flights_.outcome(slot.at).is(Status::invalid);
    Mask<T> missed = slot.open & !(arrives | lost) & judgement.is_out_of_reach;
    if (const Mask<T> unsure = missed & judgement.may_meet_twice; any(unsure))
      missed &= !search_later(slot.at, unsure, judgement.next);

    const Shot shot = shots_.load(slot.at);
    const Trial& trial = shot.search.trial;
    const Mask<T> done =
        slot.open & (arrives | missed | lost | Mask<T>::of(slot.round + 1 == most_trials));
    const Mask<T> hit = arrives & (trial.time <= shot.max_time) & !lost;
    slot.retire(done, answers_,
                {Statuses<T>::hit_or_miss(hit).with(lost, Status::invalid),
                 select(hit, trial.time, infinity<T>), trial.direction});
    shots_.store(slot.at, &Shot::legs_left, shot.legs_left - flights_.legs_tried(slot.at));
    shots_.store(slot.at, &Shot::search, judgement.next);
    return slot.open & !done;
  }

  Rows<T> rows_;
  SliceTable<T, Shot> shots_;
  Flights<T, Seen::at_ends_of_legs, slice_rows<T>> flights_;
  SliceTable<T, Sensitivity<T>> sensitivities_;
  Answers<T, slice_rows<T>> answers_;
  Unfinished<T> aiming_;
  T tolerance_;
  bool has_thrust_;
};

}  // namespace

template <class T>
void aim_in_air(const Block& block) {
  AirAim<T>(Rows<T>{block}).solve();
}

template Solve aim_in_air<float>;
template Solve aim_in_air<double>;

}  // namespace volley::VOLLEY_TARGET::lob
