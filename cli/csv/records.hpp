// Text to records of cells, by RFC 4180 with padding and any line ending.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/csv/decoder.hpp"

namespace volley::cli {

/// The longest line or record, so that memory is bounded whatever the file holds.
inline constexpr std::size_t max_record_bytes = std::size_t{1} << 20;

/// Lines count from 1, as in an editor. Columns count from 0 here and from 1 in messages.
struct Place {
  std::size_t line{};
  std::size_t column{};
};

/// As a column: the whole line.
inline constexpr std::size_t no_column = std::string::npos;

/// A fault in a file, thrown by code that knows neither the file's name nor its header.
struct BadCell {
  Place place;
  std::string cause;
};

struct Record {
  /// Without padding and enclosing quotes; inner quotes stay doubled. Valid until the next read.
  std::vector<std::string_view> cells;
  std::size_t line{};                       // on which it starts
  std::vector<std::size_t> quoted_columns;  // ascending

  /// A cell as it was meant, with inner quotes single.
  std::string text(std::size_t column) const;

  /// A blank line, a spreadsheet's empty row or a Markdown fence. A lone "" is a row with an empty
  /// cell instead.
  bool is_empty() const;
};

class RecordReader {
 public:
  explicit RecordReader(Source& source) : source_(source), decoder_(source) {}

  /// Null at the end of the file. Throws BadCell.
  const Record* next(char separator);
  /// The same without moving on, and null for a record with faulty quotes.
  const Record* peek(char separator);
  /// Moves on by a line, whatever quotes it holds; false at the end of the file.
  bool skip_line();

  /// True if all that has arrived is read, and the source has no more yet.
  bool would_wait() const;

 private:
  enum class Scan { record, end_of_file, needs_more, too_long, open_quote, text_after_quote };

  Scan scan(char separator, bool has_quoting);
  Scan split(char separator, bool has_quoting);
  const Record* take(Scan result);

  Source& source_;
  Decoder decoder_;
  std::string text_;
  std::size_t start_ = 0;
  std::size_t line_ = 1;
  bool ended_ = false;
  bool follows_carriage_return_ = false;

  Record record_;
  std::size_t record_bytes_ = 0;
  std::size_t record_lines_ = 0;
};

}  // namespace volley::cli
