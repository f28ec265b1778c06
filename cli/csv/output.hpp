// Results as CSV.
#pragma once

#include <string>

#include "cli/solve/rows.hpp"

namespace volley::cli {

void append_header(const Rows& rows, std::string& text);

/// Each number has the fewest digits that read back to its bits.
void append_rows(const Rows& rows, std::string& text);

}  // namespace volley::cli
