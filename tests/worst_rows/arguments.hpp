// What the searches' command lines have in common.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace volley::worst {

inline double number_after(const std::string& flag, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !(value >= 0 && value < 1e15))
    throw std::invalid_argument(flag + " needs a number that is 0 or more");
  return value;
}

/// Calls `read(flag, value)` for each flag, where `value()` takes the argument after it.
template <class Read>
void each_flag(const std::vector<std::string>& arguments, Read read) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    read(flag, [&] {
      if (++i == arguments.size()) throw std::invalid_argument(flag + " needs a value");
      return arguments[i];
    });
  }
}

}  // namespace volley::worst
