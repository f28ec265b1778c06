// Powers of two, for scaling that is exact and for exp and log.
#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

template <class T>
inline constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
template <class T>
inline constexpr int exponent_bias = std::numeric_limits<T>::max_exponent - 1;
/// From this number to twice it, the last bit is worth 1.
template <class T>
inline constexpr T whole_number_unit = 1 / epsilon<T>;

/// The largest power of two not above |x|: 0 for a denormal, infinity for infinity and NaN.
template <class T>
VOLLEY_INLINE Lanes<T> power_of_two_below(Lanes<T> x) {
  return bit_and(x, infinity<T>);
}

/// The power of two that brings |x| into [2, 4): infinity for a denormal, 0 for infinity and NaN.
template <class T>
VOLLEY_INLINE Lanes<T> normalising_scale(Lanes<T> x) {
  return bit_xor(power_of_two_below(x), infinity<T>);
}

/// Ties go to even. Needs |x| < whole_number_unit / 2.
template <class T>
VOLLEY_INLINE Lanes<T> nearest_whole(Lanes<T> x) {
  constexpr T shifter = whole_number_unit<T> * 3 / 2;
  return (x + shifter) - shifter;
}

/// 2^n for a whole n with 1 - exponent_bias <= n <= exponent_bias.
template <class T>
VOLLEY_INLINE Lanes<T> power_of_two(Lanes<T> n) {
  const Lanes<T> biased = n + (whole_number_unit<T> + exponent_bias<T>);
  return Lanes<T>::wrap(
      native::from_integers<T>(native::to_integers<T>(biased.raw) << fraction_bits<T>));
}

/// floor(log2 |x|) for a normal x; -exponent_bias for 0 and denormals.
template <class T>
VOLLEY_INLINE Lanes<T> exponent_of(Lanes<T> x) {
  const auto biased = native::to_integers<T>(abs(x).raw) >> fraction_bits<T>;
  const Lanes<T> in_last_bits = Lanes<T>::wrap(native::from_integers<T>(biased));
  return bit_xor(in_last_bits, whole_number_unit<T>) - (whole_number_unit<T> + exponent_bias<T>);
}

/// |a / b|^(2^-Halvings), from the bits read as logarithms. 0 and infinity count as the ends of the
/// range. The result means nothing for NaN, whose bits differ between CPUs.
template <int Halvings, class T>
VOLLEY_INLINE auto bits_of_rough_root(Lanes<T> a, Lanes<T> b) {
  const auto part = [](Lanes<T> x) { return native::to_integers<T>(abs(x).raw) >> Halvings; };
  return native::to_integers<T>(Lanes<T>(1).raw) + part(a) - part(b);
}

/// |a / b|^(1/4), to 8%.
template <class T>
VOLLEY_INLINE Lanes<T> rough_fourth_root(Lanes<T> a, Lanes<T> b) {
  return Lanes<T>::wrap(native::from_integers<T>(bits_of_rough_root<2>(a, b)));
}

/// The same for |a / b|^((1 + 2^-Halvings) / 8).
template <int Halvings, class T>
VOLLEY_INLINE Lanes<T> rough_power_above_eighth(Lanes<T> a, Lanes<T> b) {
  const auto root = bits_of_rough_root<3>(a, b);
  const auto one = native::to_integers<T>(Lanes<T>(1).raw);
  return Lanes<T>::wrap(native::from_integers<T>(root + (root >> Halvings) - (one >> Halvings)));
}

template <class T>
VOLLEY_INLINE Lanes<T> rough_fifth_root(Lanes<T> a, Lanes<T> b) {
  return rough_power_above_eighth<1>(a, b);  // 3/16
}

template <class T>
VOLLEY_INLINE Lanes<T> rough_sixth_root(Lanes<T> a, Lanes<T> b) {
  return rough_power_above_eighth<2>(a, b);  // 5/32
}

}  // namespace volley::VOLLEY_TARGET
