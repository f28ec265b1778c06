// Flies trial throws, with their sensitivity and the landmark that the goal is about.
#pragma once

#include "block/flights.hpp"
#include "block/unfinished.hpp"
#include "solve/launch/landmark.hpp"
#include "solve/launch/search.hpp"
#include "solve/launch/shooting.hpp"
#include "solve/launch/tick_sensitivity.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <class T>
class TrialFlights {
 public:
  /// Less than a slice: beside the flights, the stack has room for no more trials.
  static constexpr std::size_t capacity = block_rows<T> / 4;
  template <class Item>
  using Items = Table<T, Item, capacity>;

  VOLLEY_INLINE explicit TrialFlights(Rows<T> view)
      : flights_(view, Legs::mild),
        step_(option<"step">(view)),
        lead_(option<"integrator">(view) == Integrator::euler ? 0 : step_),
        goal_(goal_of(view)) {}

  VOLLEY_INLINE const auto& flights() const { return flights_; }

  VOLLEY_NOINLINE void launch(std::size_t at, Mask<T> open, Lanes<T> tolerance) {
    const Scene<T> scene = rows.scene(at);
    const Trial<T> trial = rows.search(at).trial;
    flights_.body(at) = {rows.law(at), rows.tick(at)};
    sensitivities_.store(at, {Matrix3<T>::diagonal(0), Matrix3<T>::diagonal(1)});
    landmarks_.store(at, {infinity<T>, Vec3<T>::zero(), Vec3<T>::zero(), Vec3<T>::zero()});
    if (goal_ == Goal::over) {
      const Vec3<T> heading = level_heading(scene.target_at(trial.time), scene.up);
      planes_.store(at, {heading, dot(scene.obstacle, heading)});
    }
    flights_.launch(at, open, trial.velocity, trial.time, tolerance);
    flights_.limit_legs(at, rows.legs_left(at));
  }

  VOLLEY_INLINE void fly() {
    flights_.fly([this](std::size_t at, const Leg<T>& leg, Mask<T> accurate) VOLLEY_INLINE_LAMBDA {
      Mask<T> halve = Mask<T>::of(false);
      if (goal_ == Goal::apex || goal_ == Goal::over) {
        const Mask<T> looks = accurate & !landmarks_.load(at).is_found();
        if (leg.is_chord) {
          halve = looks & leg.is_run() & run_may_pass_landmark(at, leg);
        } else if (goal_ == Goal::over && any(looks)) {
          halve = looks & may_return_through(planes_.load(at), leg);
        }
        const Mask<T> passes = looks & ends_past_landmark(at, leg) & !(leg.is_run() | halve);
        if (any(passes)) note_landmark(at, passes, share_of_landmark(at, passes));
      }
      const Mask<T> taken = accurate & !halve;
      const Vec3<T> velocity = leg.is_chord
                                   ? select(leg.is_run(), leg.mean_velocity, leg.first.velocity)
                                   : leg.mean_velocity;
      carry(at, select(taken, velocity, Vec3<T>::zero()), select(taken, leg.duration, 0));
      return LegVerdict<T>{Mask<T>::of(false), halve};
    });
  }

  /// Takes the flown trial's legs from the row's budget.
  VOLLEY_INLINE void charge_legs(std::size_t at) {
    rows.table.store(at, &AirRows<T, capacity>::Row::legs_left,
                     rows.legs_left(at) - flights_.legs_tried(at));
  }

  VOLLEY_INLINE Sensitivity<T> sensitivity(std::size_t at) const { return sensitivities_.load(at); }
  VOLLEY_INLINE Landmark<T> landmark(std::size_t at) const { return landmarks_.load(at); }
  VOLLEY_INLINE Plane<T> plane(std::size_t at) const { return planes_.load(at); }

  /// The throws that meet the target at about the flown trial's time.
  VOLLEY_NOINLINE LocalThrows<T> local_throws(std::size_t at) {
    const Scene<T> scene = rows.scene(at);
    const Trial<T> trial = rows.search(at).trial;
    const Flight<T>& end = flights_.flight(at);
    const Sensitivity<T> last = sensitivities_.load(at);
    const Lanes<T> per_time = 1 / trial.time;
    // An engine's ball moves half a tick ahead of its velocity, or behind it.
    const Vec3<T> course = end.knot.velocity + end.knot.acceleration * (lead_ - step_ / 2);
    return LocalThrows<T>::fit(trial.velocity,
                               {(scene.target_at(trial.time) - end.travel) * per_time,
                                scene.drift - course, end.knot.acceleration * -trial.time},
                               {last.position * per_time, last.velocity},
                               rows.law(at).damping(end.airspeed) * trial.time);
  }

