// Lane operations behind plain arrays, so that a test compiled for any CPU can call each ISA's.
#pragma once

#include <cstddef>
#include <cstdint>

namespace volley::lane_test {

inline constexpr std::size_t most_lanes = 16;

/// The result of each operation on a and b. The mask is a < b.
template <class T>
struct Results {
  T sum[most_lanes], difference[most_lanes], product[most_lanes], quotient[most_lanes];
  T root[most_lanes], negated[most_lanes], magnitude[most_lanes], times_sign[most_lanes];
  T min[most_lanes], max[most_lanes], selected[most_lanes];
  T packed[most_lanes], unpacked[most_lanes];
  std::size_t packed_count;
  std::uint8_t two_bits[most_lanes];  // 1 for a < b, plus 2 for a finite b
  unsigned less, less_or_equal, greater, equal, not_less, finite;
  bool any, all;
};

template <class T>
struct Operations {
  std::size_t lanes;
  void (*apply)(const T* a, const T* b, Results<T>& results);
};

struct IsaOperations {
  Operations<float> f32;
  Operations<double> f64;
};

}  // namespace volley::lane_test
