// Numbers and masks with one row in each lane. Every operation rounds as IEEE 754 says, so the
// number of lanes never changes a result.
#pragma once

#include <limits>

#include "lanes/native.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
inline constexpr std::size_t lane_count = native::size<T>;
template <class T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();
template <class T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();
template <class T>
inline constexpr T largest = std::numeric_limits<T>::max();
template <class T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <class T>
inline constexpr T smallest_normal = std::numeric_limits<T>::min();

/// The constant for T, where float and double need different ones.
template <class T>
constexpr T by_precision(double for_float, double for_double) {
  return static_cast<T>(sizeof(T) == sizeof(float) ? for_float : for_double);
}

template <class T>
struct Lanes;

template <class T>
struct Mask {
  mutable native::Flags<T> raw;  // mutable for the same reason as in Lanes

  VOLLEY_INLINE static Mask of(bool flag) {
#if defined(VOLLEY_TARGET_AVX512)
    // As a plain number, which the compiler can fold into what follows.
    return {native::Flags<T>(static_cast<decltype(raw.data)>(flag ? ~0U : 0U))};
#elif defined(VOLLEY_TARGET_AVX2)
    return {native::reinterpret<decltype(raw.data)>(_mm256_set1_epi32(flag ? -1 : 0))};
#else
    return Lanes<T>(0) < Lanes<T>(flag ? 1 : 0);
#endif
  }

  friend VOLLEY_INLINE Mask operator&(Mask a, Mask b) { return {native::Flags<T>(a.raw & b.raw)}; }
  friend VOLLEY_INLINE Mask operator|(Mask a, Mask b) { return {native::Flags<T>(a.raw | b.raw)}; }
  friend VOLLEY_INLINE Mask operator!(Mask a) { return {native::invert(a.raw)}; }
  VOLLEY_INLINE Mask& operator&=(Mask other) { return *this = *this & other; }
  VOLLEY_INLINE Mask& operator|=(Mask other) { return *this = *this | other; }

  /// Bit i is lane i.
  friend VOLLEY_INLINE unsigned bits(Mask mask) { return native::bits(mask.raw); }
  // These two may only skip work that a select would discard: a row never depends on its
  // neighbours.
  friend VOLLEY_INLINE bool any(Mask mask) { return bits(mask) != 0; }
  friend VOLLEY_INLINE bool all(Mask mask) { return bits(mask) == (1U << lane_count<T>)-1; }

  friend VOLLEY_INLINE Lanes<T> select(Mask mask, Lanes<T> yes, Lanes<T> no) {
    return Lanes<T>::wrap(native::select(mask.raw, yes.raw, no.raw));
  }
  friend VOLLEY_INLINE Mask select(Mask mask, Mask yes, Mask no) {
    return (mask & yes) | ((!mask) & no);
  }
};

template <class T>
struct Lanes {
  // Nothing writes to a const one. But GCC keeps a const struct in memory rather than in registers
  // unless it has a mutable member, and the solves are full of const structs of Lanes.
  mutable native::Register<T> raw;

  Lanes() = default;
  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  VOLLEY_INLINE Lanes(Number value) : raw(static_cast<T>(value)) {}

  VOLLEY_INLINE static Lanes wrap(native::Register<T> raw) {
    Lanes lanes;
    lanes.raw = raw;
    return lanes;
  }
  VOLLEY_INLINE static Lanes load(const void* from) { return wrap(native::load<T>(from)); }
  VOLLEY_INLINE void store(void* to) const { native::store<T>(to, raw); }

  /// Reads each lane from the element of `column` that `rows` names.
  template <class Index>
  VOLLEY_INLINE static Lanes gather(const void* column, const Index* rows) {
    return wrap(native::gather<T>(static_cast<const std::byte*>(column), rows,
                                  std::make_index_sequence<lane_count<T>>{}));
  }

  /// 0, 1, 2 and so on.
  VOLLEY_INLINE static Lanes positions() {
    static constexpr T counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(counting);
  }

  friend VOLLEY_INLINE Lanes operator+(Lanes a, Lanes b) { return wrap(a.raw + b.raw); }
  friend VOLLEY_INLINE Lanes operator-(Lanes a, Lanes b) { return wrap(a.raw - b.raw); }
  friend VOLLEY_INLINE Lanes operator*(Lanes a, Lanes b) { return wrap(a.raw * b.raw); }
  friend VOLLEY_INLINE Lanes operator/(Lanes a, Lanes b) {
    return wrap(native::divide(a.raw, b.raw));
  }
  friend VOLLEY_INLINE Lanes operator-(Lanes a) { return bit_xor(a, -0.0); }
  VOLLEY_INLINE Lanes& operator+=(Lanes other) { return *this = *this + other; }
  VOLLEY_INLINE Lanes& operator-=(Lanes other) { return *this = *this - other; }
  VOLLEY_INLINE Lanes& operator*=(Lanes other) { return *this = *this * other; }

  // All are false for NaN.
  friend VOLLEY_INLINE Mask<T> operator<(Lanes a, Lanes b) { return {a.raw < b.raw}; }
  friend VOLLEY_INLINE Mask<T> operator<=(Lanes a, Lanes b) { return {a.raw <= b.raw}; }
  friend VOLLEY_INLINE Mask<T> operator>(Lanes a, Lanes b) { return {b.raw < a.raw}; }
  friend VOLLEY_INLINE Mask<T> operator>=(Lanes a, Lanes b) { return {b.raw <= a.raw}; }
  friend VOLLEY_INLINE Mask<T> operator==(Lanes a, Lanes b) { return {a.raw == b.raw}; }

  // Both give `b` if either is NaN.
  friend VOLLEY_INLINE Lanes min(Lanes a, Lanes b) { return wrap(native::min(a.raw, b.raw)); }
  friend VOLLEY_INLINE Lanes max(Lanes a, Lanes b) { return wrap(native::max(a.raw, b.raw)); }
  /// NaN gives `low`.
  friend VOLLEY_INLINE Lanes clamp(Lanes x, Lanes low, Lanes high) {
    return min(max(x, low), high);
  }

  friend VOLLEY_INLINE Lanes held(Lanes x) { return wrap(native::held(x.raw)); }
  friend VOLLEY_INLINE Lanes sqrt(Lanes x) { return wrap(native::sqrt(x.raw)); }
  friend VOLLEY_INLINE Lanes square(Lanes x) { return x * x; }
  friend VOLLEY_INLINE Lanes abs(Lanes x) {
    return bit_and(x, native::reinterpret<T>(~native::Unsigned<T>{0} >> 1U));
  }
  /// `x`, negated where `sign` has its sign bit set. The sign of a NaN differs between CPUs.
  friend VOLLEY_INLINE Lanes times_sign(Lanes x, Lanes sign) {
    return bit_xor(x, bit_and(sign, -0.0));
  }
  friend VOLLEY_INLINE Mask<T> is_finite(Lanes x) { return abs(x) <= largest<T>; }

  friend VOLLEY_INLINE Lanes bit_and(Lanes a, Lanes b) {
    return wrap(native::bit_and<T>(a.raw, b.raw));
  }
  friend VOLLEY_INLINE Lanes bit_xor(Lanes a, Lanes b) {
    return wrap(native::bit_xor<T>(a.raw, b.raw));
  }
};

}  // namespace volley::VOLLEY_TARGET
