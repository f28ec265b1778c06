// Rows that wait for a later pass over a block, packed so that the pass fills every lane.
#pragma once

#include "block/block.hpp"
#include "lanes/integers.hpp"
#include "lanes/pack.hpp"

namespace volley::VOLLEY_TARGET {

/// One number for each row of a block, between passes. Starts unset.
template <class T>
struct Scratch {
  alignas(64) T values[block_rows<T> + lane_count<T>];

  VOLLEY_INLINE Lanes<T> load(std::size_t row) const { return Lanes<T>::load(values + row); }
  VOLLEY_INLINE void store(std::size_t row, Lanes<T> lanes) { lanes.store(values + row); }

  /// Reads each lane from the row that `rows` names.
  VOLLEY_INLINE Lanes<T> gather(Lanes<T> rows) const {
    std::int32_t row[lane_count<T>];
    store_int32(row, rows);
    return Lanes<T>::gather(values, row);
  }

  /// Writes each lane to the row that `rows` names.
  VOLLEY_INLINE void scatter(Lanes<T> rows, Lanes<T> lanes) {
    std::int32_t row[lane_count<T>];
    T value[lane_count<T>];
    store_int32(row, rows);
    lanes.store(value);
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < lane_count<T>; ++lane) values[row[lane]] = value[lane];
  }
};

/// The numbers of the rows from `row` on, to carry through a queue and `scatter` by.
template <class T>
VOLLEY_INLINE Lanes<T> row_numbers(std::size_t row) {
  return Lanes<T>::positions() + static_cast<std::int32_t>(row);
}

/// An `Item` for each row of a block. An Item is a struct made of nothing but Lanes<T>.
template <class T, class Item>
class Table {
 public:
  VOLLEY_INLINE Item load(std::size_t row) const {
    Item item;
#pragma GCC unroll 32
    for (std::size_t i = 0; i < width; ++i) member(item, i) = columns_[i].load(row);
    return item;
  }

  VOLLEY_INLINE void store(std::size_t row, const Item& item) {
#pragma GCC unroll 32
    for (std::size_t i = 0; i < width; ++i) columns_[i].store(row, member(item, i));
  }

  /// Writes each lane to the row that `rows` names.
  VOLLEY_INLINE void scatter(Lanes<T> rows, const Item& item) {
    for (std::size_t i = 0; i < width; ++i) columns_[i].scatter(rows, member(item, i));
  }

 protected:
  static constexpr std::size_t width = sizeof(Item) / sizeof(Lanes<T>);
  static_assert(sizeof(Item) == width * sizeof(Lanes<T>) && std::is_standard_layout_v<Item>);

  template <class MaybeConstItem>
  VOLLEY_INLINE static auto& member(MaybeConstItem& item, std::size_t i) {
    constexpr bool is_const = std::is_const_v<MaybeConstItem>;
    auto* bytes = reinterpret_cast<std::conditional_t<is_const, const char, char>*>(&item);
    return *reinterpret_cast<std::conditional_t<is_const, const Lanes<T>, Lanes<T>>*>(
        bytes + i * sizeof(Lanes<T>));
  }

  Scratch<T> columns_[width];
};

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
      this->columns_[i].store(end, chosen.pack(this->member(item, i)));
    size_ = end + chosen.count();
  }

  /// Fills the last vector with copies of the last row, which solve and scatter as it does.
  VOLLEY_INLINE void seal() {
    const std::size_t end = size_;
    if (end % lane_count<T> == 0) return;
    for (Scratch<T>& column : this->columns_) column.store(end, column.values[end - 1]);
  }

 private:
  std::size_t size_{};
};

}  // namespace volley::VOLLEY_TARGET
