// Moves adjacent fields between an array of structs and lanes: 16 bytes a row, and shuffles.
#pragma once

#include "lanes/lanes.hpp"

#if !defined(VOLLEY_TARGET_PORTABLE)
namespace volley::VOLLEY_TARGET {

namespace native {

// `pieces` fills a register with 16-byte pieces that lie `step` bytes apart. `low` and `high`
// interleave the lower or upper halves of each piece of two registers.
#if defined(VOLLEY_TARGET_NEON)
VOLLEY_INLINE uint8x16_t pieces(const std::byte* at, std::ptrdiff_t /*step*/) {
  return vld1q_u8(reinterpret_cast<const std::uint8_t*>(at));
}
VOLLEY_INLINE float32x4_t low(float32x4_t a, float32x4_t b) { return vzip1q_f32(a, b); }
VOLLEY_INLINE float32x4_t high(float32x4_t a, float32x4_t b) { return vzip2q_f32(a, b); }
VOLLEY_INLINE float64x2_t low(float64x2_t a, float64x2_t b) { return vzip1q_f64(a, b); }
VOLLEY_INLINE float64x2_t high(float64x2_t a, float64x2_t b) { return vzip2q_f64(a, b); }
#else
VOLLEY_INLINE __m128 piece(const std::byte* at) {
  return _mm_loadu_ps(reinterpret_cast<const float*>(at));
}
#if defined(VOLLEY_TARGET_AVX512)
VOLLEY_INLINE __m512 pieces(const std::byte* at, std::ptrdiff_t step) {
  __m512 all = _mm512_zextps128_ps512(piece(at));
  all = _mm512_insertf32x4(all, piece(at + step), 1);
  all = _mm512_insertf32x4(all, piece(at + 2 * step), 2);
  return _mm512_insertf32x4(all, piece(at + 3 * step), 3);
}
VOLLEY_INLINE __m512 low(__m512 a, __m512 b) { return _mm512_unpacklo_ps(a, b); }
VOLLEY_INLINE __m512 high(__m512 a, __m512 b) { return _mm512_unpackhi_ps(a, b); }
VOLLEY_INLINE __m512d low(__m512d a, __m512d b) { return _mm512_unpacklo_pd(a, b); }
VOLLEY_INLINE __m512d high(__m512d a, __m512d b) { return _mm512_unpackhi_pd(a, b); }
#elif defined(VOLLEY_TARGET_AVX2)
VOLLEY_INLINE __m256 pieces(const std::byte* at, std::ptrdiff_t step) {
  return _mm256_insertf128_ps(_mm256_castps128_ps256(piece(at)), piece(at + step), 1);
}
VOLLEY_INLINE __m256 low(__m256 a, __m256 b) { return _mm256_unpacklo_ps(a, b); }
VOLLEY_INLINE __m256 high(__m256 a, __m256 b) { return _mm256_unpackhi_ps(a, b); }
VOLLEY_INLINE __m256d low(__m256d a, __m256d b) { return _mm256_unpacklo_pd(a, b); }
VOLLEY_INLINE __m256d high(__m256d a, __m256d b) { return _mm256_unpackhi_pd(a, b); }
#else
VOLLEY_INLINE __m128 pieces(const std::byte* at, std::ptrdiff_t /*step*/) { return piece(at); }
VOLLEY_INLINE __m128 low(__m128 a, __m128 b) { return _mm_unpacklo_ps(a, b); }
VOLLEY_INLINE __m128 high(__m128 a, __m128 b) { return _mm_unpackhi_ps(a, b); }
VOLLEY_INLINE __m128d low(__m128d a, __m128d b) { return _mm_unpacklo_pd(a, b); }
VOLLEY_INLINE __m128d high(__m128d a, __m128d b) { return _mm_unpackhi_pd(a, b); }
#endif
#endif

}  // namespace native

/// The registers that hold 16 bytes of each row.
template <class T>
struct Square {
  static constexpr std::size_t size = 16 / sizeof(T);
  using Raw = typename native::Register<T>::register_type;
  Lanes<T> lines[size];

  /// Reads 16 bytes of each row, which must exist. Line i gets the rows i, i + size and so on.
  VOLLEY_INLINE static Square load_rows(const std::byte* first, std::ptrdiff_t stride) {
    constexpr auto count = static_cast<std::ptrdiff_t>(size);
    Square square;
#pragma GCC unroll 4
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      square.lines[i] = Lanes<T>::wrap(
          native::reinterpret<Raw>(native::pieces(first + i * stride, count * stride)));
    }
    return square;
  }

  /// The reverse, writing only the first `Bytes` of each row.
  template <std::size_t Bytes>
  VOLLEY_INLINE void store_rows(std::byte* first, std::ptrdiff_t stride) const {
    alignas(64) std::byte pieces[size][sizeof(Lanes<T>)];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) lines[i].store(pieces[i]);
#pragma GCC unroll 16
    for (std::size_t row = 0; row < lane_count<T>; ++row, first += stride) {
      std::memcpy(first, pieces[row % size] + row / size * 16, Bytes);
    }
  }

  /// Turns rows into one line for each field, and back.
  VOLLEY_INLINE Square transposed() const {
    const auto low = [](Lanes<T> a, Lanes<T> b) {
      return Lanes<T>::wrap(native::low(a.raw.data, b.raw.data));
    };
    const auto high = [](Lanes<T> a, Lanes<T> b) {
      return Lanes<T>::wrap(native::high(a.raw.data, b.raw.data));
    };
    if constexpr (size == 2) {
      return {{low(lines[0], lines[1]), high(lines[0], lines[1])}};
    } else {
      const Lanes<T> even[] = {low(lines[0], lines[2]), high(lines[0], lines[2])};
      const Lanes<T> odd[] = {low(lines[1], lines[3]), high(lines[1], lines[3])};
      return {{low(even[0], odd[0]), high(even[0], odd[0]), low(even[1], odd[1]),
               high(even[1], odd[1])}};
    }
  }
};

}  // namespace volley::VOLLEY_TARGET
#endif
