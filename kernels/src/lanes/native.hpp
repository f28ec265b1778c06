// The registers of the instruction set that this file is being compiled for.
//
// Only operations whose result is the same on every ISA and in xsimd 8.1 to 14 are used. That rules
// out fma, rsqrt, `!=`, unary minus, andnot, `^` on masks, and xsimd's own min and max.
//
// Everything compiled per ISA lives in namespace volley::VOLLEY_TARGET and calls no inline function
// from outside it (std::min, std::span): the linker would keep one copy, perhaps the AVX one.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#if defined(VOLLEY_TARGET_SIMD128)
#include "lanes/simd128.hpp"
#elif !defined(VOLLEY_TARGET_PORTABLE)
#include <xsimd/xsimd.hpp>
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define VOLLEY_INLINE __forceinline
#define VOLLEY_INLINE_LAMBDA [[msvc::forceinline]]
#define VOLLEY_NOINLINE __declspec(noinline)
#else
#define VOLLEY_INLINE inline __attribute__((always_inline))
#define VOLLEY_INLINE_LAMBDA __attribute__((always_inline))
#define VOLLEY_NOINLINE __attribute__((noinline))
#endif

namespace volley::VOLLEY_TARGET::native {

#if defined(VOLLEY_TARGET_AVX512) || defined(VOLLEY_TARGET_NEON)
inline constexpr int register_count = 32;
#else
inline constexpr int register_count = 16;
#endif

template <class T>
using Unsigned = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class To, class From>
VOLLEY_INLINE To reinterpret(From from) {
  return __builtin_bit_cast(To, from);
}

#if defined(VOLLEY_TARGET_PORTABLE)

template <class T>
using Register = T;
template <class T>
using Flags = bool;
template <class T>
inline constexpr std::size_t size = 1;

template <class T>
VOLLEY_INLINE T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}
template <class T>
VOLLEY_INLINE void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}
template <class T>
VOLLEY_INLINE Unsigned<T> to_integers(T x) {
  return reinterpret<Unsigned<T>>(x);
}
template <class T>
VOLLEY_INLINE T from_integers(Unsigned<T> x) {
  return reinterpret<T>(x);
}
template <class T>
VOLLEY_INLINE T bit_and(T a, T b) {
  return from_integers<T>(to_integers(a) & to_integers(b));
}
template <class T>
VOLLEY_INLINE T bit_xor(T a, T b) {
  return from_integers<T>(to_integers(a) ^ to_integers(b));
}
template <class T>
VOLLEY_INLINE T select(bool flag, T yes, T no) {
  return flag ? yes : no;
}
VOLLEY_INLINE float sqrt(float x) { return ::sqrtf(x); }
VOLLEY_INLINE double sqrt(double x) { return ::sqrt(x); }
VOLLEY_INLINE bool invert(bool flag) { return !flag; }
VOLLEY_INLINE unsigned bits(bool flag) { return flag ? 1U : 0U; }

#else

#if !defined(VOLLEY_TARGET_SIMD128)
#if defined(VOLLEY_TARGET_AVX512)
using Arch = xsimd::avx512bw;
#elif defined(VOLLEY_TARGET_AVX2)
using Arch = xsimd::avx2;
#elif defined(VOLLEY_TARGET_SSE2)
using Arch = xsimd::sse2;
#else
using Arch = xsimd::neon64;
#endif

template <class T>
using Register = xsimd::batch<T, Arch>;
template <class T>
using Flags = xsimd::batch_bool<T, Arch>;

using xsimd::select;
using xsimd::sqrt;
#endif

template <class T>
inline constexpr std::size_t size = Register<T>::size;

template <class T>
VOLLEY_INLINE Register<T> load(const void* from) {
  return Register<T>::load_unaligned(static_cast<const T*>(from));
}
template <class T>
VOLLEY_INLINE void store(void* to, Register<T> value) {
  value.store_unaligned(static_cast<T*>(to));
}
template <class T>
VOLLEY_INLINE Register<Unsigned<T>> to_integers(Register<T> x) {
  return Register<Unsigned<T>>(reinterpret<typename Register<Unsigned<T>>::register_type>(x.data));
}
template <class T>
VOLLEY_INLINE Register<T> from_integers(Register<Unsigned<T>> x) {
  return Register<T>(reinterpret<typename Register<T>::register_type>(x.data));
}
template <class T>
VOLLEY_INLINE Register<T> bit_and(Register<T> a, Register<T> b) {
  return a & b;
}
template <class T>
VOLLEY_INLINE Register<T> bit_xor(Register<T> a, Register<T> b) {
  return a ^ b;
}
template <class T>
VOLLEY_INLINE Flags<T> invert(Flags<T> flags) {
  return ~flags;
}

#if defined(VOLLEY_TARGET_AVX512)
template <class T>
VOLLEY_INLINE unsigned bits(Flags<T> flags) {
  return flags.data;
}
#elif defined(VOLLEY_TARGET_AVX2)
VOLLEY_INLINE unsigned bits(Flags<float> flags) {
  return static_cast<unsigned>(_mm256_movemask_ps(flags));
}
VOLLEY_INLINE unsigned bits(Flags<double> flags) {
  return static_cast<unsigned>(_mm256_movemask_pd(flags));
}
#elif defined(VOLLEY_TARGET_SSE2)
VOLLEY_INLINE unsigned bits(Flags<float> flags) {
  return static_cast<unsigned>(_mm_movemask_ps(flags));
}
VOLLEY_INLINE unsigned bits(Flags<double> flags) {
  return static_cast<unsigned>(_mm_movemask_pd(flags));
}
#elif defined(VOLLEY_TARGET_SIMD128)
VOLLEY_INLINE unsigned bits(Flags<float> flags) { return wasm_i32x4_bitmask(flags.data); }
VOLLEY_INLINE unsigned bits(Flags<double> flags) { return wasm_i64x2_bitmask(flags.data); }
#else
VOLLEY_INLINE unsigned bits(Flags<float> flags) {
  constexpr std::uint32_t weights[] = {1, 2, 4, 8};
  return vaddvq_u32(vandq_u32(flags.data, vld1q_u32(weights)));
}
VOLLEY_INLINE unsigned bits(Flags<double> flags) {
  constexpr std::uint64_t weights[] = {1, 2};
  return static_cast<unsigned>(vaddvq_u64(vandq_u64(flags.data, vld1q_u64(weights))));
}
#endif

