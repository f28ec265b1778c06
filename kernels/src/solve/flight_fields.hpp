// The fields of the flight model, which flight, crossing and ballistic share.
#pragma once

#include "math/flight_model.hpp"
#include "solve/view.hpp"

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
      : first_(Kind == Air::vacuum ? vacuum_model(option<"step">(view)) : work_out(view, 0)),
        view_(view),
        shared_(Kind == Air::vacuum || is_constant<"drag">(view)) {}

  VOLLEY_INLINE FlightModel<T> at(std::size_t row) const {
    return shared_ || row == 0 ? first_ : work_out(view_, row);
  }

 private:
  VOLLEY_INLINE static FlightModel<T> work_out(View<T, Kernel> view, std::size_t row) {
    return flight_model(option<"integrator">(view), option<"step">(view), load<"drag">(view, row));
  }

  FlightModel<T> first_;
  View<T, Kernel> view_;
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
