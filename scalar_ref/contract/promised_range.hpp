// The sizes for which accuracy is promised. The flight references answer `invalid` outside them.
#pragma once

#include <type_traits>

#include "scalar_ref/math/number.hpp"

namespace volley::scalar_ref {

struct PromisedRange {
  double low{};
  double high{};

  /// Whether each size is zero or within the range.
  template <class... Size>
  bool holds(const Size&... sizes) const {
    return ((sizes == Size(0) || (sizes >= Size(low) && sizes <= Size(high))) && ...);
  }
  /// So that rounding cannot refuse a row on the edge.
  constexpr PromisedRange widened() const { return {low * 0.999, high * 1.001}; }
  /// In this time even the weakest force against the strongest drag carries S out of the range.
  constexpr double horizon() const { return high * high * high; }
};

template <class T>
inline constexpr PromisedRange promised_range =
    std::is_same_v<T, float> ? PromisedRange{1e-6, 1e9} : PromisedRange{1e-60, 1e60};

}  // namespace volley::scalar_ref
