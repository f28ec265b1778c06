#pragma once

#include "schema/field.hpp"

namespace volley::schema {

inline constexpr Field approach_inputs[] = {
    {.name = "position",
     .offset = offsetof(volley_approach_inputs, position),
     .shape = Shape::vector,
     .required = true},
    {.name = "velocity",
     .offset = offsetof(volley_approach_inputs, velocity),
     .shape = Shape::vector,
     .required = true},
    {.name = "observer",
     .offset = offsetof(volley_approach_inputs, observer),
     .shape = Shape::vector,
     .required = true},
    {.name = "up",
     .offset = offsetof(volley_approach_inputs, up),
     .shape = Shape::vector,
     .required = true,
     .domain = Domain::non_zero},
    {.name = "min_alignment",
     .offset = offsetof(volley_approach_inputs, min_alignment),
     .required = true},
};

inline constexpr Field approach_outputs[] = {
    {.name = "alignment", .offset = offsetof(volley_approach_outputs, alignment)},
    {.name = "status",
     .offset = offsetof(volley_approach_outputs, status),
     .element = Element::u8,
     .words = status_words},
};

inline constexpr Kernel approach = {
    .name = "approach",
    .inputs = {approach_inputs, sizeof(volley_approach_inputs)},
    .outputs = {approach_outputs, sizeof(volley_approach_outputs)},
    .rows_per_thread = 8192,
};
static_assert(covers_its_structs(approach));

}  // namespace volley::schema
