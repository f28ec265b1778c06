// The sizes that rows may have.
//
// The manual promises answers for lengths, speeds and times from 1e-6 to 1e9 in float, and from
// 1e-60 to 1e60 in double. Beyond that a row is right or invalid. How far beyond a solve can go
// depends on how many sizes it multiplies together.
#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
struct Range {
  T low;
  T high;

  VOLLEY_INLINE Mask<T> holds(Lanes<T> size) const { return (size >= low) & (size <= high); }
  VOLLEY_INLINE Mask<T> holds_or_is_zero(Lanes<T> size) const { return (size == 0) | holds(size); }
};

/// The promise, rounded outwards so that it holds any sum of a promised vector's magnitudes.
template <class T>
inline constexpr Range<T> promised_sizes{by_precision<T>(0x1p-22, 0x1p-202),
                                         by_precision<T>(0x1p32, 0x1p202)};

/// Products of four such sizes neither overflow nor lose digits, so they need no scaling.
template <class T>
inline constexpr Range<T> ordinary_sizes{by_precision<T>(0x1p-30, 0x1p-240),
                                         by_precision<T>(0x1p30, 0x1p240)};

/// Valid in a solve that scales its row and moves on straight lines: squares and length / time fit.
template <class T>
inline constexpr Range<T> straight_sizes{by_precision<T>(0x1p-40, 0x1p-400),
                                         by_precision<T>(0x1p60, 0x1p400)};

/// Valid in a solve that scales its row and accelerates: acceleration times time squared fits.
template <class T>
inline constexpr Range<T> flight_sizes{by_precision<T>(0x1p-40, 0x1p-300),
                                       by_precision<T>(0x1p40, 0x1p300)};

/// Valid in a solve that only projects its row on a normal, and so multiplies no two lengths.
template <class T>
inline constexpr Range<T> projected_sizes{by_precision<T>(0x1p-110, 0x1p-960),
                                          by_precision<T>(0x1p44, 0x1p300)};

}  // namespace volley::VOLLEY_TARGET
