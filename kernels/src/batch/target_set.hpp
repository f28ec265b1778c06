// The target set behind the C ABI's handle, and the kernels that query it.
#pragma once

#include "batch/error.hpp"
#include "batch/run.hpp"
#include "index/build.hpp"

struct volley_target_set {
  volley::index::Storage storage;
  std::size_t real_bytes;  // of the last build; 0 before the first
  volley::index::Tree<float> f32;
  volley::index::Tree<double> f64;
};

namespace volley::batch {

template <class T, class Set>
auto& tree_of(Set& set) {
  if constexpr (sizeof(T) == sizeof(float)) {
    return set.f32;
  } else {
    return set.f64;
  }
}

inline const char* precision_name(std::size_t real_bytes) {
  return real_bytes == sizeof(float) ? "float" : "double";
}

/// The solve finds the set's `index::Tree` in its block's `context`.
template <const schema::Kernel& Kernel, class T>
std::int32_t run_query(Solve* EntryPoints::*solve, std::size_t count, const volley_target_set* set,
                       const void* inputs, const void* outputs, const volley_options* options,
                       volley_error* error) {
  if (set == nullptr || set->real_bytes == 0)
    return fail(error, VOLLEY_ERROR_MISSING_INPUT, "set", "the target set has not been built");
  if (set->real_bytes != sizeof(T)) {
    return fail(error, VOLLEY_ERROR_BAD_OPTION, "set", "was built in %s, but this call is in %s",
                precision_name(set->real_bytes), precision_name(sizeof(T)));
  }
  index::Tree<T> tree = tree_of<T>(*set);
  return run<Kernel, T>(solve, count, inputs, outputs, options, error, &tree);
}

}  // namespace volley::batch
