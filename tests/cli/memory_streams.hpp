// The program's streams, in memory.
#pragma once

#include <algorithm>

#include "cli/console/streams.hpp"

namespace volley::cli {

/// Hands out at most `piece` bytes at a time, as a pipe might.
class MemorySource final : public Source {
 public:
  explicit MemorySource(std::string_view bytes, std::size_t piece = std::string_view::npos)
      : unread_(bytes), piece_(piece) {}

  std::string name() const override { return "memory"; }
  std::size_t read(char* bytes, std::size_t capacity) override {
    const std::size_t count = unread_.copy(bytes, std::min(capacity, piece_));
    unread_.remove_prefix(count);
    return count;
  }
  bool would_wait() const override { return false; }
  std::optional<double> share_read() const override { return std::nullopt; }

 private:
  std::string_view unread_;
  std::size_t piece_;
};

struct MemoryConsole final : Console {
  void write(std::string_view text) override { output += text; }
  void note(std::string_view line) override { notes.append(line) += '\n'; }
  void progress(std::string_view /*line*/) override {}

  std::string output;
  std::string notes;
};

}  // namespace volley::cli
