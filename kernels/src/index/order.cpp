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
    // Targets at one point can still be told apart.
    using R = Record<T>;
    if (!set_keys<R::position, 3>(first, end) && !set_team_keys(first, end) &&
        !set_keys<R::velocity, 3>(first, end) && !set_keys<R::bias, 2>(first, end))
      return mark_copies(first, end);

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

  bool has_copies() const { return has_copies_; }

 private:
  const Record<T>& record(std::size_t i) const { return records_[index_of(order_.entries[i])]; }

  /// Keys by `Axes` numbers from `First` on. False if those are the same for all.
  template <std::size_t First, std::size_t Axes>
  bool set_keys(std::size_t first, std::size_t end) {
    constexpr T largest = std::numeric_limits<T>::max();
    const auto number = [this](std::size_t i, std::size_t axis) {
      const T x = record(i).numbers[First + axis];
      return First == Record<T>::bias ? std::min(x, T{largest}) : x;
    };
    // A fourth axis is read in vain, which makes the loop one of vector instructions.
    constexpr std::size_t width = Axes == 3 ? 4 : Axes;
    T low[width];
    T high[width];
    for (std::size_t axis = 0; axis < width; ++axis) low[axis] = high[axis] = number(first, axis);
    for (std::size_t i = first; i < end; ++i) {
      for (std::size_t axis = 0; axis < width; ++axis) {
        const T x = number(i, axis);
        low[axis] = low[axis] < x ? low[axis] : x;
        high[axis] = high[axis] > x ? high[axis] : x;
      }
    }
    if (std::equal(low, low + Axes, high)) return false;

    // Halves, so that no difference overflows.
    const auto half_offset = [&](T x, std::size_t axis) { return x / 2 - low[axis] / 2; };
    T half_side = 0;
    for (std::size_t axis = 0; axis < Axes; ++axis)
      half_side = std::max(half_side, half_offset(high[axis], axis));
    const T scale = std::min((cells_per_axis - T{0.5}) / half_side, largest);
    for (std::size_t i = first; i < end; ++i) {
      std::uint32_t key = 0;
#pragma GCC unroll 3
      for (std::size_t axis = 0; axis < Axes; ++axis) {
        const T cell = half_offset(number(i, axis), axis) * scale;
        key |= spread[static_cast<std::uint32_t>(cell)] << axis;
      }
      order_.entries[i] = with_key(order_.entries[i], key);
    }
    return true;
  }

  /// Keys by the lowest layer, so that a box's lowest index is of a team that a query may choose.
  bool set_team_keys(std::size_t first, std::size_t end) {
    std::uint32_t teams = 0;
    for (std::size_t i = first; i < end; ++i) {
      const auto team = static_cast<std::uint32_t>(std::countr_zero(record(i).layers));
      order_.entries[i] = with_key(order_.entries[i], team);
      teams |= 1U << team;
    }
    return (teams & (teams - 1)) != 0;
  }

  void mark_copies(std::size_t first, std::size_t end) {
    Entry* entries = order_.entries;
    for (std::size_t i = first; i < end; ++i)
      entries[i] = with_key(entries[i], static_cast<std::uint32_t>(record(i).layers));
    std::sort(entries + first, entries + end);
    // The keys did not tell the highest bias from an invalid one.
    const auto are_alike = [this](std::size_t a, std::size_t b) {
      return record(a).layers == record(b).layers &&
             record(a).numbers[Record<T>::bias] == record(b).numbers[Record<T>::bias];
    };
    for (std::size_t i = first; i < end; ++i) {
      const bool is_copy = i >= first + 2 && are_alike(i, i - 1) && are_alike(i, i - 2);
      entries[i] = index_of(entries[i]) | (is_copy ? copy_key : 0);
    }
    has_copies_ = true;
  }

  const Record<T>* records_;
  Order order_;
  Counters counters_;  // 12 KiB, so not in the frames of a recursion
  bool has_copies_{};
};

template <class T>
T speed_squared(const Record<T>& record) {
  const T* velocity = record.numbers + Record<T>::velocity;
  return velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
}

template <class T>
T radius(const Record<T>& record) {
  return record.numbers[Record<T>::radius];
}

/// The 90th percentile of a sample of the targets.
template <class T>
T high_end(const Record<T>* records, std::size_t count, T (*measure)(const Record<T>&)) {
  constexpr std::size_t samples = 64;
  T sample[samples];
  std::size_t taken = 0;
  for (std::size_t i = 0; i < count; i += count / samples + 1) {
    if (records[i].layers != 0) sample[taken++] = measure(records[i]);
  }
  if (count <= fan_out || taken == 0) return std::numeric_limits<T>::infinity();
  T* percentile = sample + taken * 9 / 10;
  std::nth_element(sample, percentile, sample + taken);
  return *percentile;
}

}  // namespace

template <class T>
Ordered put_in_order(const Record<T>* records, std::size_t count, const Order& order) {
  // A fast or large target widens the reach of every box above it. Those at four times the high end
  // get boxes of their own.
  const T fast_squared = 16 * high_end(records, count, speed_squared<T>);
  const T large = 4 * high_end(records, count, radius<T>);
  std::size_t usual = 0;
  std::size_t unusual = 0;
  bool has_radii = false;
  for (std::size_t i = 0; i < count; ++i) {
    if (records[i].layers == 0) continue;
    const bool is_unusual = speed_squared(records[i]) > fast_squared || radius(records[i]) > large;
    has_radii |= radius(records[i]) > 0;
    (is_unusual ? order.spare[unusual++] : order.entries[usual++]) = i;
  }
  std::copy_n(order.spare, unusual, order.entries + usual);

  Sorter<T> sorter(records, order);
  sorter.sort(0, usual, max_rounds);
  sorter.sort(usual, usual + unusual, max_rounds);
  if (usual > 0) order.divides[0] = std::numeric_limits<Divide>::max();
  if (unusual > 0) order.divides[usual] = std::numeric_limits<Divide>::max();
  return {usual + unusual, usual, sorter.has_copies(), has_radii};
}

template Ordered put_in_order(const Record<float>*, std::size_t, const Order&);
template Ordered put_in_order(const Record<double>*, std::size_t, const Order&);

}  // namespace volley::index
