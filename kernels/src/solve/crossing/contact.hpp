// Puts a ball that has hit on the near side of the moved plane, as the next call will judge it.
#pragma once

#include "solve/crossing/gap.hpp"

namespace volley::VOLLEY_TARGET::plane {

/// For a normal along an axis: the nearest number to the moved plane that is not past it.
template <class T>
VOLLEY_INLINE Vec3<T> on_upright_plane(const Vec3<T>& position, const Vec3<T>& point,
                                       const Vec3<T>& normal, Lanes<T> radius,
                                       const Sides<T>& sides) {
  const Mask<T> along_x = abs(normal.x) > 0;
  const Mask<T> along_y = abs(normal.y) > 0;
  const Lanes<T> axis = normal.x + normal.y + normal.z;
  const Lanes<T> towards_near = times_sign(sides.before, axis);
  const Wide<T> exact = wide_sum(select(along_x, point.x, select(along_y, point.y, point.z)),
                                 times_sign(radius * sides.start, axis));
  // This share of a number is from 5/8 to 5/4 of its last place.
  const Lanes<T> last_place = abs(exact.high) * (0.625 * epsilon<T>);
  const Lanes<T> level =
      exact.high + select(exact.low * towards_near > 0, last_place * towards_near, 0);
  return {select(along_x, level, position.x), select(along_y, level, position.y),
          select(along_x | along_y, position.z, level)};
}

/// No number need lie on a slope, so this lifts the ball clear of all rounding.
template <class T>
VOLLEY_INLINE Vec3<T> clear_of_slope(const Vec3<T>& position, const Vec3<T>& point,
                                     const Normal<T>& normal, Lanes<T> radius,
                                     const Sides<T>& sides) {
  const Vec3<T> unit = normal.vector * (1 / normal.length);
  const Vec3<T> terms = each_times(unit, position - point);
  const Lanes<T> height = (terms.x + terms.y + terms.z - sides.start * radius) * sides.before;
  const Lanes<T> margin = epsilon<T> * (0.625 * sum_of_magnitudes(each_times(unit, position)) +
                                        4 * sum_of_magnitudes(terms) + 7 * radius);
  return position + unit * (max(margin - height, 0) * sides.before);
}

template <class T>
VOLLEY_INLINE Vec3<T> contact_position(Rows<T> rows, std::size_t row, const Normal<T>& normal,
                                       const Sides<T>& sides, const Vec3<T>& position) {
  const Vec3<T> point = load<"plane_point">(rows, row);
  const Lanes<T> radius = load<"radius">(rows, row);
  const auto& [x, y, z] = normal.vector;
  const Mask<T> upright = max(min(abs(x), abs(y)), min(max(abs(x), abs(y)), abs(z))) == 0;
  const Vec3<T> snapped = on_upright_plane(position, point, normal.vector, radius, sides);
  if (all(upright)) return snapped;
  return select(upright, snapped, clear_of_slope(position, point, normal, radius, sides));
}

}  // namespace volley::VOLLEY_TARGET::plane
