// The shooting method: which launch ends at a given point?
#pragma once

#include <functional>
#include <optional>

#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

/// By how much a launch misses, or nothing if it cannot be flown.
using MissOf = std::function<std::optional<Vec3<double>>(const Vec3<double>& launch)>;

/// The launch near `guess` that does not miss, to `accuracy` times the larger of its own size and
/// `scale`. This is Newton's method with differences for slopes, and halved steps where it strays.
std::optional<Vec3<double>> shoot(const MissOf& miss_of, Vec3<double> guess, double scale,
                                  double accuracy);

}  // namespace volley::scalar_ref
