#pragma once

#if defined(_MSC_VER)
#define VOLLEY_UNROLLED __forceinline
#define VOLLEY_NEVER_INLINE __declspec(noinline)
#else
#define VOLLEY_UNROLLED inline __attribute__((always_inline))
#define VOLLEY_NEVER_INLINE __attribute__((noinline))
#endif
