// What the searches' command lines have in common.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace volley::worst {

inline double number_after(const std::string& flag, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !(value >= 0 && value < 1e15))
    throw std::invalid_argument(flag + " needs a number that is 0 or more");
  return value;
}

}  // namespace volley::worst
