#include "cli/command/help.hpp"

#include <algorithm>

#include "cli/command/descriptions.hpp"
#include "cli/console/message.hpp"
#include "cli/solve/library.hpp"

namespace volley::cli {
namespace {

using schema::Domain;
using schema::Field;

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(width, text.size() + 1), ' ');
  return text;
}

std::string column_names(const Field& field) {
  return concat(field.name, field.shape == schema::Shape::vector ? "_x,_y,_z" : "");
}

std::string default_of(const Field& field) {
  if (field.required) return "required";
  if (field.role == schema::Role::target_index) return "with TARGETS";
  if (field.fallback_field != nullptr) return concat("[", field.fallback_field, "]");
  if (!field.words.empty()) {
    return concat("[", field.words[static_cast<std::size_t>(field.fallback)], "]");
  }
  return field.fallback == schema::all_bits ? "[all bits]"
                                            : concat("[", rounded(field.fallback), "]");
}

std::string range_of(const Field& field) {
  if (!field.words.empty()) return join(field.words, " or ");
  if (field.element == schema::Element::u32) return "32 bits, such as 5 or 0x5";
  if (field.element == schema::Element::i32) return "a row of TARGETS from 0, or -1";
  switch (field.domain) {
    case Domain::finite:
      return "finite";
    case Domain::non_negative:
      return "0 or more";
    case Domain::non_negative_or_infinite:
      return "0 or more, or inf";
    case Domain::positive:
      return "above 0";
    case Domain::not_nan:
      return "may be -inf or inf";
    case Domain::non_zero:
      return "not zero";
    case Domain::positive_or_infinite:
      return "above 0, or inf";
    case Domain::fraction:
      return "0 to 1";
    case Domain::half_turn:
      return "0 to pi";
    case Domain::elevation:
      return "-pi/2 to pi/2";
  }
  return {};
}

std::string list_inputs(std::string_view title, const schema::Table& table) {
  std::string text = concat(title, ", with [defaults]:\n");
  for (const Field& field : table) {
    if (field.width() == 0) continue;
    text += concat("  ", padded(column_names(field), 30), padded(default_of(field), 14),
                   range_of(field),
                   field.role == schema::Role::target ? "; in TARGETS if given" : "", "\n");
  }
  return text + "\n";
}

}  // namespace

std::string command_name(std::string name) {
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

std::string summary_of(const schema::Kernel& kernel) { return description_of(kernel).summary; }

std::string describe_flag(const schema::Kernel& kernel, const Field& field) {
  const char* meaning =
      description_of(kernel).inputs[static_cast<std::size_t>(&field - kernel.inputs.begin())];
  if (field.has_no_default) return meaning;
  return concat(meaning, " ", join(field.words), field.words.empty() ? "" : " ", default_of(field));
}

std::string describe_columns(const schema::Kernel& kernel) {
  std::string text = has_target_set(kernel)
                         ? list_inputs("Columns of SHOOTERS", kernel.inputs) +
                               list_inputs("Columns of TARGETS", schema::target_set.inputs)
                         : list_inputs("Input columns", kernel.inputs);
  text += "Output columns:";
  for (const Field& field : kernel.outputs) {
    text += "\n  ";
    text +=
        (field.words.empty() ? column_names(field) : padded(field.name, 30) + join(field.words));
  }
  if (text.find("_z") != text.npos) text += "\n\nA file without _z columns is 2D.";
  return text;
}

std::string describe_build() {
  return concat("volley ", volley_version(), "\nisas: ", join(usable_isa_names(), " "),
                "\ndefault isa: ", volley_isa_name(volley_best_isa()),
                "\nthreads: ", volley_max_threads(), "\n");
}

}  // namespace volley::cli
