// Whether a ball is coming at an observer, seen from above.
#pragma once

#include "scalar_ref/contract/promised_range.hpp"
#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

template <class T>
struct ApproachRow {
  Vec3<T> position{};
  Vec3<T> velocity{};
  Vec3<T> observer{};
  Vec3<T> up{};
  T min_alignment{};

  bool is_well_formed() const {
    return is_finite(position) && is_finite(velocity) && is_finite(observer) && is_finite(up) &&
           !is_zero(up) && isfinite(min_alignment);
  }
  bool is_within(const PromisedRange& range) const {
    return range.holds(length(velocity), length(observer - position));
  }
};

template <class T>
struct ApproachAnswer {
  T alignment{};
  Status status = Status::invalid;
};

template <class T>
ApproachAnswer<T> approach(const ApproachRow<T>& row) {
  if (!row.is_well_formed() || !row.is_within(promised_range<T>.widened())) return {};
  const T up_size = largest_component(row.up);
  const Vec3<T> up = up_size > T(0.5) && up_size < T(16) ? row.up : near_unit(row.up);
  const Vec3<T> course = unit(cross(row.velocity, up), Vec3<T>{});
  const Vec3<T> bearing = unit(cross(row.observer - row.position, up), Vec3<T>{});
  const T alignment = clamp(dot(course, bearing), T(-1), T(1));
  return {alignment, alignment > row.min_alignment ? Status::hit : Status::miss};
}

}  // namespace volley::scalar_ref