  AirRows<T, capacity> rows;

 private:
  /// Carries the sensitivity over `duration` of the present leg. `velocity` is the mean over that
  /// time, or the one that a tick starts with.
  VOLLEY_INLINE void carry(std::size_t at, const Vec3<T>& velocity, Lanes<T> duration) {
    if (!flights_.is_stepped()) return carry_smoothly(at, velocity, duration);
    const Mask<T> is_many_ticks = duration > 1.5 * step_;
    carry_by_tick(at, velocity, select(is_many_ticks, 0, duration));
    if (any(is_many_ticks)) carry_smoothly(at, velocity, select(is_many_ticks, duration, 0));
  }

  VOLLEY_NOINLINE void carry_smoothly(std::size_t at, const Vec3<T>& velocity, Lanes<T> duration) {
    sensitivities_.store(at, sensitivity_after<T>(sensitivities_.load(at), rows.law(at),
                                                  flights_.terms(), velocity, duration, 0, false));
  }

  VOLLEY_NOINLINE void carry_by_tick(std::size_t at, const Vec3<T>& velocity, Lanes<T> duration) {
    const Body<T>& body = flights_.body(at);
    sensitivities_.store(at,
                         sensitivity_after_tick(sensitivities_.load(at), body.law, body.tick,
                                                flights_.terms().lift, velocity, duration, lead_));
  }

  VOLLEY_INLINE Mask<T> ends_past_landmark(std::size_t at, const Leg<T>& leg) {
    if (goal_ == Goal::apex) {
      const Vec3<T> up = rows.scene(at).up;
      if (leg.is_chord) return dot(leg.mean_velocity, up) <= 0;
      // A ball that starts by sinking has peaked, though a wind may lift it before the leg ends.
      return (dot(leg.first.velocity, up) < 0) | (dot(leg.last.velocity, up) <= 0);
    }
    const Plane<T> plane = planes_.load(at);
    return dot(leg.travel + leg.mean_velocity * leg.duration, plane.heading) >= plane.distance;
  }

  VOLLEY_INLINE Mask<T> run_may_pass_landmark(std::size_t at, const Leg<T>& leg) {
    if (goal_ == Goal::apex)
      return dot(leg.first.velocity + leg.last.velocity, rows.scene(at).up) <= leg.variation;
    const Plane<T> plane = planes_.load(at);
    const Lanes<T> onward = max(dot(leg.mean_velocity, plane.heading) * leg.duration, 0);
    return dot(leg.travel, plane.heading) + onward + leg.stray() >= plane.distance;
  }

  VOLLEY_NOINLINE Lanes<T> share_of_landmark(std::size_t at, Mask<T> passes) {
    const Leg<T> leg = flights_.leg(at);
    return share_at_zero(passes, goal_ == Goal::apex ? sinking_in(leg, rows.scene(at).up)
                                                     : beyond_plane_in(leg, planes_.load(at)));
  }

  VOLLEY_NOINLINE void note_landmark(std::size_t at, Mask<T> passes, Lanes<T> share) {
    const Leg<T> leg = flights_.leg(at);
    const Vec3<T> up = rows.scene(at).up;
    const auto [travel, velocity] = leg.at(share);
    const Vec3<T> course = leg.is_chord ? leg.mean_velocity : velocity;
    const Lanes<T> duration = leg.duration * share;
    const Vec3<T> axis = goal_ == Goal::apex ? up : planes_.load(at).across(course, up);
    landmarks_.store_where(passes, at, {leg.time + duration, travel, course, axis});
    find_gradient(at, passes,
                  leg.is_chord ? leg.first.velocity : (leg.first.velocity + velocity) * 0.5,
                  duration);
  }

  /// Turns the axis that a new landmark holds into the gradient along it.
  VOLLEY_INLINE void find_gradient(std::size_t at, Mask<T> is_new, const Vec3<T>& velocity,
                                   Lanes<T> duration) {
    const Sensitivity<T> before = sensitivities_.load(at);
    carry(at, velocity, duration);
    const Vec3<T> held = landmarks_.load(at).gradient;
    landmarks_.store(at, &Landmark<T>::gradient,
                     select(is_new, gradient_along(held, sensitivities_.load(at).position), held));
    sensitivities_.store(at, before);
  }

  Flights<T, Seen::throughout, capacity> flights_;
  Items<Sensitivity<T>> sensitivities_;
  Items<Landmark<T>> landmarks_;
  Items<Plane<T>> planes_;
  T step_;
  T lead_;  // how far into a tick a body has the velocity that it moves by
  Goal goal_;
};

}  // namespace volley::VOLLEY_TARGET::throwing
