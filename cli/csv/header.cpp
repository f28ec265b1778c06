#include "cli/csv/header.hpp"

#include <algorithm>

#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"
#include "cli/csv/numbers.hpp"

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

Candidate candidate_from(const Record& record, char separator, const ExpectedColumns& expected) {
  Candidate candidate;
  candidate.header.line = record.line;
  // One column shows no separator, and a comma below it can only belong to a number.
  candidate.header.separator = record.cells.size() == 1 ? '\t' : separator;
  std::vector<std::string> missing = expected.required;
  for (std::size_t column = 0; column < record.cells.size(); ++column) {
    candidate.header.add(record.text(column));
    const std::string& key = candidate.header.keys.back();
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

void Header::add(std::string name) {
  keys.push_back(name_key(name));
  names.push_back(std::move(name));
}

std::optional<std::size_t> Header::find(const std::string& name, bool exact_first,
                                        const std::string& wanted) const {
  const bool is_exact = exact_first && std::find(names.begin(), names.end(), name) != names.end();
  const std::string key = name_key(name);
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (is_exact ? names[column] != name : keys[column] != key) continue;
    if (found) {
      throw BadCell{
          {line, column},
          concat("this is a duplicate of column ", *found + 1, ", so ", wanted, " is ambiguous")};
    }
    found = column;
  }
  return found;
}

bool Header::looks_like_a_row() const {
  return std::any_of(names.begin(), names.end(),
                     [](const std::string& name) { return is_number(name); });
}

Header given_header(RecordReader& reader, std::string_view names) {
  Header header{.line = 1, .separator = '\t'};
  for (const std::string_view name : split_at_commas(names)) header.add(std::string(name));
  if (header.names.size() == 1) return header;

  for (const Record* record = nullptr; (record = reader.peek(',')) && record->is_empty();) {
    reader.skip_line();
  }
  // The separator that gives the nearest width. A comma comes last, as it may be the decimal mark.
  std::size_t least_difference = SIZE_MAX;
  header.separator = ',';
  for (const char separator : {';', '\t', '|', ','}) {
    const Record* record = reader.peek(separator);
    if (record == nullptr || record->cells.size() == 1) continue;
    const std::size_t width = record->cells.size();
    const std::size_t difference =
        std::max(width, header.names.size()) - std::min(width, header.names.size());
    if (difference >= least_difference) continue;
    least_difference = difference;
    header.separator = separator;
    header.line = record->line;
  }
  return header;
}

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
