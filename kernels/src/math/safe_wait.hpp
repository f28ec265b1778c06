// The step of conservative advancement, from a parabola that lies below a gap.
#pragma once

#include "math/unit.hpp"

namespace volley::VOLLEY_TARGET {

/// How long gap + slope t + curve t^2 / 2 stays positive, for a gap above 0; infinity if for ever.
/// Unlike `first_root` it takes terms of any size, such as a slope that drag has all but faded.
template <class T>
VOLLEY_INLINE Lanes<T> safe_wait(Lanes<T> gap, Lanes<T> slope, Lanes<T> curve) {
  const Lanes<T> bend = sqrt(2 * gap) * sqrt(abs(curve));
  const Lanes<T> scale = safe_scale(max(abs(slope), bend));
  const Lanes<T> pace = abs(slope) * scale;
  const Lanes<T> sum = pace + sqrt(square(pace) - times_sign(square(bend * scale), curve));
  const Mask<T> falling = slope < 0;
  return min(
      select(falling, 2 * gap * scale, sum) / select(falling, sum, abs(min(curve, 0)) * scale),
      infinity<T>);
}

}  // namespace volley::VOLLEY_TARGET
