// Targets are sorted along a Z-order curve through their bounding cube. A crowded cell is sorted
// again in a cube of its own, so clusters and distant targets cost no resolution.
#include "index/order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

namespace volley::index {
namespace {

constexpr unsigned axis_bits = 10;
constexpr std::uint32_t cells_per_axis = 1U << axis_bits;
constexpr unsigned key_shift = 32;

/// Each round shrinks a cube a thousandfold. What is still crowded after these stays unsorted.
constexpr unsigned max_rounds = 24;

constexpr Entry dropped = std::numeric_limits<Entry>::max();

std::uint32_t key_of(Entry entry) { return static_cast<std::uint32_t>(entry >> key_shift); }
std::uint32_t index_of(Entry entry) { return static_cast<std::uint32_t>(entry); }
Entry with_key(Entry entry, std::uint32_t key) { return Entry{key} << key_shift | index_of(entry); }

/// Moves bit i to bit 3 i.
constexpr auto spread = [] {
  std::array<std::uint32_t, cells_per_axis> table{};
  for (std::uint32_t cell = 1; cell < cells_per_axis; ++cell)
    table[cell] = table[cell / 2] << 3U | (cell & 1U);
  return table;
}();

using Counters = std::array<std::array<std::uint32_t, cells_per_axis>, 3>;

/// A stable sort of Z-order keys, one axis's worth of bits at a time.
void radix_sort(Entry* entries, Entry* spare, std::size_t count, Counters& starts) {
  const auto digit = [](Entry entry, unsigned place) {
    return key_of(entry) >> (place * axis_bits) & (cells_per_axis - 1);
  };
  starts = {};
  for (std::size_t i = 0; i < count; ++i) {
    spare[i] = entries[i];
#pragma GCC unroll 3
    for (unsigned place = 0; place < 3; ++place) ++starts[place][digit(entries[i], place)];
  }
  for (unsigned place = 0; place < 3; ++place) {
    std::uint32_t before = 0;
    for (std::uint32_t& start : starts[place]) before += std::exchange(start, before);
    for (std::size_t i = 0; i < count; ++i)
      entries[starts[place][digit(spare[i], place)]++] = spare[i];
    std::swap(entries, spare);
  }
}

template <class T>
class Sorter {
 public:
  Sorter(const Record<T>* records, const Order& order) : records_(records), order_(order) {}

  /// Sets the divides after `first`, which is the caller's to set.
  void sort(std::size_t first, std::size_t end, unsigned rounds_left) {
    std::fill(order_.divides + std::min(first + 1, end), order_.divides + end, Divide{0});
    if (end - first <= fan_out || rounds_left == 0) return;
    // Targets at one point can still be told apart by their velocities.
    if (!set_keys<0>(first, end) && !set_keys<3>(first, end)) return drop_copies(first, end);

    constexpr std::size_t repays_counting = 128;
    if (end - first < repays_counting) {
      std::sort(order_.entries + first, order_.entries + end);
    } else {
      radix_sort(order_.entries + first, order_.spare, end - first, counters_);
    }

    std::size_t cell_start = first;
    for (std::size_t i = first + 1; i < end; ++i) {
      const std::uint32_t change = key_of(order_.entries[i - 1] ^ order_.entries[i]);
      if (i - cell_start > fan_out && change != 0) sort(cell_start, i, rounds_left - 1);
      const auto highest_bit = static_cast<unsigned>(std::bit_width(change));
      order_.divides[i] = static_cast<Divide>(change != 0 ? rounds_left * 32 + highest_bit : 0);
      cell_start = change != 0 ? i : cell_start;
    }
    sort(cell_start, end, rounds_left - 1);
  }

  bool has_dropped() const { return has_dropped_; }

 private:
  const Record<T>& record(std::size_t i) const { return records_[index_of(order_.entries[i])]; }

