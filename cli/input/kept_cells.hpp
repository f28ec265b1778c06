// --keep: cells of the input that are copied in front of the results.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/csv/header.hpp"

namespace volley::cli {

/// Holds them as CSV, each with a comma after it.
class KeptCells {
 public:
  KeptCells() = default;
  /// Throws BadCell unless each name is that of exactly one column.
  KeptCells(const std::vector<std::string>& names, const Header& header);

  void add_row(const Record& record);
  void forget_rows();
  /// True once the rows hold so much text that they should be written before more are read.
  bool is_full() const { return text_.size() > 16 * max_record_bytes; }

  const std::string& header() const { return header_; }
  std::string_view row(std::size_t row) const;

 private:
  std::vector<std::size_t> columns_;
  std::string header_;
  std::string text_;
  std::vector<std::size_t> ends_;  // of each row in `text_`
};

}  // namespace volley::cli
