#include "cli/solve/library.hpp"

#include <cstring>
#include <new>

#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"

namespace volley::cli {
namespace {

template <class Call>
void checked(const schema::Kernel& kernel, const Machine& machine, Call call) {
  const volley_options options = machine.options();
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};
  const std::int32_t code = call(&options, &error);
  if (code == VOLLEY_OK) return;
  // The message starts with the field's name, which for an option is that of its flag.
  const schema::Field* field = kernel.inputs.find(error.field);
  const bool is_flag = code == VOLLEY_ERROR_BAD_OPTION && (field == nullptr || field->width() == 0);
  throw Failure(concat(is_flag ? "--" : "", error.message));
}

}  // namespace

void KernelCall::build_targets(std::size_t count, const void* inputs) {
  if (!targets_) targets_.reset(volley_target_set_create());
  if (!targets_) throw std::bad_alloc();
  const auto build = machine_.precision == Precision::f32 ? volley_target_set_build_f32
                                                          : volley_target_set_build_f64;
  volley_target_set_inputs typed;
  std::memcpy(&typed, inputs, sizeof typed);
  checked(schema::target_set, machine_, [&](const volley_options* options, volley_error* error) {
    return build(count, targets_.get(), &typed, options, error);
  });
}

void KernelCall::solve(std::size_t count, const void* inputs, const void* outputs) const {
  const auto function = machine_.precision == Precision::f32 ? entry_.f32 : entry_.f64;
  checked(*entry_.kernel, machine_, [&](const volley_options* options, volley_error* error) {
    return function(count, targets_.get(), inputs, outputs, options, error);
  });
}

std::vector<std::string> usable_isa_names() {
  std::vector<std::string> names;
  for (std::uint32_t isa = VOLLEY_ISA_PORTABLE; volley_isa_name(isa) != nullptr; ++isa) {
    if (volley_isa_available(isa) != 0) names.emplace_back(volley_isa_name(isa));
  }
  return names;
}

std::uint32_t isa_named(std::string_view name) {
  const std::string key = name_key(name);
  if (key == "auto" || key == "automatic") return VOLLEY_ISA_AUTOMATIC;
  for (std::uint32_t isa = VOLLEY_ISA_PORTABLE; volley_isa_name(isa) != nullptr; ++isa) {
    if (key == volley_isa_name(isa) && volley_isa_available(isa) != 0) return isa;
  }
  throw Failure(concat("--isa: ", in_quotes(name),
                       " is not one of those usable here: ", join(usable_isa_names())));
}

}  // namespace volley::cli
