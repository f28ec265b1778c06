#include "cli/solve/explain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "cli/console/message.hpp"

namespace volley::cli {
namespace {

using schema::Domain;
using Vector = std::array<double, 3>;

double length(const Vector& vector) { return std::hypot(vector[0], vector[1], vector[2]); }

/// One row's values by name. An absent one reads as 0.
struct Row {
  const InputFile& file;
  std::size_t row;

  std::size_t size() const { return file.inputs().size(); }
  const schema::Field& field(std::size_t input) const { return file.inputs()[input].field(); }
  double at(std::size_t input) const { return file.rows().get(row, input); }

  std::size_t find(std::string_view name, std::size_t axis = 0) const {
    std::size_t input = 0;
    while (input < size() &&
           (name != field(input).name || file.inputs()[input].component.axis != axis)) {
      ++input;
    }
    return input;
  }
  bool has(std::string_view name) const { return find(name) < size(); }
  double get(std::string_view name, std::size_t axis = 0) const {
    const std::size_t input = find(name, axis);
    return input < size() ? at(input) : 0;
  }
  Vector vector(std::string_view name) const { return {get(name, 0), get(name, 1), get(name, 2)}; }

  std::string blame(std::size_t input, std::string_view cause) const {
    return concat(file.where(row, input), ": ", cause);
  }
};

/// The call's time step, or 0.
double step_of(const schema::Kernel& kernel, const std::vector<CallOption>& options) {
  for (const schema::Rule& rule : kernel.rules) {
    for (const auto& [field, value] : options) {
      if (rule.check == schema::Check::time_step && rule.field == field) return value;
    }
  }
  return 0;
}

std::string domain_fault(const Row& row, std::size_t input) {
  const schema::Field& field = row.field(input);
  const double value = row.at(input);
  if (field.domain == Domain::non_zero && row.vector(field.name) == Vector{} &&
      row.get(field.name, 3) == 0) {
    return concat(field.name, " must not be the zero ",
                  field.width() == 4 ? "quaternion" : "vector");
  }
  if (schema::contains(field.domain, value)) return {};
  if (std::isnan(value)) return "the value is NaN";
  if (std::isinf(value) && !schema::contains(field.domain, schema::infinity)) {
    return "the value must be finite";
  }
  const std::string number = rounded(value);
  const char* in_degrees = "; for degrees write such as 30deg";
  if (field.domain == Domain::fraction) return number + " must be from 0 to 1";
  if (field.domain == Domain::half_turn) return number + " must be from 0 to pi" + in_degrees;
  if (field.domain == Domain::elevation) return number + " must be from -pi/2 to pi/2" + in_degrees;
  if (!schema::contains(field.domain, 0)) return number + " must be above 0";
  return number + " is negative; it must be 0 or more";
}

std::string target_fault(const Row& row, const InputFile& targets) {
  const double index = row.get("target_index");
  const std::size_t count = targets.rows().size();
  if (index == -1) return {};
  const auto number = static_cast<long long>(index);
  if (index < 0 || index >= static_cast<double>(count)) {
    return row.blame(row.find("target_index"),
                     concat(number, " is out of range: ", targets.source().name(), " has ",
                            count_of(count, "target"), ", counted from 0"));
  }
  const std::string cause = explain_bad_value(targets, static_cast<std::size_t>(index));
  if (cause.empty()) return {};
  return row.blame(row.find("target_index"), concat("target ", number, " is invalid: ", cause));
}

std::string drag_fault(const Row& row, Integrator integrator, double step) {
  const double drag = row.get("drag");
  double kept = 1 - drag * step;  // the share of its velocity that a body keeps over a step
  if (integrator == Integrator::box2d_2 || integrator == Integrator::box2d_3) {
    kept = 1 / (1 + drag * step);
  } else if (integrator == Integrator::bullet_physics) {
    if (drag >= 1) return row.blame(row.find("drag"), "bullet_physics needs a drag below 1");
    kept = std::pow(1 - drag, step);
  }
  constexpr double least_kept = 0.01 * (1 + 1e-4);  // the kernel may round across its limit
  if (kept >= least_kept) return {};
  return row.blame(row.find("drag"),
                   concat("a drag of ", rounded(drag), " takes over 99% of the velocity in one ",
                          schema::integrator_words[static_cast<std::size_t>(integrator)],
                          " step of ", rounded(step)));
}

std::string rigid_swing_fault(const Row& row) {
  constexpr const char* ends[][2] = {{"knob_from", "tip_from"}, {"knob_to", "tip_to"}};
  Vector axes[2];
  for (std::size_t end = 0; end < 2; ++end) {
    const auto [knob, tip] = ends[end];
    Vector& axis = axes[end];
    for (std::size_t i = 0; i < 3; ++i) axis[i] = row.get(tip, i) - row.get(knob, i);
    const double bat_length = length(axis);
    if (bat_length == 0) {
      return row.blame(row.find(tip),
                       concat(tip, " equals ", knob, ", and a rigid bat cannot have zero length"));
    }
    for (double& component : axis) component /= bat_length;
  }
  const double cosine = axes[0][0] * axes[1][0] + axes[0][1] * axes[1][1] + axes[0][2] * axes[1][2];
  const double degrees = std::acos(std::clamp(cosine, -1.0, 1.0)) * 180 / std::numbers::pi;
  if (!(degrees > 178.99)) return {};  // the kernel may round across its limit
  return row.blame(row.find("tip_to"), concat("the bat turns by ", rounded(degrees),
                                              " degrees, and rigid motion allows at most 179"));
}

std::string polynomial_fault(const Row& row) {
  if (row.has("lower") && row.has("upper") && row.get("lower") > row.get("upper")) {
    return row.blame(row.find("lower"), "lower is above upper");
  }
  for (std::size_t input = 0; input < row.size(); ++input) {
    const bool is_coefficient = row.field(input).domain == Domain::finite;
    if (is_coefficient && row.at(input) != 0) return {};
  }
  return row.blame(0, "all coefficients are zero");
}

std::string corner_fault(const Row& row) {
  const double largest = std::min(row.get("half_size", 0), row.get("half_size", 1));
  if (row.get("corner_radius") <= largest) return {};
  return row.blame(row.find("corner_radius"),
                   concat("it must be at most ", rounded(largest),
                          ", the smaller of half_size_x and half_size_y"));
}

/// A throw takes its up from gravity, unless its time is given.
std::string throw_fault(const Row& row) {
  if (row.has("flight_time") || row.vector("gravity") != Vector{}) return {};
  return row.blame(row.find("gravity"), "gravity must not be 0, except with flight_time");
}

/// For a row whose values are all sound.
std::string air_fault(const Row& row, Integrator integrator) {
  for (const char* coefficient : {"air_drag", "spin_drag", "magnus"}) {
    if (row.get(coefficient) == 0) continue;
    const bool is_stepped = integrator != Integrator::exact;
    if (row.get("time") < 0) {
      return row.blame(row.find("time"),
                       is_stepped ? "a stepped flight in air cannot be rewound"
                                  : "rewound this far in air, the speed grows without bound");
    }
    return row.blame(row.find(coefficient),
                     is_stepped
                         ? "this flight in air needs over 65,536 ticks, or its ticks are unstable"
                         : "this flight in air needs over 4,096 steps");
  }
  return {};
}

/// What is left is a row too long, large or small to compute. Blames the value furthest from 1.
std::string scale_fault(const Row& row, Integrator integrator) {
  std::size_t furthest = 0;
  double most_digits = 0;
  for (std::size_t input = 0; input < row.size(); ++input) {
    const double digits = std::abs(std::log10(std::abs(row.at(input))));
    if (row.field(input).element != schema::Element::real || !std::isfinite(digits)) continue;
    if (digits <= most_digits) continue;
    furthest = input;
    most_digits = digits;
  }
  if (most_digits <= (row.file.rows().precision() == Precision::f32 ? 9 : 60)) {
    if (std::string cause = air_fault(row, integrator); !cause.empty()) return cause;
  }
  const char* range =
      row.file.rows().precision() == Precision::f32 ? "1e-6 to 1e9 in f32" : "1e-60 to 1e60 in f64";
  return row.blame(furthest,
                   concat("the row's distances, speeds or times leave the range of ", range, "; ",
                          rounded(row.at(furthest)), " is its most extreme value"));
}

}  // namespace

std::string explain_bad_value(const InputFile& file, std::size_t row_number) {
  const Row row{file, row_number};
  if (const InputFile::FlawedCell* cell = file.flawed_cell(row_number)) {
    return row.blame(cell->input,
                     describe(cell->flaw, row.field(cell->input), file.rows().precision()));
  }
  for (std::size_t input = 0; input < row.size(); ++input) {
    const std::string cause = domain_fault(row, input);
    if (!cause.empty()) return row.blame(input, cause);
  }
  return {};
}

std::string explain_invalid_row(const schema::Kernel& kernel, const InputFile& file,
                                std::size_t row_number, const InputFile* targets,
                                const std::vector<CallOption>& options) {
  const Row row{file, row_number};
  const auto integrator = choice<Integrator>(options);
  std::string text = explain_bad_value(file, row_number);
  if (text.empty() && targets != nullptr && row.has("target_index")) {
    text = target_fault(row, *targets);
  }
  if (text.empty() && row.has("drag")) text = drag_fault(row, integrator, step_of(kernel, options));
  if (text.empty() && choice<Motion>(options) == Motion::rigid) text = rigid_swing_fault(row);
  if (text.empty() && kernel.id == schema::KernelId::roots) text = polynomial_fault(row);
  if (text.empty() && row.has("corner_radius")) text = corner_fault(row);
  if (text.empty() && kernel.inputs.find("flight_time") != nullptr) text = throw_fault(row);
  return text.empty() ? scale_fault(row, integrator) : text;
}

}  // namespace volley::cli
