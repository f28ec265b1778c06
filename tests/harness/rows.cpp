#include "tests/harness/rows.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace volley::harness {
namespace {

/// Calls `visit` with a zero of the column's element type.
template <class Visit>
auto with_type(const Column& column, Visit visit) {
  if (column.field->element == schema::Element::i32) return visit(std::int32_t{});
  if (column.field->element == schema::Element::u32) return visit(std::uint32_t{});
  if (column.field->element == schema::Element::u8) return visit(std::uint8_t{});
  return column.element_bytes == sizeof(float) ? visit(float{}) : visit(double{});
}

}  // namespace

std::string text_of(double value) {
  char text[32];
  std::snprintf(text, sizeof text, "%.17g", value);
  return text;
}

std::string Column::name() const {
  constexpr const char* suffixes[] = {"_x", "_y", "_z", "_w"};
  return std::string(field->name) + (field->width() > 1 ? suffixes[axis] : "");
}

double Column::get(std::size_t row) const {
  return with_type(*this, [&](auto element) {
    std::memcpy(&element, at(row), sizeof element);
    return static_cast<double>(element);
  });
}

void Column::set(std::size_t row, double value) {
  with_type(*this, [&](auto element) {
    element = static_cast<decltype(element)>(value);
    std::memcpy(at(row), &element, sizeof element);
  });
}

void Column::fill(double value) {
  for (std::size_t row = 0; row < bytes.size() / element_bytes; ++row) set(row, value);
}

void Column::blank(std::size_t first, std::size_t end) { std::fill(at(first), at(end), unwritten); }

Rows::Rows(const schema::Table& fields, std::size_t bytes_per_real, std::size_t rows)
    : table(&fields), real_bytes(bytes_per_real), count(rows) {
  columns.reserve(fields.columns());
  for (const schema::Field& field : fields) {
    const std::size_t size = schema::element_bytes(field.element, real_bytes);
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      columns.push_back({&field, axis, size, std::vector<std::byte>(rows * size, unwritten)});
    }
  }
}

Rows Rows::pick(const RowNumbers& rows) const {
  Rows picked(*table, real_bytes, rows.size());
  for (std::size_t slot = 0; slot < columns.size(); ++slot) {
    const Column& from = columns[slot];
    Column& to = picked.columns[slot];
    to.omitted = from.omitted;
    with_type(from, [&](auto element) {
      for (std::size_t row = 0; row < rows.size(); ++row) {
        std::memcpy(to.at(row), from.at(rows[row]), sizeof element);
      }
    });
  }
  return picked;
}

void Rows::append(const Rows& other) {
  for (std::size_t slot = 0; slot < columns.size(); ++slot) {
    const std::vector<std::byte>& added = other.columns[slot].bytes;
    columns[slot].bytes.insert(columns[slot].bytes.end(), added.begin(), added.end());
  }
  count += other.count;
}

std::string Rows::describe(std::size_t row) const {
  std::string text;
  for (const Column& each : columns) {
    if (!each.omitted) text += " " + each.name() + "=" + text_of(each.get(row));
  }
  return text;
}

std::string difference(const Rows& actual, const Rows& expected, const Rows* inputs) {
  if (actual.count != expected.count) return "the numbers of rows differ";
  for (std::size_t slot = 0; slot < actual.columns.size(); ++slot) {
    const Column& got = actual.columns[slot];
    const Column& wanted = expected.columns[slot];
    if (got.bytes.empty() || std::memcmp(got.at(0), wanted.at(0), got.bytes.size()) == 0) continue;
    const auto differs = std::mismatch(got.bytes.begin(), got.bytes.end(), wanted.bytes.begin());
    const auto row =
        static_cast<std::size_t>(differs.first - got.bytes.begin()) / got.element_bytes;
    return got.name() + " is " + text_of(got.get(row)) + ", not " + text_of(wanted.get(row)) +
           ", in row " + std::to_string(row) + " of " + std::to_string(actual.count) +
           (inputs != nullptr ? ":" + inputs->describe(row) : "");
  }
  return "";
}

}  // namespace volley::harness
