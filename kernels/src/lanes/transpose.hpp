// Reads vectors of adjacent components from an array of structs: 16 bytes a row, then shuffles.
#pragma once

#include "lanes/vec3.hpp"

namespace volley::VOLLEY_TARGET {

#if defined(VOLLEY_TARGET_PORTABLE)

template <class T>
VOLLEY_INLINE Vec3<T> load_xyz(const std::byte* x, std::ptrdiff_t /*stride*/) {
  return {Lanes<T>::load(x), Lanes<T>::load(x + sizeof(T)), Lanes<T>::load(x + 2 * sizeof(T))};
}

#else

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

/// In float this also reads the four bytes after each z, which must therefore exist.
template <class T>
VOLLEY_INLINE Vec3<T> load_xyz(const std::byte* x, std::ptrdiff_t stride) {
  using native::high, native::low;
  using Raw = typename native::Register<T>::register_type;
  constexpr std::ptrdiff_t per_piece = 16 / sizeof(T);
  const auto rows_from = [stride](const std::byte* at) {
    return native::reinterpret<Raw>(native::pieces(at, per_piece * stride));
  };
  const auto wrap = [](Raw raw) { return Lanes<T>::wrap(raw); };
  const Raw row0 = rows_from(x);
  const Raw row1 = rows_from(x + stride);
  if constexpr (sizeof(T) == sizeof(double)) {
    const Raw z = high(rows_from(x + sizeof(T)), rows_from(x + stride + sizeof(T)));
    return {wrap(low(row0, row1)), wrap(high(row0, row1)), wrap(z)};
  } else {
    const Raw row2 = rows_from(x + 2 * stride);
    const Raw row3 = rows_from(x + 3 * stride);
    const Raw even_xy = low(row0, row2);
    const Raw odd_xy = low(row1, row3);
    return {wrap(low(even_xy, odd_xy)), wrap(high(even_xy, odd_xy)),
            wrap(low(high(row0, row2), high(row1, row3)))};
  }
}

#endif

}  // namespace volley::VOLLEY_TARGET
