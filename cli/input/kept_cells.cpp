#include "cli/input/kept_cells.hpp"

#include "cli/console/message.hpp"
#include "cli/csv/output.hpp"

namespace volley::cli {

KeptCells::KeptCells(const std::vector<std::string>& names, const Header& header) {
  for (const std::string& name : names) {
    const std::optional<std::size_t> column = header.find(name, true, "--keep " + printable(name));
    if (!column) {
      throw BadCell{{header.line, no_column},
                    concat("the header has no column ", in_quotes(name), " for --keep")};
    }
    columns_.push_back(*column);
    append_text(header.names[*column], header_);
    header_ += ',';
  }
}

void KeptCells::add_row(const Record& record) {
  if (columns_.empty()) return;
  for (const std::size_t column : columns_) {
    if (column < record.cells.size()) append_text(record.text(column), text_);
    text_ += ',';
  }
  ends_.push_back(text_.size());
}

void KeptCells::forget_rows() {
  text_.clear();
  ends_.clear();
}

std::string_view KeptCells::row(std::size_t row) const {
  if (columns_.empty()) return {};
  const std::size_t start = row == 0 ? 0 : ends_[row - 1];
  return std::string_view(text_).substr(start, ends_[row] - start);
}

}  // namespace volley::cli
