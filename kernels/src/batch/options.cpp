#include "batch/options.hpp"

#include <algorithm>
#include <cinttypes>

#include "batch/sized_struct.hpp"
#include "threads/threads.hpp"

namespace volley::batch {
namespace {

std::int32_t read_rows(const Call& call, const volley_options& options, Settings& settings) {
  if (options.has_rows > 1 ||
      (options.has_rows == 0 && (options.first_row | options.end_row) != 0)) {
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "rows", "a row range needs `has_rows` = 1");
  }
  if (options.first_row > options.end_row || options.end_row > call.count) {
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "rows",
                "%" PRIu64 " to %" PRIu64 " is no range of the call's %zu rows", options.first_row,
                options.end_row, call.count);
  }
  settings.has_rows = options.has_rows == 1;
  settings.first_row = static_cast<std::size_t>(options.first_row);
  settings.end_row = settings.has_rows ? static_cast<std::size_t>(options.end_row) : call.count;
  return VOLLEY_OK;
}

std::int32_t choose_threads(const Call& call, int requested, Settings& settings) {
  if (requested < -1) {
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "threads", "must be -1 (all) or more, not %d",
                requested);
  }
  const std::size_t rows = settings.end_row - settings.first_row;
  settings.threads = 1;
  if ((requested == -1 || requested > 1) && rows >= 2 * call.kernel.rows_per_thread) {
    const auto allowed = static_cast<std::size_t>(threads::usable(requested));
    settings.threads = static_cast<int>(std::min(allowed, rows / call.kernel.rows_per_thread));
  }
  return VOLLEY_OK;
}

std::int32_t choose_isa(const Call& call, std::uint32_t requested, Settings& settings) {
  // A lone row is quickest in scalar registers, where it needs no copy. The bits are the same.
  if (requested == VOLLEY_ISA_AUTOMATIC && settings.end_row - settings.first_row == 1 &&
      call.kernel.lone_row_is_scalar)
    requested = VOLLEY_ISA_PORTABLE;
  const IsaEntryPoints* isa = entry_points_for(requested);
  if (isa == nullptr) {
    const char* name = volley_isa_name(requested);
    return fail(call.error, VOLLEY_ERROR_BAD_OPTION, "isa",
                "%s is not available in this build on this CPU",
                name != nullptr ? name : "an unknown instruction set");
  }
  settings.entry_points = call.real_bytes == sizeof(float) ? &isa->f32 : &isa->f64;
  return VOLLEY_OK;
}

}  // namespace

std::int32_t read_options(const Call& call, Settings& settings) {
  static constexpr volley_options defaults{sizeof(volley_options), 0, 0, 0, 0, 0};
  alignas(volley_options) std::byte spare[sizeof(volley_options)];
  const std::byte* known = nullptr;
  if (const std::int32_t code =
          read_sized_struct(call.options != nullptr ? call.options : &defaults, sizeof spare,
                            "options", spare, known, call.error))
    return code;
  const auto& options = *reinterpret_cast<const volley_options*>(known);
  if (const std::int32_t code = read_rows(call, options, settings)) return code;
  if (const std::int32_t code = choose_threads(call, options.threads, settings)) return code;
  return choose_isa(call, options.isa, settings);
}

}  // namespace volley::batch