#endif

template <class R>
VOLLEY_INLINE R divide(R a, R b) {
  return a / b;
}

#if defined(VOLLEY_TARGET_NEON)
// For float, xsimd refines an estimate as on 32-bit Arm, and the last bits come out wrong.
VOLLEY_INLINE Register<float> divide(Register<float> a, Register<float> b) {
  return vdivq_f32(a, b);
}
VOLLEY_INLINE Register<float> sqrt(Register<float> x) { return vsqrtq_f32(x); }
#endif

// a < b ? a : b, and a > b ? a : b. The x86 instructions are exactly that, NaN and zeros included.
template <class R>
VOLLEY_INLINE R min(R a, R b) {
  return select(a < b, a, b);
}
template <class R>
VOLLEY_INLINE R max(R a, R b) {
  return select(b < a, a, b);
}

#if defined(VOLLEY_TARGET_AVX512)
// The masked forms avoid a false warning about the plain ones in GCC 12.
VOLLEY_INLINE Register<float> min(Register<float> a, Register<float> b) {
  return _mm512_maskz_min_ps(0xffff, a, b);
}
VOLLEY_INLINE Register<float> max(Register<float> a, Register<float> b) {
  return _mm512_maskz_max_ps(0xffff, a, b);
}
VOLLEY_INLINE Register<double> min(Register<double> a, Register<double> b) {
  return _mm512_maskz_min_pd(0xff, a, b);
}
VOLLEY_INLINE Register<double> max(Register<double> a, Register<double> b) {
  return _mm512_maskz_max_pd(0xff, a, b);
}
#elif defined(VOLLEY_TARGET_AVX2)
VOLLEY_INLINE Register<float> min(Register<float> a, Register<float> b) {
  return _mm256_min_ps(a, b);
}
VOLLEY_INLINE Register<float> max(Register<float> a, Register<float> b) {
  return _mm256_max_ps(a, b);
}
VOLLEY_INLINE Register<double> min(Register<double> a, Register<double> b) {
  return _mm256_min_pd(a, b);
}
VOLLEY_INLINE Register<double> max(Register<double> a, Register<double> b) {
  return _mm256_max_pd(a, b);
}
#elif defined(VOLLEY_TARGET_SSE2)
VOLLEY_INLINE Register<float> min(Register<float> a, Register<float> b) { return _mm_min_ps(a, b); }
VOLLEY_INLINE Register<float> max(Register<float> a, Register<float> b) { return _mm_max_ps(a, b); }
VOLLEY_INLINE Register<double> min(Register<double> a, Register<double> b) {
  return _mm_min_pd(a, b);
}
VOLLEY_INLINE Register<double> max(Register<double> a, Register<double> b) {
  return _mm_max_pd(a, b);
}
#elif defined(VOLLEY_TARGET_SIMD128)
// These give their first operand for NaN and for equal zeros.
VOLLEY_INLINE Register<float> min(Register<float> a, Register<float> b) {
  return Register<float>::of_bits(wasm_f32x4_pmin(b.bits(), a.bits()));
}
VOLLEY_INLINE Register<float> max(Register<float> a, Register<float> b) {
  return Register<float>::of_bits(wasm_f32x4_pmax(b.bits(), a.bits()));
}
VOLLEY_INLINE Register<double> min(Register<double> a, Register<double> b) {
  return Register<double>::of_bits(wasm_f64x2_pmin(b.bits(), a.bits()));
}
VOLLEY_INLINE Register<double> max(Register<double> a, Register<double> b) {
  return Register<double>::of_bits(wasm_f64x2_pmax(b.bits(), a.bits()));
}
#endif

/// Built in registers: a vector load of lanes just stored one by one would wait for the stores.
template <class T, class Index, std::size_t... Lane>
VOLLEY_INLINE Register<T> gather(const std::byte* column, const Index* rows,
                                 std::index_sequence<Lane...> /*lanes*/) {
  const auto element = [column](Index row) {
    T value;
    std::memcpy(&value, column + static_cast<std::size_t>(row) * sizeof value, sizeof value);
    return value;
  };
  return Register<T>{element(rows[Lane])...};
}

/// The same address, but the compiler no longer knows what it is a sum of.
template <class Byte>
VOLLEY_INLINE Byte* opaque(Byte* address) {
#if defined(__GNUC__) && !defined(__clang__)
  __asm__("" : "+r"(address));
#endif
  return address;
}

/// The same value, which GCC will now keep in a register rather than load again for each use.
template <class R>
VOLLEY_INLINE R held(R value) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && \
    !defined(VOLLEY_TARGET_PORTABLE)
  __asm__("" : "+v"(value.data));
#endif
  return value;
}

/// Asks for a cache line. Any address is safe.
VOLLEY_INLINE void prefetch([[maybe_unused]] std::uintptr_t address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
#elif defined(_M_X64)
  _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace volley::VOLLEY_TARGET::native
