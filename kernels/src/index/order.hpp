// Puts targets in an order in which neighbours are alike. The order decides only how quick a search
// is, never its answer.
#pragma once

#include "index/tree.hpp"

namespace volley::index {

template <class T>
struct Record {
  static constexpr std::size_t position = 0, velocity = 3, bias = 6, radius = 7;

  T numbers[8];    // as a leaf holds them
  Word<T> layers;  // 0 if the target is invalid
};

/// A sort key above a target's index, which is the low 32 bits.
using Entry = std::uint64_t;

/// The key of an entry that is a copy, as Node defines it. Sort keys are lower.
inline constexpr Entry copy_key = Entry{1} << 63U;

/// How unlike an entry is to the one before it. Groups are best cut where this is high.
using Divide = std::uint16_t;

/// Each array has a place for every record.
struct Order {
  Entry* entries;
  Entry* spare;
  Divide* divides;
};

struct Ordered {
  std::size_t count;
  std::size_t usual;  // they come first
  bool has_copies;
  bool has_radii;
};

/// Fills in `entries` and `divides` for the targets that some query could choose.
template <class T>
Ordered put_in_order(const Record<T>* records, std::size_t count, const Order& order);

}  // namespace volley::index
