// Finding the header, and with it the separator, below whatever stands above it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/csv/records.hpp"

namespace volley::cli {

struct Header {
  std::vector<std::string> names{};  // empty if the file is
  std::vector<std::string> keys{};   // of the names
  std::size_t line{};
  std::size_t lines_above{};  // not counting blank ones
  char separator{};

  void add(std::string name);
  /// The column of that name, whatever its case and word breaks. With `exact_first`, one spelt just
  /// so wins over those. Throws BadCell, in which `wanted` says what was sought, if there are two.
  std::optional<std::size_t> find(const std::string& name, bool exact_first,
                                  const std::string& wanted) const;
  /// True if it has numbers, as the first row of a file without a header does.
  bool looks_like_a_row() const;
};

/// Column names as keys (see name_key).
struct ExpectedColumns {
  std::vector<std::string> known;
  std::vector<std::string> required;
};

/// Reads up to the first line that has a known column and all the required ones. If there is none
/// near the top, returns the line that came closest, for the caller to say what it lacks.
Header find_header(RecordReader& reader, const ExpectedColumns& expected);

/// The header for a file that has none. It reads no row; the first one shows the separator.
Header given_header(RecordReader& reader, std::string_view names);

}  // namespace volley::cli
