#include "batch/kernel_rules.hpp"

#include <cinttypes>
#include <cstring>

#include "batch/error.hpp"

namespace volley::batch {
namespace {

using schema::Check;
using schema::Field;

class RuleChecker {
 public:
  RuleChecker(std::size_t real_bytes, const std::byte* inputs, volley_error* error)
      : is_float_(real_bytes == sizeof(float)), inputs_(inputs), error_(error) {}

  std::int32_t check(const schema::Rule& rule) const {
    const Field& field = *rule.field;
    switch (rule.check) {
      case Check::known_choice:
        return check_choice(field);
      case Check::within_limits:
        return check_limits(field);
      case Check::time_step:
        return check_step(field, *rule.other);
      case Check::needs:
        if (!is_given(field) || is_given(*rule.other)) break;
        return fail(error_, VOLLEY_ERROR_MISSING_INPUT, rule.other->name,
                    "this input is required with %s", field.name);
      case Check::excludes:
        if (!is_given(field) || !is_given(*rule.other)) break;
        return fail(error_, VOLLEY_ERROR_BAD_OPTION, field.name,
                    "cannot be given together with %s; choose one", rule.other->name);
    }
    return VOLLEY_OK;
  }

 private:
  template <class Value>
  Value read(std::size_t offset) const {
    Value value;
    std::memcpy(&value, inputs_ + offset, sizeof value);
    return value;
  }

  /// Every form of a field has its last 2D column: y, or z of a spin, or w.
  bool is_given(const Field& field) const {
    const std::size_t axis = field.width() - (field.width() == 3 && !field.axial ? 2 : 1);
    return read<volley_column>(field.offset + axis * sizeof(volley_column)).kind != VOLLEY_UNSET;
  }

  std::int32_t check_choice(const Field& field) const {
    const auto choice = read<std::uint64_t>(field.offset);
    if (choice < field.words.size()) return VOLLEY_OK;
    return fail(error_, VOLLEY_ERROR_BAD_OPTION, field.name, "%" PRIu64 " is not a known value",
                choice);
  }

  std::int32_t check_limits(const Field& field) const {
    const auto number = read<double>(field.offset);
    const auto [least, most] = is_float_ ? field.limits_f32 : field.limits_f64;
    // A limit that the caller wrote as a float literal may lie just outside.
    const auto is_limit = [&](double limit) { return number == static_cast<float>(limit); };
    if (number == 0 || (number >= least && number <= most) || is_limit(least) || is_limit(most))
      return VOLLEY_OK;
    const bool by_precision = field.limits_f32.least != field.limits_f64.least;
    const char* precision = is_float_ ? " in float" : " in double";
    return fail(error_, VOLLEY_ERROR_BAD_OPTION, field.name, "must be from %g to %g%s, not %g",
                least, most, by_precision ? precision : "", number);
  }

  std::int32_t check_step(const Field& field, const Field& integrator_field) const {
    const auto integrator = read<std::uint64_t>(integrator_field.offset);
    const auto step = read<double>(field.offset);
    if (static_cast<Integrator>(integrator) == Integrator::exact) {
      if (step == 0) return VOLLEY_OK;
      return fail(error_, VOLLEY_ERROR_BAD_OPTION, field.name,
                  "the exact integrator takes no step; choose the engine's integrator");
    }
    const double rounded = is_float_ ? static_cast<float>(step) : step;
    if (rounded > 0 && rounded < schema::infinity) return VOLLEY_OK;
    return fail(error_, VOLLEY_ERROR_BAD_OPTION, field.name,
                "the %s integrator needs the engine's time step, finite and above 0, not %g",
                integrator_field.words[integrator], step);
  }

  bool is_float_;
  const std::byte* inputs_;
  volley_error* error_;
};

}  // namespace

std::int32_t check_kernel_rules(const schema::Kernel& kernel, std::size_t real_bytes,
                                const std::byte* inputs, volley_error* error) {
  const RuleChecker checker(real_bytes, inputs, error);
  for (const schema::Rule& rule : kernel.rules) {
    if (const std::int32_t code = checker.check(rule)) return code;
  }
  return VOLLEY_OK;
}

}  // namespace volley::batch
