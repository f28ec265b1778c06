// Structs that start with their size, from callers built against any version of the header.
#pragma once

#include <algorithm>
#include <cinttypes>
#include <cstring>

#include "batch/error.hpp"

namespace volley::batch {

/// Points `result` at the caller's struct as this version knows it, which has `known_bytes`. What
/// an older caller lacks reads as 0, and what a newer one adds must be 0. `spare` may receive a
/// copy.
inline std::int32_t read_sized_struct(const void* given, std::size_t known_bytes, const char* name,
                                      std::byte* spare, const std::byte*& result,
                                      volley_error* error) {
  if (given == nullptr) return fail(error, VOLLEY_ERROR_BAD_STRUCT, name, "is a null pointer");
  result = static_cast<const std::byte*>(given);
  std::uint64_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if (size == known_bytes) return VOLLEY_OK;

  constexpr std::uint64_t plausible_size = 16384;  // above it, `size` was never set
  if (size == 0 || size % sizeof size != 0 || size > plausible_size) {
    return fail(error, VOLLEY_ERROR_BAD_STRUCT, name,
                "`size` is %" PRIu64 "; set it to the sizeof the struct", size);
  }
  for (std::size_t at = known_bytes; at < size; ++at) {
    if (result[at] != std::byte{0}) {
      return fail(error, VOLLEY_ERROR_BAD_STRUCT, name,
                  "byte %zu is set, but this version of Volley knows only %zu bytes", at,
                  known_bytes);
    }
  }
  std::memset(spare, 0, known_bytes);
  std::memcpy(spare, given, std::min(static_cast<std::size_t>(size), known_bytes));
  result = spare;
  return VOLLEY_OK;
}

}  // namespace volley::batch
