#include "cli/console/message.hpp"

#include <cstdio>

namespace volley::cli {

std::string printable(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    const bool continues_a_character = (byte & 0xC0) == 0x80;
    if (shown.size() > longest + (continues_a_character ? 3 : 0)) return shown + "...";
    if (byte < ' ' || byte == 0x7F) {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\x%02X", byte);
      shown += escape;
    } else {
      shown += character;
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) { return concat('"', printable(text), '"'); }

std::string rounded(double value) {
  char text[32];
  std::snprintf(text, sizeof text, "%g", value);
  return text;
}

}  // namespace volley::cli
