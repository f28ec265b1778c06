// The command line's grammar.
#pragma once

#include <string>
#include <variant>

#include "cli/command/request.hpp"

namespace volley::cli {

/// A text to print, such as the help, or work to do.
using Command = std::variant<std::string, SolveRequest, BudgetRequest>;

/// Throws Failure.
Command read_arguments(int count, const char* const* arguments);

}  // namespace volley::cli
