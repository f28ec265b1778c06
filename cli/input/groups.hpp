// Inputs that are named together: the groups of --with, and the values of --ball.
#pragma once

#include <string>
#include <vector>

#include "cli/input/inputs.hpp"

namespace volley::cli {

const char* name_of(schema::Group group);
/// Those among a kernel's inputs.
std::vector<std::string> group_names(const schema::Kernel& kernel);
bool takes_ball(const schema::Kernel& kernel);

/// Gives the ball's values to the inputs that --set and --column have left. Throws Failure.
void apply_ball(const SolveRequest& request, std::vector<Input>& inputs);

/// Marks as dormant the inputs of each opt-in group that the command line does not name. A file may
/// have had such columns before they meant anything. Throws Failure.
void leave_unnamed_groups_dormant(const SolveRequest& request, std::vector<Input>& inputs);

}  // namespace volley::cli
