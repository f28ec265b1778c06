#include "support/batch/rows.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>
#include <string>

namespace volley::support {
namespace {

const schema::Field& field_of(const schema::Table& table, std::string_view name) {
  const schema::Field* field = table.find(name);
  if (field == nullptr) throw std::invalid_argument("no field " + std::string(name));
  return *field;
}

/// Calls `use` with a value of the type that the field stores.
template <class T, class Use>
void with_element(const schema::Field& field, Use use) {
  if (field.element == schema::Element::i32) return use(std::int32_t{});
  if (field.element == schema::Element::u32) return use(std::uint32_t{});
  if (field.element == schema::Element::u8) return use(std::uint8_t{});
  return use(T{});
}

template <class T>
void round_columns(const Columns<double>& from, Columns<T>& to) {
  for (const schema::Field& field : from.table()) {
    if (field.width() == 0) to.set_option(field.name, from.option(field.name));
    if (!from.has(field.name)) continue;
    const std::size_t slot = from.table().slot(field.name);
    const bool flat = from.data(slot) == nullptr || from.data(slot + field.width() - 1) == nullptr;
    to.add(field.name, flat ? 2 : 3);
    if (from.is_single(slot) && field.width() == 1) {
      to.set_all(field.name, from.get(field.name, 0));
    } else if (from.is_single(slot) && field.width() == 3) {
      to.set_all(field.name, from.point(field.name, 0));
    } else {
      for (std::size_t axis = 0; axis < field.width(); ++axis) {
        write_column(to, field.name, axis, read_column(from, field.name, axis));
      }
    }
  }
}

}  // namespace

template <class T>
Batch<T> rounded_to(const Batch<double>& batch) {
  Batch<T> rounded(batch.kernel().name, batch.rows(), batch.targets.rows());
  round_columns(batch.inputs, rounded.inputs);
  round_columns(batch.targets, rounded.targets);
  return rounded;
}

template <class T>
std::vector<double> read_column(const Columns<T>& columns, std::string_view name,
                                std::size_t axis) {
  const schema::Field& field = field_of(columns.table(), name);
  std::vector<double> values(columns.rows(),
                             field.width() == 0 ? columns.option(name) : field.fallback);
  if (field.width() == 0) return values;
  const std::byte* data = columns.data(columns.table().slot(name) + axis);
  if (data == nullptr) {
    return field.fallback_field ? read_column(columns, field.fallback_field) : values;
  }
  with_element<T>(field, [&](auto stored) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      std::memcpy(&stored, data + row * sizeof stored, sizeof stored);
      values[row] = static_cast<double>(stored);
    }
  });
  return values;
}

template <class T>
void write_column(Columns<T>& columns, std::string_view name, std::size_t axis,
                  const std::vector<double>& values) {
  const schema::Field& field = field_of(columns.table(), name);
  if (values.size() != columns.rows()) throw std::invalid_argument("rows differ in number");
  if (field.width() == 0) {
    if (!values.empty()) columns.set_option(name, values.front());
    return;
  }
  std::byte* data = columns.data(columns.table().slot(name) + axis);
  if (data == nullptr) return;
  with_element<T>(field, [&]<class Stored>(Stored stored) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      // CPUs differ in the sign of the NaN that they make.
      const double value = std::isnan(values[row]) ? std::nan("") : values[row];
      stored = static_cast<Stored>(static_cast<Stored>(value) + Stored{});
      std::memcpy(data + row * sizeof stored, &stored, sizeof stored);
    }
  });
}

template <class T>
void write_input(Columns<T>& columns, std::string_view name,
                 const std::vector<std::vector<double>>& axes) {
  const schema::Field& field = field_of(columns.table(), name);
  bool differs = field.required;
  for (std::size_t axis = 0; axis < axes.size() && !differs; ++axis) {
    differs = axes[axis] != read_column(columns, name, axis);
  }
  if (!differs) return;
  columns.add(name);
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    write_column(columns, name, axis, axes[axis]);
  }
}

template Batch<float> rounded_to(const Batch<double>&);
template Batch<double> rounded_to(const Batch<double>&);
template std::vector<double> read_column(const Columns<float>&, std::string_view, std::size_t);
template std::vector<double> read_column(const Columns<double>&, std::string_view, std::size_t);
template void write_column(Columns<float>&, std::string_view, std::size_t,
                           const std::vector<double>&);
template void write_column(Columns<double>&, std::string_view, std::size_t,
                           const std::vector<double>&);
template void write_input(Columns<float>&, std::string_view,
                          const std::vector<std::vector<double>>&);
template void write_input(Columns<double>&, std::string_view,
                          const std::vector<std::vector<double>>&);

}  // namespace volley::support
