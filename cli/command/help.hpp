// The parts of --help that come from the kernels' tables, and `volley info`.
#pragma once

#include <string>

#include "schema/field.hpp"

namespace volley::cli {

/// A name with hyphens for underscores: "bat-ball".
std::string command_name(std::string name);

std::string summary_of(const schema::Kernel& kernel);
/// What a per-call option means, with its choices and default.
std::string describe_flag(const schema::Kernel& kernel, const schema::Field& field);
/// The input columns with their defaults and ranges, and the output columns.
std::string describe_columns(const schema::Kernel& kernel);

std::string describe_build();

}  // namespace volley::cli
