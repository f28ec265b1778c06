// Finding the header, and with it the separator, below whatever stands above it.
#pragma once

#include <string>
#include <vector>

#include "cli/csv/records.hpp"

namespace volley::cli {

struct Header {
  std::vector<std::string> names;  // empty if the file is
  std::size_t line{};
  std::size_t lines_above{};  // not counting blank ones
  char separator{};
};

/// Column names as keys (see name_key).
struct ExpectedColumns {
  std::vector<std::string> known;
  std::vector<std::string> required;
};

/// Reads up to the first line that has a known column and all the required ones. If there is none
/// near the top, returns the line that came closest, for the caller to say what it lacks.
Header find_header(RecordReader& reader, const ExpectedColumns& expected);

}  // namespace volley::cli
