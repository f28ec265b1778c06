// A quick proof, for most calls, that no output comes near another array.
#pragma once

#include <cstring>

#include "block/block.hpp"

namespace volley::batch {

/// Ranges of addresses, modulo 2^32 so that a register holds twice as many. That can only make two
/// seem to overlap when they do not.
class Footprints {
 public:
  /// No range may be longer than this.
  static constexpr std::size_t longest = std::size_t{1} << 30U;

  void set(std::size_t i, const void* begin, std::size_t bytes) {
    begins_[i] = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(begin));
    ends_[i] = begins_[i] + static_cast<std::uint32_t>(bytes);
  }

  /// Whether, of `size` ranges, each from `first` on overlaps only itself.
  bool are_apart(std::size_t first, std::size_t size) {
    std::memset(begins_ + size, 0, group * sizeof begins_[0]);
    std::memset(ends_ + size, 0, group * sizeof ends_[0]);
    std::uint32_t overlaps[group]{};
    for (std::size_t i = first; i < size; ++i) {
      const std::uint32_t own_begin = begins_[i];
      const std::uint32_t own_end = ends_[i];
      for (std::size_t at = 0; at < size; at += group) {
        // With a fixed count and no branch, compilers vectorise this.
        for (std::size_t k = 0; k < group; ++k)
          overlaps[k] += ((begins_[at + k] - own_end) & (own_begin - ends_[at + k])) >> 31U;
      }
    }
    std::uint32_t total = 0;
    for (const std::uint32_t count : overlaps) total += count;
    return total == size - first;
  }

 private:
  static constexpr std::size_t group = 4;
  static constexpr std::size_t capacity = max_input_columns + max_output_columns + group;
  alignas(16) std::uint32_t begins_[capacity];
  alignas(16) std::uint32_t ends_[capacity];
};

}  // namespace volley::batch
