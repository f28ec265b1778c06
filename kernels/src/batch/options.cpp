#include "batch/options.hpp"

#include "batch/sized_struct.hpp"
#include "batch/threads.hpp"

namespace volley::batch {
namespace {

template <class Value>
Value read(const std::byte* at) {
  Value value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

}  // namespace

std::int32_t read_options(const Call& call, Plan& plan) {
  volley_options options{};
  if (call.options != nullptr) {
    std::byte spare[sizeof options];
    const std::byte* known = nullptr;
    if (const std::int32_t code =
            read_sized_struct(call.options, sizeof options, "options", spare, known, call.error))
      return code;
    options = read<volley_options>(known);
  }

  if (options.has_rows > 1 ||
      (options.has_rows == 0 && (options.first_row | options.end_row) != 0)) {
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "rows", "a row range needs `has_rows` = 1");
  }
  if (options.first_row > options.end_row || options.end_row > call.count) {
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "rows",
                "%" PRIu64 " to %" PRIu64 " is no range of the call's %zu rows", options.first_row,
                options.end_row, call.count);
  }
  plan.has_rows = options.has_rows == 1;
  plan.first_row = static_cast<std::size_t>(options.first_row);
  plan.end_row = plan.has_rows ? static_cast<std::size_t>(options.end_row) : call.count;
  const std::size_t rows = plan.end_row - plan.first_row;

  if (options.threads < -1) {
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "threads", "must be -1 (all) or more, not %d",
                options.threads);
  }
  plan.threads = 1;
  if ((options.threads == -1 || options.threads > 1) && rows >= 2 * call.kernel.rows_per_thread) {
    const auto allowed = static_cast<std::size_t>(usable_threads(options.threads));
    plan.threads = static_cast<int>(std::min(allowed, rows / call.kernel.rows_per_thread));
  }

  // A lone row is quickest in scalar registers, where it needs no copy. The bits are the same.
  if (options.isa == VOLLEY_ISA_AUTOMATIC) {
    options.isa = rows == 1 && call.kernel.lone_row_is_scalar ? std::uint32_t{VOLLEY_ISA_PORTABLE}
                                                              : volley_best_isa();
  }
  const IsaEntryPoints* isa = entry_points_for(options.isa);
  if (isa == nullptr) {
    const char* name = volley_isa_name(options.isa);
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "isa",
                "%s is not available in this build on this CPU",
                name != nullptr ? name : "an unknown instruction set");
  }
  plan.entry_points = call.real_bytes == sizeof(float) ? &isa->f32 : &isa->f64;
  return VOLLEY_OK;
}

}  // namespace volley::batch
