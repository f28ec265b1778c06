#include "cli/command/help.hpp"

#include <algorithm>

#include "cli/console/message.hpp"
#include "cli/solve/library.hpp"

namespace volley::cli {
namespace {

using schema::Domain;
using schema::Field;

constexpr std::pair<std::string_view, const char*> descriptions[] = {
    {"intercept", "Aim a straight shot at a moving target"},
    {"ballistic", "Aim a lobbed or powered shot at a moving target"},
    {"bat_ball", "Find the first contact of a ball and a swung bat"},
    {"flight", "Find where a ball is at a given time"},
    {"crossing", "Find when and where a ball passes a plane"},
    {"approach", "Tell whether a ball is coming at an observer"},
    {"select_target", "Pick each shooter's soonest intercept among many targets"},
    {"roots", "Find the real roots of c4 x^4 + c3 x^3 + c2 x^2 + c1 x + c0"},
    {"integrator", "The engine's stepping"},
    {"step", "The engine's time step, such as 0.02 or 1/30; not with exact"},
    {"motion", "How the bat moves within the frame"},
    {"pivot", "The point of a rigid bat that moves straight: knob 0, tip 1 [0]"},
    {"sense", "Which crossings count, by the normal"},
};

std::string description_of(std::string_view name) {
  for (const auto& [described, description] : descriptions) {
    if (described == name) return description;
  }
  return std::string(name);
}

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

std::string summary_of(const schema::Kernel& kernel) { return description_of(kernel.name); }

std::string describe_flag(const Field& field) {
  if (field.words.empty()) return description_of(field.name);
  return concat(description_of(field.name), ": ", join(field.words), " ", default_of(field));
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
