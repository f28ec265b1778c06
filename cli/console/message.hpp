// What the program says when something is wrong.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace volley::cli {

/// A bad call or file. The program prints it and ends with status 2.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A user's text, cut short and with control characters spelt out.
std::string printable(std::string_view text);
std::string in_quotes(std::string_view text);

/// At most six digits, which is enough to recognise a value.
std::string rounded(double value);

/// Joins texts, characters and integers.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

template <class Texts>
std::string join(const Texts& texts, std::string_view separator = ", ") {
  std::string joined;
  for (const auto& text : texts) {
    if (!joined.empty()) joined += separator;
    joined += text;
  }
  return joined;
}

/// "1 row" or "2 rows".
inline std::string count_of(std::size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace volley::cli
