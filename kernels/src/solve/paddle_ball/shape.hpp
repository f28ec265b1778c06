// The paddle on its own axes, and how far a point is from it.
//
// The face is a core rectangle grown by the corner radius. A point's distance is built in stages,
// each the excess of one length over another, or 0:
//
//   X = |x| - core x,  Y = |y| - core y,  P = |(X, Y)| - corner,  Z = |z| - thickness,  |(P, Z)|.
#pragma once

#include "math/unit.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct PaddleShape {
  Vec3<T> core;  // half sizes, with the corner radius taken off x and y
  Lanes<T> corner;

  /// (X, Y, Z), still negative where the point is within the core's extent.
  VOLLEY_INLINE Vec3<T> excess(const Vec3<T>& point) const {
    return Vec3<T>{abs(point.x), abs(point.y), abs(point.z)} - core;
  }
};

template <class T>
VOLLEY_INLINE Vec3<T> with_signs_of(const Vec3<T>& point, const Vec3<T>& v) {
  return {times_sign(v.x, point.x), times_sign(v.y, point.y), times_sign(v.z, point.z)};
}

/// From the shape's nearest point to `point`; 0 inside. Each component is rounded only relative to
/// itself, so the plane across it supports the shape however short it is.
template <class T>
VOLLEY_INLINE Vec3<T> offset_from_shape(const PaddleShape<T>& shape, const Vec3<T>& point) {
  const Vec3<T> excess = shape.excess(point);
  const Lanes<T> x = max(excess.x, 0);
  const Lanes<T> y = max(excess.y, 0);
  const Lanes<T> beyond_rim = max(1 - shape.corner / sqrt(square(x) + square(y)), 0);
  return with_signs_of(point, {x * beyond_rim, y * beyond_rim, max(excess.z, 0)});
}

template <class T>
struct SurfaceNormal {
  Vec3<T> normal;
  Lanes<T> distance;  // negative inside
};

/// The way out of the shape for any point, in or on it too. Where `planar`, it is never a face.
template <class T>
VOLLEY_INLINE SurfaceNormal<T> surface_normal(const PaddleShape<T>& shape, const Vec3<T>& point,
                                              Mask<T> planar) {
  const auto direction = [](Lanes<T> a, Lanes<T> b, Mask<T> else_a) VOLLEY_INLINE_LAMBDA {
    return unit_or<T>({max(a, 0), max(b, 0), 0}, {select(else_a, 1, 0), select(else_a, 0, 1), 0});
  };
  const Vec3<T> excess = shape.excess(point);
  const Vec3<T> outward = direction(excess.x, excess.y, excess.x > excess.y);
  const Lanes<T> rim = outward.x * excess.x + outward.y * excess.y - shape.corner;
  const Vec3<T> tilt = direction(rim, excess.z, planar | (rim > excess.z));
  return {with_signs_of(point, {outward.x * tilt.x, outward.y * tilt.x, tilt.y}),
          tilt.x * rim + tilt.y * excess.z};
}

}  // namespace volley::VOLLEY_TARGET
