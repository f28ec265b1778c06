// Invariants of a solve's stages. They are checked with -DVOLLEY_ASSERTIONS=ON, as in the sanitized
// build, and otherwise only compiled.
#pragma once

#include "lanes/lanes.hpp"

#if defined(VOLLEY_ASSERTIONS)
#include <cstdio>
#include <cstdlib>
#define VOLLEY_ASSERT(condition) \
  ((condition)                   \
       ? void()                  \
       : (std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), std::abort()))
#else
#define VOLLEY_ASSERT(condition) static_cast<void>(false && (condition))
#endif

/// The mask `holds` is set in each lane in which the mask `where` is.
#define VOLLEY_ASSERT_WHERE(where, holds) VOLLEY_ASSERT(!any((where) & !(holds)))
