// The fields of the flight model, which flight, crossing and ballistic share.
#pragma once

#include "block/view.hpp"
#include "math/flight_model.hpp"

namespace volley::VOLLEY_TARGET {

/// Whether every row of the block has a drag of 0.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE bool is_vacuum(View<T, Kernel> view) {
  if (is_zero<"drag">(view)) return true;
  for (std::size_t row = 0; row < view.block.rows; row += lane_count<T>) {
    if (!all(load<"drag">(view, row) == 0)) return false;
  }
  return true;
}

/// The flight models of a block's rows. One drag for all rows is worked out once.
template <Air Kind, class T, const schema::Kernel& Kernel>
class FlightModels {
 public:
  VOLLEY_INLINE explicit FlightModels(View<T, Kernel> view)
      : view_(view), step_(option<"step">(view)), shared_(is_constant<"drag">(view)) {
    if (Kind == Air::any && shared_) keep(work_out(0));
  }

  VOLLEY_INLINE FlightModel<T> at(std::size_t row) {
    if constexpr (Kind == Air::vacuum) return vacuum_model(step_);
    if (!shared_) keep(work_out(row));
    return {{rate_, rate_low_}, carry_, pull_, kick_};
  }

 private:
  VOLLEY_INLINE FlightModel<T> work_out(std::size_t row) const {
    return flight_model(option<"integrator">(view_), step_, load<"drag">(view_, row));
  }

  // Member by member: GCC copies a whole struct in pieces too narrow for the loads that follow.
  VOLLEY_INLINE void keep(const FlightModel<T>& model) {
    rate_ = model.rate.high;
    rate_low_ = model.rate.low;
    carry_ = model.carry;
    pull_ = model.pull;
    kick_ = model.kick;
  }

  Lanes<T> rate_, rate_low_, carry_, pull_, kick_;
  View<T, Kernel> view_;
  T step_;
  bool shared_;
};

/// Where a ball is, and how it moves.
template <class T>
struct Motion {
  Vec3<T> position;
  Vec3<T> velocity;
};

/// The ball of a row, after `way`. `drop` is B.
template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE Motion<T> motion_after(View<T, Kernel> view, std::size_t row,
                                     const FlightModel<T>& model, const Travel<T>& way,
                                     Lanes<T> drop) {
  const Vec3<T> velocity = load<"velocity">(view, row);
  const Vec3<T> gravity = load<"gravity">(view, row);
  return {load<"position">(view, row) + (velocity * (model.carry * way.coast) + gravity * drop),
          velocity * way.fade + gravity * (model.pull * way.coast)};
}

template <class T, const schema::Kernel& Kernel>
VOLLEY_INLINE void store_motion(View<T, Kernel> view, std::size_t row, Mask<T> known,
                                const Motion<T>& motion) {
  store<"position">(view, row, select(known, motion.position, Vec3<T>::zero()));
  store<"velocity">(view, row, select(known, motion.velocity, Vec3<T>::zero()));
}

}  // namespace volley::VOLLEY_TARGET
