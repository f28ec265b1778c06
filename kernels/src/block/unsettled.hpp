// The vectors of a block that need another round of an iteration. A round visits them one after
// another, so their waits overlap; a loop on one vector would wait for each step in turn.
#pragma once

#include "block/block.hpp"
#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
class Unsettled {
 public:
  Unsettled() {}  // NOLINT(modernize-use-equals-default): the entries start unset

  VOLLEY_INLINE bool empty() const { return size_ == 0; }

  /// Keeps the vector at `row` if any of its lanes is `open`. At most once for each vector.
  VOLLEY_INLINE void add(std::size_t row, Mask<T> open) {
    rows_[size_] = static_cast<std::uint16_t>(row);
    open_[size_] = open;
    size_ += any(open) ? 1 : 0;
  }

  template <class Visit>
  VOLLEY_INLINE void each(Visit visit) const {
    for (std::size_t i = 0; i < size_; ++i) visit(rows_[i]);
  }

  /// Calls `step(row, open)` for each vector kept. It returns the lanes that are still open.
  template <class Step>
  VOLLEY_INLINE void round(Step step) {
    const std::size_t count = size_;
    size_ = 0;
    for (std::size_t i = 0; i < count; ++i) add(rows_[i], step(rows_[i], open_[i]));
  }

 private:
  static constexpr std::size_t capacity = block_rows<T> / lane_count<T>;
  Mask<T> open_[capacity];
  std::uint16_t rows_[capacity];
  std::size_t size_{};
};

}  // namespace volley::VOLLEY_TARGET
