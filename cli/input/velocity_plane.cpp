#include "cli/input/velocity_plane.hpp"

#include <cmath>

#include "cli/console/message.hpp"

namespace volley::cli {

bool takes_velocity_plane(const schema::Kernel& kernel) {
  return kernel.id == schema::KernelId::flight || kernel.id == schema::KernelId::crossing;
}

VelocityPlane::Indices VelocityPlane::indices_of(std::string_view name,
                                                 const std::vector<Input>& inputs) {
  Indices indices;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    if (name == inputs[index].field().name) indices[inputs[index].component.axis] = index;
  }
  return indices;
}

std::string VelocityPlane::obstacle(const AxisPlane& plane, const std::vector<Input>& inputs) {
  for (const Input& input : inputs) {
    if (input.field().opt_in || input.key == "drag") {
      return concat("--velocity-at needs a constant acceleration, so it takes no ",
                    input.field().name);
    }
  }
  const Indices velocity = indices_of("velocity", inputs);
  if (!velocity[2] && (plane.axis == 2 || indices_of("gravity", inputs)[2])) {
    return "--velocity-at needs velocity_z here";
  }
  return {};
}

VelocityPlane::VelocityPlane(const AxisPlane& plane, const std::vector<Input>& inputs)
    : plane_(plane),
      position_(indices_of("position", inputs)),
      velocity_(indices_of("velocity", inputs)),
      gravity_(indices_of("gravity", inputs)) {}

bool VelocityPlane::move_to_position(Rows& rows, std::size_t row) const {
  const auto get = [&](std::optional<std::size_t> index) {
    return index ? rows.get(row, *index) : 0;
  };
  const double distance = get(position_[plane_.axis]) - plane_.coordinate;
  const double speed = get(velocity_[plane_.axis]);
  const double acceleration = get(gravity_[plane_.axis]);
  // The solve refuses such a row, and the right value is then blamed.
  if (distance == 0 || !std::isfinite(distance + speed + acceleration)) return true;

  // The nearer of the two times, with the ball moving the same way at both places.
  const double speed_there =
      std::copysign(std::sqrt(speed * speed + 2 * acceleration * distance), speed);
  const double time = 2 * distance / (speed + speed_there);
  if (!std::isfinite(time)) return false;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::optional<std::size_t> index = velocity_[axis];
    const double change = get(gravity_[axis]) * time;
    if (index && std::isfinite(change)) rows.set(row, *index, get(index) + change);
  }
  return true;
}

}  // namespace volley::cli