  /// Keys by the three numbers from `motion[First]` on. False if those are the same for all.
  template <std::size_t First>
  bool set_keys(std::size_t first, std::size_t end) {
    T low[3];
    T high[3];
    for (std::size_t axis = 0; axis < 3; ++axis)
      low[axis] = high[axis] = record(first).motion[First + axis];
    for (std::size_t i = first; i < end; ++i) {
#pragma GCC unroll 3
      for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], record(i).motion[First + axis]);
        high[axis] = std::max(high[axis], record(i).motion[First + axis]);
      }
    }
    if (std::equal(low, low + 3, high)) return false;

    // Halves, so that no difference overflows.
    const auto half_offset = [&](T x, std::size_t axis) { return x / 2 - low[axis] / 2; };
    const T half_side =
        std::max({half_offset(high[0], 0), half_offset(high[1], 1), half_offset(high[2], 2)});
    const T scale = std::min((cells_per_axis - T{0.5}) / half_side, std::numeric_limits<T>::max());
    for (std::size_t i = first; i < end; ++i) {
      std::uint32_t key = 0;
#pragma GCC unroll 3
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const T cell = half_offset(record(i).motion[First + axis], axis) * scale;
        key |= spread[static_cast<std::uint32_t>(cell)] << axis;
      }
      order_.entries[i] = with_key(order_.entries[i], key);
    }
    return true;
  }

  /// Of identical targets the first wins every tie, and the second if the first is excluded.
  void drop_copies(std::size_t first, std::size_t end) {
    Entry* entries = order_.entries;
    for (std::size_t i = first; i < end; ++i)
      entries[i] = with_key(entries[i], static_cast<std::uint32_t>(record(i).layers));
    std::sort(entries + first, entries + end);
    for (std::size_t i = end - 1; i >= first + 2; --i) {
      if (key_of(entries[i]) == key_of(entries[i - 2])) entries[i] = dropped;
    }
    has_dropped_ = true;
  }

  const Record<T>* records_;
  Order order_;
  Counters counters_;  // 12 KiB, so not in the frames of a recursion
  bool has_dropped_{};
};

/// The square of a speed that few targets come near: four times the 90th percentile of a sample.
template <class T>
T unusual_speed_squared(const Record<T>* records, std::size_t count) {
  constexpr std::size_t samples = 64;
  T sample[samples];
  std::size_t taken = 0;
  for (std::size_t i = 0; i < count; i += count / samples + 1) {
    if (records[i].layers != 0) sample[taken++] = records[i].speed_squared;
  }
  if (count <= fan_out || taken == 0) return std::numeric_limits<T>::infinity();
  T* percentile = sample + taken * 9 / 10;
  std::nth_element(sample, percentile, sample + taken);
  return 16 * *percentile;
}

}  // namespace

template <class T>
std::size_t put_in_order(const Record<T>* records, std::size_t count, const Order& order) {
  // A fast target widens the reach of every box above it, so the fast ones get boxes of their own.
  const T fast_squared = unusual_speed_squared(records, count);
  std::size_t usual = 0;
  std::size_t fast = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (records[i].layers == 0) continue;
    (records[i].speed_squared > fast_squared ? order.spare[fast++] : order.entries[usual++]) = i;
  }
  std::copy_n(order.spare, fast, order.entries + usual);

  Sorter<T> sorter(records, order);
  sorter.sort(0, usual, max_rounds);
  sorter.sort(usual, usual + fast, max_rounds);
  if (usual > 0) order.divides[0] = std::numeric_limits<Divide>::max();
  if (fast > 0) order.divides[usual] = std::numeric_limits<Divide>::max();
  if (!sorter.has_dropped()) return usual + fast;

  std::size_t kept = 0;
  for (std::size_t i = 0; i < usual + fast; ++i) {
    if (order.entries[i] == dropped) continue;
    order.entries[kept] = order.entries[i];
    order.divides[kept++] = order.divides[i];
  }
  return kept;
}

template std::size_t put_in_order(const Record<float>*, std::size_t, const Order&);
template std::size_t put_in_order(const Record<double>*, std::size_t, const Order&);

}  // namespace volley::index
