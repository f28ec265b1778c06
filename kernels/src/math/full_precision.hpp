#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

/// Sums of products at least this large owe nothing to underflow: the smallest normal over eps.
template <class T>
inline constexpr T clear_of_underflow = smallest_normal<T> / epsilon<T>;

template <class T>
VOLLEY_INLINE Mask<T> has_full_precision(Lanes<T> sum) {
  return (clear_of_underflow<T> <= sum) & (sum <= largest<T>);
}

}  // namespace volley::VOLLEY_TARGET
