// Puts targets in an order in which neighbours are alike. The order decides only how quick a search
// is, never its answer.
#pragma once

#include "index/tree.hpp"

namespace volley::index {

template <class T>
struct Record {
  T motion[6];  // position, then velocity
  T speed_squared;
  Word<T> layers;  // 0 if the target is invalid
};

/// A sort key above a target's index, which is the low 32 bits.
using Entry = std::uint64_t;

/// How unlike an entry is to the one before it. Groups are best cut where this is high.
using Divide = std::uint16_t;

/// Each array has a place for every record.
struct Order {
  Entry* entries;
  Entry* spare;
  Divide* divides;
};

/// Fills in `entries` and `divides` for the targets that some shooter could choose, and counts
/// them.
template <class T>
std::size_t put_in_order(const Record<T>* records, std::size_t count, const Order& order);

}  // namespace volley::index
