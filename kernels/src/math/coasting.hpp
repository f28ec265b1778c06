// The flight model's curves for a drag that is often 0, and their inverse.
#pragma once

#include "math/flight_model.hpp"

namespace volley::VOLLEY_TARGET {

/// `curves_at`, without the exponential if no lane needs it.
template <class T>
VOLLEY_INLINE Curves<T> curves_of(Lanes<T> rate, Lanes<T> time) {
  return any(rate > 0) ? curves_at(rate, time) : curves_at<Drag::none>(rate, time);
}

template <class T>
struct Coasted {
  Lanes<T> time;
  Lanes<T> fall;
};

/// When a body has coasted so far, which may be backwards. `fade` is 1 - rate coast, and above 0;
/// the caller knows it better where that cancels.
template <class T>
VOLLEY_INLINE Coasted<T> after_coasting(Lanes<T> rate, Lanes<T> coast, Lanes<T> fade) {
  if (!any(rate > 0)) return {coast, square(coast) * 0.5};
  const Lanes<T> loss = rate * coast;
  const Mask<T> slight = abs(loss) < 0.5;
  const Lanes<T> doublings = select(slight, 0, exponent_of(fade));
  const Lanes<T> rest = select(slight, -loss, fade * power_of_two(-doublings) - 1);
  const Lanes<T> log_fade = log_one_plus<T>({rest, 0}).high + doublings * ln2;
  const Lanes<T> time = select(abs(loss) < epsilon<T>, coast, -log_fade / rate);
  return {time, select(slight, curves_at(rate, time).fall, (time - coast) / rate)};
}

}  // namespace volley::VOLLEY_TARGET
