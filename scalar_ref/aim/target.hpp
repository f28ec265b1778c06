// One member of a target set.
#pragma once

#include <cstdint>

#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

template <class T>
struct Target {
  Vec3<T> target_position{};
  Vec3<T> target_velocity{};
  std::uint32_t target_layers = ~0U;
  T target_bias{};
  T target_radius{};
};

/// Whether the row's mask and `exclude` let it consider this target.
template <class Row, class T>
bool may_target(const Row& row, const Target<T>& target, std::int32_t index) {
  return (row.target_mask & target.target_layers) != 0 && index != row.exclude;
}

}  // namespace volley::scalar_ref
