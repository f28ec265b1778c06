// Owned structure-of-arrays rows for any kernel, addressed by field name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <volley/call.hpp>

#include "schema/catalog.hpp"
#include "support/batch/random.hpp"

namespace volley::support {

/// The columns of one of a kernel's C structs. A field exists from its first `set` or `add`, and
/// other fields are omitted from the call. Unknown names throw std::invalid_argument.
template <class T>
class Columns {
 public:
  Columns(const schema::Table& table, std::size_t rows);

  const schema::Table& table() const { return *table_; }
  std::size_t rows() const { return rows_; }
  bool has(std::string_view name) const;

  /// Creates a field, filled with its default. A vector may be given 2 dimensions.
  void add(std::string_view name, std::size_t dimensions = 3);
  /// Values are rounded to the field's element type. Enumerations go by their number.
  void set(std::string_view name, std::size_t row, double value);
  void set(std::string_view name, std::size_t row, Point value);
  /// Gives every row the same value, which the call then gets as one value and not as an array,
  /// until the next `set` of that field.
  void set_all(std::string_view name, double value);
  void set_all(std::string_view name, Point value);
  /// Sets a per-call choice or number.
  void set_option(std::string_view name, double value);

  /// The stored value, or the default of an omitted field.
  double get(std::string_view name, std::size_t row, std::size_t axis = 0) const;
  Point point(std::string_view name, std::size_t row) const;
  double option(std::string_view name) const;

  /// A column's elements, 64-byte aligned; null if omitted. Slots are as in schema::Table.
  const std::byte* data(std::size_t slot) const;
  std::byte* data(std::size_t slot);
  /// Whether a column is passed as one value, its first element.
  bool is_single(std::size_t slot) const { return single_[slot] != 0; }

  /// The C struct that points at these columns.
  std::vector<std::uint64_t> c_struct() const;

  /// The same columns with the same bits.
  bool operator==(const Columns& other) const = default;

 private:
  struct alignas(64) CacheLine {
    std::byte bytes[64];
    bool operator==(const CacheLine& other) const = default;
  };
  const schema::Field& field(std::string_view name) const;
  void write(const schema::Field& field, std::size_t slot, std::size_t row, double value);
  void fill(const schema::Field& field, std::size_t slot, double value);

  const schema::Table* table_;
  std::size_t rows_;
  std::vector<std::vector<CacheLine>> columns_;
  std::vector<char> single_;
  std::vector<double> options_;
};

/// One call's inputs and outputs. A bad call throws std::runtime_error with Volley's message.
template <class T>
struct Batch {
  /// `target_rows` is the size of the set that the kernel queries.
  Batch(std::string_view kernel_name, std::size_t rows, std::size_t target_rows = 0);

  std::size_t rows() const { return inputs.rows(); }
  const schema::Kernel& kernel() const { return *entry->kernel; }

  /// Solves the rows, building the target set first if the kernel has one. If no output has been
  /// added, all are.
  void run(Isa isa = Isa::automatic, int threads = 1);

  const schema::CatalogEntry* entry;
  Columns<T> inputs;
  Columns<T> outputs;
  Columns<T> targets;
};

extern template class Columns<float>;
extern template class Columns<double>;
extern template struct Batch<float>;
extern template struct Batch<double>;

}  // namespace volley::support
