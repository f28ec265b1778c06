#include "cli/csv/output.hpp"

#include <charconv>

#include "cli/csv/numbers.hpp"

namespace volley::cli {
namespace {

template <class Number>
void append_number(Number number, std::string& text) {
  char digits[32];
  const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
  text.append(digits, static_cast<std::size_t>(end - digits));
}

bool is_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of(" \t\r\n");
  if (first == cell.npos) return false;
  const bool starts_like_one = std::string_view("=+-@").find(cell[first]) != cell.npos ||
                               cell.front() == '\t' || cell.front() == '\r';
  return starts_like_one && !is_number(cell);
}

}  // namespace

void append_real(double value, Precision precision, std::string& text) {
  if (precision == Precision::f32) {
    append_number(static_cast<float>(value), text);
  } else {
    append_number(value, text);
  }
}

void append_value(double value, const schema::Field& field, Precision precision,
                  std::string& text) {
  if (!field.words.empty()) {
    text += field.words[static_cast<std::size_t>(value)];
  } else if (field.element != schema::Element::real) {
    append_number(static_cast<std::int64_t>(value), text);
  } else {
    append_real(value, precision, text);
  }
}

void append_text(std::string_view cell, std::string& text) {
  // Many spreadsheets split at semicolons or tabs, which would start a new cell within this one.
  const bool needs_quotes = cell.find_first_of(",;\t\"\r\n") != cell.npos;
  if (needs_quotes) text += '"';
  if (is_formula(cell)) text += '\'';
  for (const char character : cell) text.append(character == '"' ? 2 : 1, character);
  if (needs_quotes) text += '"';
}

}  // namespace volley::cli
