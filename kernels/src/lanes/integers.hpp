// Columns of small whole numbers: statuses, arcs, counts and indices.
#pragma once

#include "lanes/lanes.hpp"

namespace volley::VOLLEY_TARGET {

namespace native {
#if defined(VOLLEY_TARGET_AVX512)
VOLLEY_INLINE __m512 from_bytes(__m128i bytes, float /*to*/) {
  return _mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(bytes));
}
VOLLEY_INLINE __m512d from_bytes(__m128i bytes, double /*to*/) {
  return _mm512_cvtepi32_pd(_mm256_cvtepu8_epi32(bytes));
}
#elif defined(VOLLEY_TARGET_AVX2)
VOLLEY_INLINE __m256 from_bytes(__m128i bytes, float /*to*/) {
  return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(bytes));
}
VOLLEY_INLINE __m256d from_bytes(__m128i bytes, double /*to*/) {
  return _mm256_cvtepi32_pd(_mm_cvtepu8_epi32(bytes));
}
#endif
}  // namespace native

/// Rounds beyond 2^24 in float.
template <class T, class Integer>
VOLLEY_INLINE Lanes<T> load_integers(const void* from) {
#if defined(VOLLEY_TARGET_AVX512) || defined(VOLLEY_TARGET_AVX2)
  // Compilers widen bytes in pieces and join them through memory, which stalls.
  if constexpr (std::is_same_v<Integer, std::uint8_t>) {
    __m128i bytes = _mm_setzero_si128();
    std::memcpy(&bytes, from, lane_count<T>);
    return Lanes<T>::wrap(native::from_bytes(bytes, T{}));
  }
#endif
  Integer integers[lane_count<T>];
  T numbers[lane_count<T>];
  std::memcpy(integers, from, sizeof integers);
  for (std::size_t lane = 0; lane < lane_count<T>; ++lane)
    numbers[lane] = static_cast<T>(integers[lane]);
  return Lanes<T>::load(numbers);
}

/// Every lane must hold a whole number that fits.
template <class T>
VOLLEY_INLINE void store_int32(void* to, Lanes<T> lanes) {
  T numbers[lane_count<T>];
  std::int32_t integers[lane_count<T>];
  lanes.store(numbers);
  for (std::size_t lane = 0; lane < lane_count<T>; ++lane)
    integers[lane] = static_cast<std::int32_t>(numbers[lane]);
  std::memcpy(to, integers, sizeof integers);
}

/// Stores one byte a lane: 1 where `ones` is set, plus 2 where `twos` is.
template <class T>
VOLLEY_INLINE void store_two_bits(void* to, Mask<T> ones, Mask<T> twos) {
#if defined(VOLLEY_TARGET_AVX512)
  const __m128i low = _mm_maskz_mov_epi8(ones.raw.data, _mm_set1_epi8(1));
  const __m128i bytes = _mm_mask_add_epi8(low, twos.raw.data, low, _mm_set1_epi8(2));
  std::memcpy(to, &bytes, lane_count<T>);
#elif defined(VOLLEY_TARGET_AVX2)
  // A set lane is -1. Packing keeps that, and halves each lane's width.
  const auto set = [](Mask<T> mask) { return native::reinterpret<__m256i>(mask.raw.data); };
  const __m256i sums = _mm256_add_epi32(set(ones), _mm256_add_epi32(set(twos), set(twos)));
  __m128i packed = _mm_packs_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  if constexpr (sizeof(T) == sizeof(double)) {
    packed = _mm_shuffle_epi8(packed, _mm_cvtsi32_si128(0x0c080400));
  } else {
    packed = _mm_packs_epi16(packed, packed);
  }
  const __m128i bytes = _mm_abs_epi8(packed);
  std::memcpy(to, &bytes, lane_count<T>);
#else
  // The product moves bit i of four to bit 8 i.
  const auto spread = [](unsigned four_bits) { return (four_bits & 15U) * 0x204081U & 0x1010101U; };
  for (std::size_t lane = 0; lane < lane_count<T>; lane += 4) {
    const std::uint32_t bytes = spread(bits(ones) >> lane) + 2 * spread(bits(twos) >> lane);
    if constexpr (lane_count<T> == 1) {
      *static_cast<std::uint8_t*>(to) = static_cast<std::uint8_t>(bytes);  // on any byte order
    } else {
      std::memcpy(static_cast<char*>(to) + lane, &bytes, lane_count<T> < 4 ? lane_count<T> : 4);
    }
  }
#endif
}

}  // namespace volley::VOLLEY_TARGET
