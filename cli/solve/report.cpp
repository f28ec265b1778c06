#include "cli/solve/report.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"
#include "cli/csv/output.hpp"

namespace volley::cli {

const schema::Field* pointing_output(const schema::Kernel& kernel) {
  const schema::Field* direction = kernel.outputs.find("direction");
  return direction != nullptr ? direction : kernel.outputs.find("velocity");
}

Report::Report(const SolveRequest& request, const Rows& results)
    : results_(results), up_axis_(request.up_axis) {
  const std::vector<Column> columns = all_columns(request);
  for (const std::string& name : request.outputs) choose(name, columns);
  for (const Column& column : columns) {
    const bool is_listed = std::any_of(columns_.begin(), columns_.end(), [&](const Column& each) {
      return each.name == column.name;
    });
    if (!is_listed && (request.outputs.empty() || column.kind != Kind::component)) {
      columns_.push_back(column);
    }
  }
}

std::vector<Report::Column> Report::all_columns(const SolveRequest& request) const {
  std::vector<Column> columns;
  std::size_t pointing_x = 0;
  for (const Component component : results_.components()) {
    if (component.field == pointing_output(request.kernel()) && component.axis == 0) {
      pointing_x = columns.size();
    }
    columns.push_back({component.name(), Kind::component, columns.size()});
  }
  if (up_axis_) {
    columns.push_back({"elevation_degrees", Kind::elevation, pointing_x});
    columns.push_back({"bearing_degrees", Kind::bearing, pointing_x});
  }
  return columns;
}

/// A vector's name stands for all its columns.
void Report::choose(const std::string& name, const std::vector<Column>& columns) {
  const std::string key = name_key(name);
  const std::size_t chosen_before = columns_.size();
  std::vector<std::string> names;
  for (const Column& column : columns) {
    const bool is_of_field = column.kind == Kind::component &&
                             key == name_key(results_.components()[column.component].field->name);
    if (is_of_field || key == name_key(column.name)) columns_.push_back(column);
    names.push_back(column.name);
  }
  if (columns_.size() > chosen_before) return;
  throw Failure(concat("--outputs: ", in_quotes(name), " is not one of ", join(names),
                       key.ends_with("degrees") && !up_axis_ ? "; angles need --angles" : ""));
}

double Report::degrees(const Column& column, std::size_t row) const {
  const std::vector<Component>& components = results_.components();
  const auto along = [&](std::size_t axis) {
    const std::size_t index = column.component + axis;
    const bool exists =
        index < components.size() && components[index].field == components[column.component].field;
    return exists ? results_.get(row, index) : 0;
  };
  const std::size_t up = up_axis_.value_or(1);
  const double across = along(3 - up);
  const double radians = column.kind == Kind::bearing
                             ? std::atan2(across, along(0))
                             : std::atan2(along(up), std::hypot(along(0), across));
  return radians / std::numbers::pi * 180;
}

void Report::append_header(const InputFile& file, std::string& text) const {
  text += file.kept().header();
  for (const Column& column : columns_) text += column.name + ',';
  text.back() = '\n';
}

void Report::append_rows(const InputFile& file, std::string& text) const {
  for (std::size_t row = 0; row < results_.size(); ++row) {
    text += file.kept().row(row);
    for (const Column& column : columns_) {
      if (column.kind == Kind::component) {
        append_value(results_.get(row, column.component),
                     *results_.components()[column.component].field, results_.precision(), text);
      } else {
        append_real(degrees(column, row), results_.precision(), text);
      }
      text += ',';
    }
    text.back() = '\n';
  }
}

}  // namespace volley::cli
