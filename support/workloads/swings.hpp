// Seeded frames of a bat and a ball, for the workloads.
#pragma once

#include <array>

#include "support/batch/random.hpp"

namespace volley::support {

inline constexpr double swing_bat_radius = 0.033;
inline constexpr double swing_ball_radius = 0.0366;
inline constexpr double swing_pivot = 0.5;
/// How far from the bat's axis a ball passes in the workloads `near` and `far`.
inline constexpr double near_pass = 0.14;
inline constexpr double far_pass = 2.0;

struct Swing {
  Point knob_from, knob_to, tip_from, tip_to, ball_from, ball_to;
};

/// The ball passes through a point within `distance` of the bat's axis.
Swing passing_swing(Random& random, double distance);

/// A graze, a ball sliding along the bat, or a bat near zero length, in equal shares. What grazes
/// depends on how the bat moves between its two poses: rigidly about `swing_pivot`, or linearly.
Swing hard_swing(Random& random, bool rigid);

/// Coefficients, constant first, of the quartic in the frame's time (0 to 1) that is zero when the
/// ball touches the side of the linearly moving bat, extended without end.
std::array<double, 5> side_quartic(const Swing& swing);

}  // namespace volley::support
