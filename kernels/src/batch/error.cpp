#include "batch/error.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstring>

namespace volley::batch {

std::int32_t fail(volley_error* error, std::int32_t code, const char* field, const char* cause,
                  ...) {
  if (error == nullptr) return code;
  volley_error full{error->size, code, {}, {}};
  std::snprintf(full.field, sizeof full.field, "%s", field);
  const int used = std::snprintf(full.message, sizeof full.message, "%s: ", full.field);
  va_list arguments;
  va_start(arguments, cause);
  std::vsnprintf(full.message + used, sizeof full.message - static_cast<std::size_t>(used), cause,
                 arguments);
  va_end(arguments);

  const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(full.size, sizeof full));
  // A shorter struct still gets a terminated string.
  if (size > offsetof(volley_error, field)) reinterpret_cast<char*>(&full)[size - 1] = '\0';
  std::memcpy(error, &full, size);
  return code;
}

}  // namespace volley::batch
