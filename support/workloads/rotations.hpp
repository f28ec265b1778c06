// Quaternions for making rows, without libm.
#pragma once

#include "scalar_ref/math/quaternion.hpp"
#include "support/batch/random.hpp"

namespace volley::support {

using Rotation = scalar_ref::Quaternion<double>;

/// About a unit vector, by up to a whole turn.
inline Rotation rotation_about(Point axis, double degrees) {
  const Point half = turned({1, 0, 0}, {0, 1, 0}, degrees / 2);
  return {axis.x * half.y, axis.y * half.y, axis.z * half.y, half.x};
}

inline Rotation any_rotation(Random& random) {
  const Point axis = random.direction();
  return rotation_about(axis, random.uniform(0, 360));
}

inline Point rotated(const Rotation& by, Point point) {
  const auto result = by.rotate(scalar_ref::vec3_cast<double>(point));
  return {result.x, result.y, result.z};
}

}  // namespace volley::support
