#include "cli/csv/output.hpp"

#include <charconv>

namespace volley::cli {
namespace {

template <class Number>
void append_number(Number number, std::string& text) {
  char digits[32];
  const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
  text.append(digits, static_cast<std::size_t>(end - digits));
}

void append_cell(double value, const schema::Field& field, Precision precision, std::string& text) {
  if (!field.words.empty()) {
    text += field.words[static_cast<std::size_t>(value)];
  } else if (field.element != schema::Element::real) {
    append_number(static_cast<std::int64_t>(value), text);
  } else if (precision == Precision::f32) {
    append_number(static_cast<float>(value), text);
  } else {
    append_number(value, text);
  }
}

}  // namespace

void append_header(const Rows& rows, std::string& text) {
  for (const Component component : rows.components()) text += component.name() + ',';
  text.back() = '\n';
}

void append_rows(const Rows& rows, std::string& text) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t index = 0; index < rows.components().size(); ++index) {
      append_cell(rows.get(row, index), *rows.components()[index].field, rows.precision(), text);
      text += ',';
    }
    text.back() = '\n';
  }
}

}  // namespace volley::cli
