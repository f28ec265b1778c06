// Cells to numbers, with a decimal point or a decimal comma.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/csv/records.hpp"
#include "cli/precision.hpp"

namespace volley::cli {

enum class DecimalMark : char { automatic = 0, point = '.', comma = ',' };

/// Whether a cell would be a number in some file.
bool is_number(std::string_view cell);

/// Reads the numbers of one file. The first with a fraction fixes the decimal mark, unless the
/// user has declared it.
class NumberReader {
 public:
  /// The file's separator says which mark is usual: a comma with semicolons, else a point.
  explicit NumberReader(DecimalMark declared, char separator = ',');

  /// The nearest number of that precision, which is infinite for one that is too large; nothing
  /// if the cell is no number. Throws BadCell if its mark is not the file's.
  std::optional<double> read(std::string_view cell, Precision precision, Place place);

  /// True while a number like 1,234 has been read as a fraction, against what is usual, and no
  /// other has shown that to be right.
  bool is_in_doubt() const { return is_in_doubt_; }
  /// Throws BadCell in that state. Call it before anything relies on the numbers.
  void expect_no_doubt() const;

 private:
  std::optional<double> read_unusual(std::string_view cell, Precision precision, Place place);
  void meet_mark(char mark, bool may_group_thousands, std::string_view cell, Place place);

  bool is_declared_;
  char usual_mark_;
  char mark_;  // 0 until known
  bool is_in_doubt_ = false;
  std::string first_cell_;  // that showed the mark
  Place first_place_;
};

}  // namespace volley::cli
