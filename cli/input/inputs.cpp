#include "cli/input/inputs.hpp"

#include <algorithm>
#include <span>

#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"
#include "cli/input/values.hpp"

namespace volley::cli {
namespace {

/// The argument of --set or --column.
struct Assignment {
  std::string option;       // for messages
  std::span<Input> inputs;  // one, or a vector's three
  std::string_view text;
};

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t comma = text.find(',');
    parts.push_back(without_invisible_padding(text.substr(0, comma)));
    if (comma == text.npos) return parts;
    text.remove_prefix(comma + 1);
  }
}

[[noreturn]] void fail_on_unknown_name(const std::string& option, const std::string& key,
                                       const schema::Kernel& kernel,
                                       const std::vector<Input>& inputs) {
  for (const schema::Field& field : kernel.inputs) {
    if (key != name_key(field.name)) continue;
    throw Failure(concat(option, ": this holds for the whole call; give it as --", field.name));
  }
  std::vector<const char*> names;
  for (const Input& input : inputs) {
    if (input.component.axis == 0) names.push_back(input.field().name);
  }
  throw Failure(concat(option, ": there is no such input; the inputs are ", join(names)));
}

Assignment read_assignment(std::string_view flag, std::string_view argument,
                           const schema::Kernel& kernel, std::vector<Input>& inputs) {
  const std::size_t equals = argument.find('=');
  if (equals == argument.npos) {
    throw Failure(concat(flag, " ", in_quotes(argument),
                         ": expected NAME=", flag == "--set" ? "VALUE" : "COLUMN"));
  }
  const std::string key = name_key(argument.substr(0, equals));
  Assignment assignment{
      concat(flag, " ", argument.substr(0, equals)), {}, argument.substr(equals + 1)};
  for (Input& input : inputs) {
    if (key == input.key) {
      assignment.inputs = {&input, 1};
    } else if (key == input.field_key && input.component.axis == 0) {
      assignment.inputs = {&input, input.field().width()};
    }
  }
  if (assignment.inputs.empty()) fail_on_unknown_name(assignment.option, key, kernel, inputs);
  return assignment;
}

/// The input for one axis of an assignment, if no other has claimed it.
Input& claim(const Assignment& assignment, std::size_t axis) {
  Input& input = assignment.inputs[axis];
  if (input.value || input.is_renamed || input.column_name.empty()) {
    throw Failure(concat(assignment.option, ": ", input.component.name(), " is given twice"));
  }
  return input;
}

/// The text for each axis. A vector given as X,Y does not take its z from the file.
std::vector<std::string_view> parts_of(const Assignment& assignment) {
  if (assignment.inputs.size() == 1) return {assignment.text};
  std::vector<std::string_view> parts = split_at_commas(assignment.text);
  if (parts.size() != 2 && parts.size() != 3) {
    throw Failure(concat(assignment.option, ": a vector takes X,Y or X,Y,Z, not ",
                         in_quotes(assignment.text)));
  }
  if (parts.size() == 2) claim(assignment, 2).column_name.clear();
  return parts;
}

void apply_value(const Assignment& assignment, Precision precision) {
  std::size_t axis = 0;
  for (const std::string_view part : parts_of(assignment)) {
    Input& input = claim(assignment, axis++);
    input.value = read_argument(part, input.field(), precision, assignment.option);
  }
}

void apply_rename(const Assignment& assignment) {
  std::size_t axis = 0;
  for (const std::string_view part : parts_of(assignment)) {
    if (name_key(part).empty()) throw Failure(assignment.option + ": the column has no name");
    Input& input = claim(assignment, axis++);
    input.column_name = part;
    input.is_renamed = true;
  }
}

/// A number, or a fraction such as 1/30, as time steps are known.
double read_fraction(std::string_view text, const schema::Field& field, Precision precision,
                     std::string_view flag) {
  const std::size_t slash = text.find('/');
  const double numerator = read_argument(text.substr(0, slash), field, precision, flag);
  if (slash == text.npos) return numerator;
  return numerator / read_argument(text.substr(slash + 1), field, precision, flag);
}

}  // namespace

std::vector<Input> plan_inputs(const SolveRequest& request) {
  const schema::Kernel& kernel = request.kernel();
  std::vector<Input> inputs;
  const auto add = [&](Component component, bool is_in_targets_file) {
    inputs.push_back({.component = component,
                      .key = name_key(component.name()),
                      .field_key = name_key(component.field->name),
                      .is_in_targets_file = is_in_targets_file,
                      .column_name = component.name()});
  };
  for (const Component component : components_of(kernel.inputs)) {
    add(component, request.files.size() > 1 && component.field->role == schema::Role::target);
  }
  if (has_target_set(kernel)) {
    for (const Component component : components_of(schema::target_set.inputs)) add(component, true);
  }
  for (const std::string& argument : request.values) {
    apply_value(read_assignment("--set", argument, kernel, inputs), request.machine.precision);
  }
  for (const std::string& argument : request.renames) {
    apply_rename(read_assignment("--column", argument, kernel, inputs));
  }
  return inputs;
}

std::vector<CallOption> read_call_options(const SolveRequest& request) {
  std::vector<CallOption> options;
  for (const schema::Field& field : request.kernel().inputs) {
    if (field.width() > 0) continue;
    options.push_back({&field, field.fallback});
    for (const auto& [flag_field, text] : request.flags) {
      if (flag_field != &field) continue;
      const auto read = field.shape == schema::Shape::number ? read_fraction : read_argument;
      options.back().value = read(text, field, request.machine.precision, concat("--", field.name));
    }
  }
  return options;
}

}  // namespace volley::cli
