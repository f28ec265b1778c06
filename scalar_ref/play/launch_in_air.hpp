// launch for rows with air: the same scan over the times of flight, with each throw found by
// shooting.
#pragma once

#include "scalar_ref/play/launch.hpp"

namespace volley::scalar_ref {

struct TimedThrow {
  double time{};
  Vec3<double> velocity{};
};

/// What a throw does in air.
template <class N>
struct FlownThrow {
  AirState<N> end;
  /// Its first peak, or where it first passes the plane of `over`. Empty if it has none by the end.
  std::optional<AirState<N>> landmark;
  Vec3<N> heading;  // level, towards the target then
};

/// Empty if it cannot be flown.
template <class N>
std::optional<FlownThrow<N>> fly_throw(const LaunchRow& row, const TimedThrow& thrown,
                                       double accuracy = 1e-15);

/// For a row that is well formed and does not overlap. `accuracy` is that of its velocity and time.
std::optional<TimedThrow> throw_in_air(const LaunchRow& row, double accuracy);

}  // namespace volley::scalar_ref
