#include "support/batch/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

namespace volley::support {
namespace {

using schema::Element;

template <class Stored>
void put(std::byte* column, std::size_t row, double value) {
  const auto stored = static_cast<Stored>(value);
  std::memcpy(column + row * sizeof stored, &stored, sizeof stored);
}

template <class Stored>
double take(const std::byte* column, std::size_t row) {
  Stored stored;
  std::memcpy(&stored, column + row * sizeof stored, sizeof stored);
  return static_cast<double>(stored);
}

const schema::CatalogEntry& entry_named(std::string_view name) {
  const schema::CatalogEntry* entry = schema::find_kernel(name);
  if (entry == nullptr) throw std::invalid_argument("no kernel " + std::string(name));
  return *entry;
}

}  // namespace

template <class T>
Columns<T>::Columns(const schema::Table& table, std::size_t rows)
    : table_(&table),
      rows_(rows),
      columns_(table.columns()),
      single_(table.columns()),
      options_(table.fields.size()) {}

template <class T>
const schema::Field& Columns<T>::field(std::string_view name) const {
  const schema::Field* found = table_->find(name);
  if (found == nullptr) throw std::invalid_argument("no field " + std::string(name));
  return *found;
}

template <class T>
bool Columns<T>::has(std::string_view name) const {
  const schema::Field& wanted = field(name);
  return wanted.width() > 0 &&
         data(table_->slot(name) + std::countr_zero(wanted.flat_axes())) != nullptr;
}

template <class T>
void Columns<T>::add(std::string_view name, std::size_t dimensions) {
  const schema::Field& added = field(name);
  const std::size_t bytes = rows_ * schema::element_bytes(added.element, sizeof(T));
  const std::size_t first = table_->slot(name);
  for (std::size_t slot = first; slot < first + added.width(); ++slot) {
    if (dimensions == 2 && (added.flat_axes() >> (slot - first) & 1U) == 0) continue;
    if (data(slot) != nullptr) continue;
    columns_[slot].resize(bytes / sizeof(CacheLine) + 1);
    for (std::size_t row = 0; row < rows_; ++row) {
      write(added, slot, row,
            added.fallback_field ? get(added.fallback_field, row) : added.fallback);
    }
  }
}

template <class T>
void Columns<T>::write(const schema::Field& field, std::size_t slot, std::size_t row,
                       double value) {
  if (row >= rows_) throw std::out_of_range(field.name);
  single_[slot] = 0;
  switch (field.element) {
    case Element::real:
      return put<T>(data(slot), row, value);
    case Element::i32:
      return put<std::int32_t>(data(slot), row, value);
    case Element::u32:
      return put<std::uint32_t>(data(slot), row, value);
    case Element::u8:
      return put<std::uint8_t>(data(slot), row, value);
  }
}

template <class T>
void Columns<T>::set(std::string_view name, std::size_t row, double value) {
  const schema::Field& target = field(name);
  if (target.width() != 1) throw std::invalid_argument(std::string(name) + " is no column");
  const std::size_t slot = table_->slot(name);
  if (data(slot) == nullptr) add(name);
  write(target, slot, row, value);
}

template <class T>
void Columns<T>::set(std::string_view name, std::size_t row, Point value) {
  const schema::Field& target = field(name);
  if (target.width() != 3) throw std::invalid_argument(std::string(name) + " is no vector");
  const std::size_t slot = table_->slot(name);
  if (data(slot) == nullptr) add(name);
  write(target, slot, row, value.x);
  write(target, slot + 1, row, value.y);
  if (data(slot + 2) != nullptr) write(target, slot + 2, row, value.z);
}

template <class T>
void Columns<T>::fill(const schema::Field& field, std::size_t slot, double value) {
  if (data(slot) == nullptr) return;
  for (std::size_t row = 0; row < rows_; ++row) write(field, slot, row, value);
  single_[slot] = rows_ > 0;
}

template <class T>
void Columns<T>::set_all(std::string_view name, double value) {
  if (field(name).width() != 1) throw std::invalid_argument(std::string(name) + " is no column");
  add(name);
  fill(field(name), table_->slot(name), value);
}

template <class T>
void Columns<T>::set_all(std::string_view name, Point value) {
  if (field(name).width() != 3) throw std::invalid_argument(std::string(name) + " is no vector");
  if (!has(name)) add(name);
  std::size_t slot = table_->slot(name);
  for (const double component : {value.x, value.y, value.z}) fill(field(name), slot++, component);
}

template <class T>
void Columns<T>::set_option(std::string_view name, double value) {
  options_[static_cast<std::size_t>(&field(name) - table_->begin())] = static_cast<T>(value);
}

template <class T>
double Columns<T>::option(std::string_view name) const {
  return options_[static_cast<std::size_t>(&field(name) - table_->begin())];
}

template <class T>
double Columns<T>::get(std::string_view name, std::size_t row, std::size_t axis) const {
  const schema::Field& source = field(name);
  if (axis >= source.width() || row >= rows_) throw std::out_of_range(source.name);
  const std::byte* column = data(table_->slot(name) + axis);
  if (column == nullptr)
    return source.fallback_field ? get(source.fallback_field, row) : source.fallback;
  if (source.element == Element::i32) return take<std::int32_t>(column, row);
  if (source.element == Element::u32) return take<std::uint32_t>(column, row);
  if (source.element == Element::u8) return take<std::uint8_t>(column, row);
  return take<T>(column, row);
}

template <class T>
Point Columns<T>::point(std::string_view name, std::size_t row) const {
  return {get(name, row, 0), get(name, row, 1), get(name, row, 2)};
}

template <class T>
const std::byte* Columns<T>::data(std::size_t slot) const {
  return columns_[slot].empty() ? nullptr
                                : reinterpret_cast<const std::byte*>(columns_[slot].data());
}

template <class T>
std::byte* Columns<T>::data(std::size_t slot) {
  return columns_[slot].empty() ? nullptr : reinterpret_cast<std::byte*>(columns_[slot].data());
}

template <class T>
std::vector<std::uint64_t> Columns<T>::c_struct() const {
  std::vector<std::uint64_t> words(table_->bytes / sizeof(std::uint64_t));
  words[0] = table_->bytes;
  std::size_t slot = 0;
  for (const schema::Field& member : *table_) {
    std::byte* at = reinterpret_cast<std::byte*>(words.data()) + member.offset;
    if (member.shape == schema::Shape::choice) put<std::uint64_t>(at, 0, option(member.name));
    if (member.shape == schema::Shape::number) put<double>(at, 0, option(member.name));
    for (std::size_t axis = 0; axis < member.width(); ++axis, ++slot) {
      if (data(slot) == nullptr) continue;
      // A volley_output has the same layout.
      const volley_column column =
          is_single(slot)
              ? volley_value(get(member.name, 0, axis))
              : volley_array(
                    schema::array_kind(member.element, sizeof(T)), data(slot),
                    static_cast<std::int64_t>(schema::element_bytes(member.element, sizeof(T))),
                    rows_);
      std::memcpy(at + axis * sizeof column, &column, sizeof column);
    }
  }
  return words;
}

template <class T>
Batch<T>::Batch(std::string_view kernel_name, std::size_t rows, std::size_t target_rows)
    : entry(&entry_named(kernel_name)),
      inputs(kernel().inputs, rows),
      outputs(kernel().outputs, rows),
      targets(schema::target_set.inputs, target_rows) {}

template <class T>
void Batch<T>::run(Isa isa, int threads) {
  const auto added = [&](const schema::Field& field) { return outputs.has(field.name); };
  if (std::none_of(kernel().outputs.begin(), kernel().outputs.end(), added)) {
    for (const schema::Field& field : kernel().outputs) outputs.add(field.name);
  }
  const volley_options options{sizeof options, threads, static_cast<std::uint32_t>(isa), 0, 0, 0};
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};
  std::unique_ptr<volley_target_set, void (*)(volley_target_set*)> set(nullptr,
                                                                       volley_target_set_destroy);
  if (kernel().queries_set) {
    set.reset(volley_target_set_create());
    if (targets.rows() == 0) targets.add("target_position");
    volley_target_set_inputs c_targets;
    std::memcpy(&c_targets, targets.c_struct().data(), sizeof c_targets);
    const auto build =
        detail::by_precision<T>(volley_target_set_build_f32, volley_target_set_build_f64);
    if (build(targets.rows(), set.get(), &c_targets, &options, &error) != VOLLEY_OK)
      throw std::runtime_error(error.message);
  }
  if (entry->function<T>()(rows(), set.get(), inputs.c_struct().data(), outputs.c_struct().data(),
                           &options, &error) != VOLLEY_OK) {
    throw std::runtime_error(error.message);
  }
}

template class Columns<float>;
template class Columns<double>;
template struct Batch<float>;
template struct Batch<double>;

}  // namespace volley::support
