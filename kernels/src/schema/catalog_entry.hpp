// A kernel's C functions behind the signature that all kernels share.
#pragma once

#include <type_traits>

#include "schema/field.hpp"

namespace volley::schema {

/// `inputs` and `outputs` are the kernel's C structs. Only a query reads `set`.
using AnyFunction = std::int32_t(std::size_t count, const volley_target_set* set,
                                 const void* inputs, const void* outputs,
                                 const volley_options* options, volley_error* error);

template <class Inputs, class Outputs>
std::int32_t call_typed(std::int32_t (*function)(std::size_t, const Inputs*, const Outputs*,
                                                 const volley_options*, volley_error*),
                        std::size_t count, const volley_target_set* /*set*/, const void* inputs,
                        const void* outputs, const volley_options* options, volley_error* error) {
  return function(count, static_cast<const Inputs*>(inputs), static_cast<const Outputs*>(outputs),
                  options, error);
}

template <class Inputs, class Outputs>
std::int32_t call_typed(std::int32_t (*function)(std::size_t, const volley_target_set*,
                                                 const Inputs*, const Outputs*,
                                                 const volley_options*, volley_error*),
                        std::size_t count, const volley_target_set* set, const void* inputs,
                        const void* outputs, const volley_options* options, volley_error* error) {
  return function(count, set, static_cast<const Inputs*>(inputs),
                  static_cast<const Outputs*>(outputs), options, error);
}

template <auto Function>
inline constexpr AnyFunction* untyped =
    [](auto... arguments) { return call_typed(Function, arguments...); };

struct CatalogEntry {
  const Kernel* kernel;
  AnyFunction* f32;
  AnyFunction* f64;

  template <class T>
  constexpr AnyFunction* function() const {
    return std::is_same_v<T, float> ? f32 : f64;
  }
};

}  // namespace volley::schema
