// The values of one C struct's columns as plain bytes, so that one test serves both precisions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "schema/field.hpp"

namespace volley::harness {

/// Fills memory that no call has written.
inline constexpr std::byte unwritten{0xa5};

/// Reads back to the same bits.
std::string text_of(double value);

struct Column {
  const schema::Field* field;
  std::size_t axis;
  std::size_t element_bytes;
  std::vector<std::byte> bytes;
  bool omitted = false;

  bool is_real() const { return field->element == schema::Element::real; }
  std::string name() const;

  std::byte* at(std::size_t row) { return bytes.data() + row * element_bytes; }
  const std::byte* at(std::size_t row) const { return bytes.data() + row * element_bytes; }
  double get(std::size_t row) const;
  void set(std::size_t row, double value);
  void fill(double value);
  /// Marks the rows from `first` to `end` as never written.
  void blank(std::size_t first, std::size_t end);
};

using RowNumbers = std::vector<std::size_t>;

struct Rows {
  /// Every byte starts as `unwritten`.
  Rows(const schema::Table& fields, std::size_t bytes_per_real, std::size_t rows);

  Column& column(std::string_view name) { return columns.at(table->slot(name)); }
  const Column& column(std::string_view name) const { return columns.at(table->slot(name)); }

  Rows pick(const RowNumbers& rows) const;
  void append(const Rows& other);
  /// One row's values, in full precision.
  std::string describe(std::size_t row) const;

  const schema::Table* table;
  std::size_t real_bytes;
  std::size_t count;
  std::vector<Column> columns;  // numbered as in schema::Table
};

/// Empty if both have the same bits. Otherwise the first difference, with its row of `inputs`.
std::string difference(const Rows& actual, const Rows& expected, const Rows* inputs = nullptr);

}  // namespace volley::harness
