#pragma once

#include "schema/field.hpp"

namespace volley::schema {

inline constexpr Field roots_inputs[] = {
    {.name = "c4", .offset = offsetof(volley_roots_inputs, c4)},
    {.name = "c3", .offset = offsetof(volley_roots_inputs, c3)},
    {.name = "c2", .offset = offsetof(volley_roots_inputs, c2)},
    {.name = "c1", .offset = offsetof(volley_roots_inputs, c1)},
    {.name = "c0", .offset = offsetof(volley_roots_inputs, c0)},
    {.name = "lower",
     .offset = offsetof(volley_roots_inputs, lower),
     .fallback = -infinity,
     .domain = Domain::not_nan},
    {.name = "upper",
     .offset = offsetof(volley_roots_inputs, upper),
     .fallback = infinity,
     .domain = Domain::not_nan},
};

inline constexpr Field roots_outputs[] = {
    {.name = "status",
     .offset = offsetof(volley_roots_outputs, status),
     .element = Element::u8,
     .words = status_words},
    {.name = "count", .offset = offsetof(volley_roots_outputs, count), .element = Element::i32},
    {.name = "root_0", .offset = offsetof(volley_roots_outputs, root_0)},
    {.name = "root_1", .offset = offsetof(volley_roots_outputs, root_1)},
    {.name = "root_2", .offset = offsetof(volley_roots_outputs, root_2)},
    {.name = "root_3", .offset = offsetof(volley_roots_outputs, root_3)},
};

inline constexpr Kernel roots = {
    .name = "roots",
    .inputs = {roots_inputs, sizeof(volley_roots_inputs)},
    .outputs = {roots_outputs, sizeof(volley_roots_outputs)},
    .rows_per_thread = 1024,
};
static_assert(covers_its_structs(roots));

}  // namespace volley::schema
