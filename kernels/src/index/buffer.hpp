// Memory that is kept from one build to the next. From malloc, as the library has no C++ runtime.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace volley::index {

/// Starts as all zeros.
struct Buffer {
  static constexpr std::size_t alignment = 64;

  void* allocation;
  std::size_t capacity;

  /// The contents are lost if it grows, and kept if that fails.
  bool reserve(std::size_t bytes) {
    if (bytes <= capacity) return true;
    const std::size_t roomy = bytes + bytes / 8;  // an army that grows a little should still fit
    void* larger = std::malloc(roomy + alignment);
    if (larger == nullptr) return false;
    release();
    *this = {larger, roomy};
    return true;
  }

  void release() const { std::free(allocation); }

  template <class Element>
  Element* as() const {
    const std::size_t padding = (0 - reinterpret_cast<std::uintptr_t>(allocation)) % alignment;
    return static_cast<Element*>(static_cast<void*>(static_cast<std::byte*>(allocation) + padding));
  }
};

}  // namespace volley::index
