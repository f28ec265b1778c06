// --velocity-at: a velocity that was measured elsewhere on the path than the position, as pitch
// trackers give it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cli/input/inputs.hpp"

namespace volley::cli {

/// Whether a kernel flies a ball from a `position` and a `velocity`.
bool takes_velocity_plane(const schema::Kernel& kernel);

class VelocityPlane {
 public:
  /// What keeps these inputs from being a flight at constant acceleration; empty if nothing.
  static std::string obstacle(const AxisPlane& plane, const std::vector<Input>& inputs);

  /// `inputs` are the rows' components, and have no obstacle.
  VelocityPlane(const AxisPlane& plane, const std::vector<Input>& inputs);

  /// Replaces a row's velocity by that at its position. False if no path joins the two.
  bool move_to_position(Rows& rows, std::size_t row) const;
  /// The component of the velocity that passes through the plane.
  std::size_t normal_velocity() const { return velocity_[plane_.axis].value_or(0); }

 private:
  using Indices = std::array<std::optional<std::size_t>, 3>;
  static Indices indices_of(std::string_view name, const std::vector<Input>& inputs);

  AxisPlane plane_;
  Indices position_;
  Indices velocity_;
  Indices gravity_;
};

}  // namespace volley::cli
