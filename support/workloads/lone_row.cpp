#include "support/workloads/lone_row.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <stdexcept>

#include "support/batch/rows.hpp"

namespace volley::support {

template <class T>
LoneRow LoneRow::from(const Columns<T>& columns, std::size_t row) {
  LoneRow lone;
  for (const schema::Field& field : columns.table()) {
    if (field.width() == 0) {
      lone.inputs.push_back({&field, {columns.option(field.name)}});
    } else if (columns.has(field.name) && field.role != schema::Role::target_index) {
      Input& input = lone.inputs.emplace_back(Input{&field, {}});
      for (std::size_t axis = 0; axis < field.width(); ++axis)
        input.axes.push_back(columns.get(field.name, row, axis));
    }
  }
  return lone;
}

LoneRow LoneRow::parse(const schema::Table& table, std::string_view text) {
  LoneRow lone;
  std::istringstream words{std::string(text)};
  for (std::string name, list; std::getline(words >> std::ws, name, '=') && words >> list;) {
    Input& input = lone.inputs.emplace_back(Input{table.find(name), {}});
    if (input.field == nullptr) throw std::invalid_argument("no field " + name);
    std::istringstream numbers(list);
    for (std::string number; std::getline(numbers, number, ',');)
      input.axes.push_back(std::strtod(number.c_str(), nullptr));
    if (input.axes.size() != std::max<std::size_t>(input.field->width(), 1))
      throw std::invalid_argument(name + " has the wrong number of values");
  }
  return lone;
}

std::string LoneRow::text() const {
  std::string text;
  for (const Input& input : inputs) {
    text += std::string(text.empty() ? "" : " ") + input.field->name;
    for (const double& value : input.axes) {
      char digits[32];
      text += &value == input.axes.data() ? '=' : ',';
      text.append(digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr);
    }
  }
  return text;
}

const LoneRow::Input* LoneRow::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(inputs, [&](const Input& input) { return input.field->name == name; });
  return found == inputs.end() ? nullptr : &*found;
}

template <class T>
void LoneRow::copy_into(Columns<T>& columns) const {
  for (const Input& input : inputs) {
    if (input.field->width() > 0) columns.add(input.field->name);
    for (std::size_t axis = 0; axis < input.axes.size(); ++axis) {
      write_column(columns, input.field->name, axis,
                   std::vector<double>(columns.rows(), input.axes[axis]));
    }
  }
}

template LoneRow LoneRow::from(const Columns<float>&, std::size_t);
template LoneRow LoneRow::from(const Columns<double>&, std::size_t);
template void LoneRow::copy_into(Columns<float>&) const;
template void LoneRow::copy_into(Columns<double>&) const;

}  // namespace volley::support
