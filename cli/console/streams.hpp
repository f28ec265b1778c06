// Where bytes come from and go to. Tests and the fuzzer put memory behind these.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace volley::cli {

class Source {
 public:
  virtual ~Source() = default;

  /// For messages.
  virtual std::string name() const = 0;
  /// Waits for at least one byte; 0 is the end.
  virtual std::size_t read(char* bytes, std::size_t capacity) = 0;
  virtual bool would_wait() const = 0;
  /// From 0 to 1, if the size is known.
  virtual std::optional<double> share_read() const = 0;
};

class Console {
 public:
  virtual ~Console() = default;

  /// Delivers results at once, or throws.
  virtual void write(std::string_view text) = 0;
  /// A line for the user, apart from the results.
  virtual void note(std::string_view line) = 0;
  /// A line that the next one replaces.
  virtual void progress(std::string_view line) = 0;
};

}  // namespace volley::cli
