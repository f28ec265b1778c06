// The fields of the flight model, which flight, crossing and ballistic share.
#pragma once

#include "block/ranges.hpp"
#include "block/view.hpp"
#include "math/flight_model.hpp"

namespace volley::VOLLEY_TARGET {

/// Whether every row of the block has a drag of 0.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE bool has_no_drag(View<T, Kernel> view) {
  if (is_zero<"drag">(view)) return true;
  for (std::size_t row = 0; row < view.block.rows; row += lane_count<T>) {
    if (!all(load<"drag">(view, row) == 0)) return false;
  }
  return true;
}

/// The flight models of a block's rows. One drag for all rows is worked out once.
template <Drag Kind, class T, const schema::Kernel& Kernel>
class FlightModels {
 public:
  VOLLEY_INLINE explicit FlightModels(View<T, Kernel> view)
      : view_(view), step_(option<"step">(view)), shared_(is_constant<"drag">(view)) {
    if (Kind == Drag::any && shared_) keep(work_out(0));
  }

  VOLLEY_INLINE FlightModel<T> at(std::size_t row) {
    if constexpr (Kind == Drag::none) return undamped_model(option<"integrator">(view_), step_);
    if (!shared_) keep(work_out(row));
    return {{rate_, rate_low_}, velocity_gain_, gravity_gain_, gravity_lead_, stored_gain_};
  }

 private:
  VOLLEY_INLINE FlightModel<T> work_out(std::size_t row) const {
    return flight_model(option<"integrator">(view_), step_, load<"drag">(view_, row));
  }

  // Member by member: GCC copies a whole struct in pieces too narrow for the loads that follow.
  VOLLEY_INLINE void keep(const FlightModel<T>& model) {
    rate_ = model.rate.high;
    rate_low_ = model.rate.low;
    velocity_gain_ = model.velocity_gain;
    gravity_gain_ = model.gravity_gain;
    gravity_lead_ = model.gravity_lead;
    stored_gain_ = model.stored_gain;
  }

  Lanes<T> rate_, rate_low_, velocity_gain_, gravity_gain_, gravity_lead_, stored_gain_;
  View<T, Kernel> view_;
  T step_;
  bool shared_;
};

/// Where a ball is, and how it moves.
template <class T>
struct BallState {
  Vec3<T> position;
  Vec3<T> velocity;
};

/// The ball of a row at the time of `curves`. `per_gravity` is B.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE BallState<T> motion_after(View<T, Kernel> view, std::size_t row,
                                        const FlightModel<T>& model, const Curves<T>& curves,
                                        Lanes<T> per_gravity) {
  const Vec3<T> velocity = load<"velocity">(view, row);
  const Vec3<T> gravity = load<"gravity">(view, row);
  return {
      load<"position">(view, row) + (velocity * model.per_velocity(curves) + gravity * per_gravity),
      velocity * curves.fade + gravity * (model.stored_gain * curves.coast)};
}

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void store_motion(View<T, Kernel> view, std::size_t row, Mask<T> known,
                                const BallState<T>& motion) {
  store<"position">(view, row, select(known, motion.position, Vec3<T>::zero()));
  store<"velocity">(view, row, select(known, motion.velocity, Vec3<T>::zero()));
}

}  // namespace volley::VOLLEY_TARGET
