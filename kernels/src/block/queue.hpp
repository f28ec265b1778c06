// Items packed as they are found, so that a pass over them fills every lane. `Chosen::unpack` hands
// their answers back in the same order.
#pragma once

#include "block/table.hpp"
#include "lanes/pack.hpp"

namespace volley::VOLLEY_TARGET {

/// Push at most a block's rows, `seal`, then `load` vectors up to `size`.
template <class T, class Item>
class Queue : public Table<T, Item> {
 public:
  Queue() {}  // NOLINT(modernize-use-equals-default): so that `Queue{}` does not zero the columns

  VOLLEY_INLINE std::size_t size() const { return size_; }
  VOLLEY_INLINE void clear() { size_ = 0; }

  VOLLEY_INLINE void push(Mask<T> mask, const Item& item) {
    const Chosen<T> chosen(mask);
    const std::size_t end = size_;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < this->width; ++i)
      this->column(i).store(end, chosen.pack(this->lanes_of(item, i)));
    size_ = end + chosen.count();
  }

  /// Fills the last vector with copies of the last item.
  VOLLEY_INLINE void seal() {
    const std::size_t end = size_;
    if (end % lane_count<T> == 0) return;
    for (std::size_t i = 0; i < this->width; ++i)
      this->column(i).store(end, this->column(i).values[end - 1]);
  }

 private:
  std::size_t size_{};
};

}  // namespace volley::VOLLEY_TARGET
