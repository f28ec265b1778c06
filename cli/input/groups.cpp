#include "cli/input/groups.hpp"

#include <algorithm>

#include "cli/command/descriptions.hpp"
#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"

namespace volley::cli {
namespace {

const BallModel& ball_named(const std::string& name) {
  for (const auto& [preset, ball] : named_balls()) {
    if (name_key(preset) == name_key(name)) return ball;
  }
  throw Failure(concat("--ball: ", in_quotes(name), " is not one of ", join(ball_names())));
}

}  // namespace

const char* name_of(schema::Group group) {
  return schema::group_words[static_cast<std::size_t>(group)];
}

std::vector<std::string> group_names(const schema::Kernel& kernel) {
  std::vector<std::string> names;
  for (const schema::Field& field : kernel.inputs) {
    const bool is_new = std::find(names.begin(), names.end(), name_of(field.group)) == names.end();
    if (field.group != schema::Group::none && is_new) names.emplace_back(name_of(field.group));
  }
  return names;
}

/// A kernel that knows of spin is about balls.
bool takes_ball(const schema::Kernel& kernel) { return kernel.inputs.find("spin") != nullptr; }

void apply_ball(const SolveRequest& request, std::vector<Input>& inputs) {
  if (!request.ball) return;
  const BallModel& ball = ball_named(*request.ball);
  const AirCoefficients air = air_of(ball);
  const std::pair<std::string_view, double> values[] = {
      {"air_drag", air.air_drag},
      {"spin_drag", air.spin_drag},
      {"magnus", air.magnus},
      {"magnus_saturation", air.magnus_saturation},
      {"radius", ball.radius}};
  for (Input& input : inputs) {
    for (const auto& [name, value] : values) {
      if (name != input.field().name || input.value || input.is_renamed) continue;
      input.value = value;
      input.value_flag = "--ball";
    }
  }
}

void leave_unnamed_groups_dormant(const SolveRequest& request, std::vector<Input>& inputs) {
  const std::vector<std::string> known = group_names(request.kernel());
  std::vector<std::string> named;
  for (const std::string& name : request.groups) {
    named.push_back(name_key(name));
    if (std::find(known.begin(), known.end(), named.back()) != known.end()) continue;
    throw Failure(concat("--with: ", in_quotes(name), " is no group of this command, which has ",
                         join(known)));
  }
  for (const Input& input : inputs) {
    if (input.value || input.is_renamed) named.emplace_back(name_of(input.field().group));
  }
  for (Input& input : inputs) {
    input.is_dormant =
        input.field().opt_in &&
        std::find(named.begin(), named.end(), name_of(input.field().group)) == named.end();
  }
}

}  // namespace volley::cli
