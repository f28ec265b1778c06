#include "cli/command/help.hpp"

#include <algorithm>

#include "cli/command/descriptions.hpp"
#include "cli/console/message.hpp"
#include "cli/input/groups.hpp"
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
  constexpr const char* suffixes[] = {"", "", "", "_x,_y,_z", "_x,_y,_z,_w"};
  return concat(field.name, suffixes[field.width()]);
}

std::string default_of(const Field& field) {
  if (field.required) return "required";
  if (field.role == schema::Role::target_index) return "with TARGETS";
  if (field.has_no_default) return "optional";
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

const char* meaning_of(std::span<const char* const> meanings, const schema::Table& table,
                       const Field& field) {
  return meanings[static_cast<std::size_t>(&field - table.begin())];
}

/// Those of `owner`, which is the command's kernel or the target set.
std::string list_inputs(std::string_view title, const schema::Kernel& owner,
                        const schema::Kernel& command) {
  std::string text = concat(title, ", with [defaults]:\n");
  for (const Field& field : owner.inputs) {
    if (field.width() == 0 || !is_read_by(command, field)) continue;
    text += concat("  ", padded(column_names(field), 30), padded(default_of(field), 14),
                   range_of(field), field.angle ? "; radians, or 30deg" : "",
                   field.role == schema::Role::target ? "; in TARGETS if given" : "",
                   field.opt_in ? concat("; after --with ", name_of(field.group)) : "", "\n      ",
                   meaning_of(description_of(owner).inputs, owner.inputs, field), "\n");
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
  const char* meaning = meaning_of(description_of(kernel).inputs, kernel.inputs, field);
  if (field.has_no_default) return meaning;
  return concat(meaning, " ", join(field.words), field.words.empty() ? "" : " ", default_of(field));
}

std::string describe_columns(const schema::Kernel& kernel) {
  const Description& description = description_of(kernel);
  std::string text = kernel.queries_set
                         ? list_inputs(concat("Columns of ", description.rows), kernel, kernel) +
                               list_inputs("Columns of TARGETS", schema::target_set, kernel)
                         : list_inputs("Input columns", kernel, kernel);
  text += "Output columns:";
  for (const Field& field : kernel.outputs) {
    text += concat("\n  ", padded(column_names(field), 30),
                   field.words.empty() ? "" : join(field.words) + ". ",
                   meaning_of(description.outputs, kernel.outputs, field));
  }
  if (text.find("_z") != text.npos) text += "\n\nA file whose vectors have no _z columns is 2D.";
  return text;
}

std::string describe_build() {
  return concat("volley ", volley_version(), "\nisas: ", join(usable_isa_names(), " "),
                "\ndefault isa: ", volley_isa_name(volley_best_isa()),
                "\nthreads: ", volley_max_threads(), "\n");
}

}  // namespace volley::cli
