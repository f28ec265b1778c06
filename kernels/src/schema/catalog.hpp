// Every kernel behind one signature, for code that works from the tables.
#pragma once

#include <type_traits>

#include "schema/approach.hpp"
#include "schema/ballistic.hpp"
#include "schema/bat_ball.hpp"
#include "schema/crossing.hpp"
#include "schema/flight.hpp"
#include "schema/intercept.hpp"
#include "schema/roots.hpp"
#include "schema/select_target.hpp"

namespace volley::schema {

/// `inputs` and `outputs` are the kernel's C structs. Only select_target reads `set`.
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

inline constexpr CatalogEntry catalog[] = {
    {&intercept, untyped<volley_intercept_f32>, untyped<volley_intercept_f64>},
    {&ballistic, untyped<volley_ballistic_f32>, untyped<volley_ballistic_f64>},
    {&bat_ball, untyped<volley_bat_ball_f32>, untyped<volley_bat_ball_f64>},
    {&flight, untyped<volley_flight_f32>, untyped<volley_flight_f64>},
    {&crossing, untyped<volley_crossing_f32>, untyped<volley_crossing_f64>},
    {&approach, untyped<volley_approach_f32>, untyped<volley_approach_f64>},
    {&select_target, untyped<volley_select_target_f32>, untyped<volley_select_target_f64>},
    {&roots, untyped<volley_roots_f32>, untyped<volley_roots_f64>},
};

/// Null if there is no such kernel.
constexpr const CatalogEntry* find_kernel(std::string_view name) {
  for (const CatalogEntry& entry : catalog) {
    if (name == entry.kernel->name) return &entry;
  }
  return nullptr;
}

}  // namespace volley::schema
