#include "cli/input/input_file.hpp"

#include <algorithm>
#include <limits>

#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"

namespace volley::cli {

InputFile::InputFile(Source& source, ColumnMatcher matcher, const SolveRequest& request,
                     Console& console)
    : source_(source), console_(console), reader_(source) {
  try {
    read_header(matcher, request);
    inputs_ = matcher.given_inputs();
    if (matcher.role() == FileRole::rows) kept_ = KeptCells(request.kept, header_);
    if (request.velocity_plane) plan_velocity_plane(*request.velocity_plane);
  } catch (const BadCell& bad) {
    throw Failure(message(bad));
  }
  numbers_ = NumberReader(request.decimal_mark, header_.separator);
  std::vector<Component> components;
  components.reserve(inputs_.size());
  for (const Input& input : inputs_) components.push_back(input.component);
  rows_ = Rows(components, request.machine.precision);
}

void InputFile::plan_velocity_plane(const AxisPlane& plane) {
  const std::string obstacle = VelocityPlane::obstacle(plane, inputs_);
  if (!obstacle.empty()) throw BadCell{{header_.line, no_column}, obstacle};
  velocity_plane_.emplace(plane, inputs_);
}

void InputFile::read_header(ColumnMatcher& matcher, const SolveRequest& request) {
  const auto file = static_cast<std::size_t>(matcher.role());
  const bool is_given = file < request.headers.size() && !request.headers[file].empty();
  header_ = is_given ? given_header(reader_, request.headers[file])
                     : find_header(reader_, matcher.expected_columns());
  if (header_.names.empty()) {
    throw Failure(concat(source_.name(), ": line 1: no header; the file is empty or is not CSV"));
  }
  matcher.match(header_);
  for (const BadCell& remark : matcher.remarks()) console_.note(message(remark));
  const std::string header_line = concat(source_.name(), ": line ", header_.line, ": ");
  const std::string shortfall = matcher.shortfall();
  if (!shortfall.empty()) {
    const char* hint = ". If the file has no header, name its columns with --header";
    throw Failure(concat(header_line, shortfall, header_.looks_like_a_row() ? hint : ""));
  }
  if (header_.lines_above > 0) {
    console_.note(concat(header_line, "this is the header; skipped ",
                         count_of(header_.lines_above, "line"), " above it"));
  }
}

bool InputFile::read_rows(std::size_t count) {
  try {
    const std::size_t first = rows_.size();
    const Record* record = nullptr;
    while ((record = reader_.next(header_.separator)) != nullptr) {
      if (!record->is_empty()) add_row(*record);
      if (rows_.size() - first == count || kept_.is_full()) break;
      if (reader_.would_wait() && !numbers_.is_in_doubt()) break;
    }
    numbers_.expect_no_doubt();
    if (record == nullptr) point_out_summary_row();
    return record != nullptr;
  } catch (const BadCell& bad) {
    throw Failure(message(bad));
  }
}

/// A spreadsheet's totals look like any other row, but for their label.
void InputFile::point_out_summary_row() {
  constexpr std::string_view labels[] = {"total", "totals", "grandtotal", "sum", "average", "mean"};
  if (std::find(std::begin(labels), std::end(labels), name_key(last_label_)) == std::end(labels)) {
    return;
  }
  console_.note(
      message({{last_line_, 0},
               concat(in_quotes(last_label_), " looks like a summary, but is read as a row")}));
}

void InputFile::forget_rows() {
  rows_.resize(0);
  kept_.forget_rows();
  lines_.clear();
  flawed_cells_.clear();
}

/// A row of another width may have its cells under the wrong names, so it never passes silently.
void InputFile::check_width(const Record& record) {
  const std::size_t width = record.cells.size();
  if (width == header_.names.size()) return;
  const auto fault_at = [&](std::size_t column, std::string_view remark) {
    return BadCell{{record.line, column},
                   concat("the row has ", count_of(width, "cell"), " and the header ",
                          header_.names.size(), remark)};
  };
  for (const Input& input : inputs_) {
    if (input.column && *input.column >= width) throw fault_at(*input.column, "");
  }
  for (std::size_t column = header_.names.size(); column < width; ++column) {
    if (record.cells[column].empty()) continue;
    throw fault_at(column, header_.separator == ','
                               ? "; a comma in a number or a text needs quotes around the cell"
                               : "");
  }
  if (has_met_ragged_row_) return;
  has_met_ragged_row_ = true;
  console_.note(message(
      fault_at(std::min(width, header_.names.size()), "; reading such rows from the left")));
}

void InputFile::add_row(const Record& record) {
  check_width(record);
  const std::size_t row = rows_.size();
  rows_.resize(row + 1);
  kept_.add_row(record);
  lines_.push_back(record.line);
  last_line_ = record.line;
  last_label_ = record.cells.front();
  bool is_flawed = false;
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    const Input& input = inputs_[index];
    const Value value = input.value
                            ? Value{*input.value}
                            : read_value(record.cells[*input.column], input.field(),
                                         rows_.precision(), numbers_, {record.line, *input.column});
    rows_.set(row, index, value.number);
    if (value.flaw == Flaw::none || is_flawed) continue;
    is_flawed = true;
    flawed_cells_.push_back({row, index, value.flaw});
  }
  if (!is_flawed && velocity_plane_ && !velocity_plane_->move_to_position(rows_, row)) {
    is_flawed = true;
    flawed_cells_.push_back({row, velocity_plane_->normal_velocity(), Flaw::off_the_path});
  }
  // Every table starts with real numbers, and integers have no NaN of their own.
  if (is_flawed) rows_.set(row, 0, std::numeric_limits<double>::quiet_NaN());
}

const InputFile::FlawedCell* InputFile::flawed_cell(std::size_t row) const {
  const auto found = std::partition_point(flawed_cells_.begin(), flawed_cells_.end(),
                                          [&](const FlawedCell& cell) { return cell.row < row; });
  return found != flawed_cells_.end() && found->row == row ? &*found : nullptr;
}

std::string InputFile::where(std::size_t row, std::size_t input) const {
  return where_on_line(lines_[row], input);
}

std::string InputFile::where_in_header(std::size_t input) const {
  return where_on_line(header_.line, input);
}

std::string InputFile::where_on_line(std::size_t line, std::size_t input) const {
  if (inputs_[input].column) return where({line, *inputs_[input].column});
  return concat(source_.name(), ": line ", line, ", ", inputs_[input].value_flag, " ",
                inputs_[input].component.name());
}

std::string InputFile::where(Place place) const {
  std::string text = concat(source_.name(), ": line ", place.line);
  if (place.column != no_column) text += concat(", column ", place.column + 1);
  if (place.column < header_.names.size() && !header_.names[place.column].empty()) {
    text += concat(" (", printable(header_.names[place.column]), ")");
  }
  return text;
}

std::string InputFile::message(const BadCell& bad) const {
  return concat(where(bad.place), ": ", bad.cause);
}

}  // namespace volley::cli
