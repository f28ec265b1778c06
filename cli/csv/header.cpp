#include "cli/csv/header.hpp"

#include <algorithm>

#include "cli/csv/names.hpp"

namespace volley::cli {
namespace {

constexpr std::size_t max_lines_above = 100;
constexpr char separators[] = {',', ';', '\t', '|'};

struct Candidate {
  Header header;
  std::size_t known_names{};
  bool is_complete{};

  bool is_better_than(const Candidate& other) const {
    if (is_complete != other.is_complete) return is_complete;
    if (known_names != other.known_names) return known_names > other.known_names;
    // With no name to go by, a header is wider than a title.
    return (known_names == 0 || other.header.names.size() == 1) &&
           header.names.size() > other.header.names.size();
  }
};

std::string with_single_quotes(std::string_view cell) {
  std::string text;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    text += cell[at];
    if (cell.substr(at).starts_with("\"\"")) ++at;
  }
  return text;
}

Candidate candidate_from(const Record& record, char separator, const ExpectedColumns& expected) {
  Candidate candidate;
  candidate.header.line = record.line;
  // One column shows no separator, and a comma below it can only belong to a number.
  candidate.header.separator = record.cells.size() == 1 ? '\t' : separator;
  std::vector<std::string> missing = expected.required;
  for (const std::string_view cell : record.cells) {
    candidate.header.names.push_back(with_single_quotes(cell));
    const std::string key = name_key(candidate.header.names.back());
    if (std::find(expected.known.begin(), expected.known.end(), key) == expected.known.end()) {
      continue;
    }
    ++candidate.known_names;
    std::erase(missing, key);
  }
  candidate.is_complete = candidate.known_names > 0 && missing.empty();
  return candidate;
}

}  // namespace

Header find_header(RecordReader& reader, const ExpectedColumns& expected) {
  Candidate best;
  for (std::size_t lines_above = 0; lines_above <= max_lines_above;) {
    bool is_empty = false;
    for (const char separator : separators) {
      const Record* record = reader.peek(separator);
      if (record == nullptr) continue;
      is_empty = record->is_empty();
      if (is_empty) break;
      Candidate candidate = candidate_from(*record, separator, expected);
      candidate.header.lines_above = lines_above;
      if (candidate.is_better_than(best)) best = std::move(candidate);
    }
    if (best.is_complete) {
      reader.next(best.header.separator);
      break;
    }
    if (!reader.skip_line()) break;
    if (!is_empty) ++lines_above;
  }
  return best.header;
}

}  // namespace volley::cli
