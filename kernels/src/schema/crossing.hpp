#pragma once

#include "schema/field.hpp"

namespace volley::schema {

inline constexpr Field crossing_inputs[] = {
    {.name = "position",
     .offset = offsetof(volley_crossing_inputs, position),
     .shape = Shape::vector,
     .required = true},
    {.name = "velocity",
     .offset = offsetof(volley_crossing_inputs, velocity),
     .shape = Shape::vector,
     .required = true},
    {.name = "gravity",
     .offset = offsetof(volley_crossing_inputs, gravity),
     .shape = Shape::vector,
     .required = true},
    {.name = "drag",
     .offset = offsetof(volley_crossing_inputs, drag),
     .domain = Domain::non_negative},
    {.name = "integrator",
     .offset = offsetof(volley_crossing_inputs, integrator),
     .shape = Shape::choice,
     .words = integrator_words},
    {.name = "step", .offset = offsetof(volley_crossing_inputs, step), .shape = Shape::number},
    {.name = "plane_point",
     .offset = offsetof(volley_crossing_inputs, plane_point),
     .shape = Shape::vector,
     .required = true},
    {.name = "plane_normal",
     .offset = offsetof(volley_crossing_inputs, plane_normal),
     .shape = Shape::vector,
     .required = true,
     .domain = Domain::non_zero},
    {.name = "radius",
     .offset = offsetof(volley_crossing_inputs, radius),
     .domain = Domain::non_negative},
    {.name = "max_time",
     .offset = offsetof(volley_crossing_inputs, max_time),
     .fallback = infinity,
     .domain = Domain::non_negative_or_infinite},
    {.name = "sense",
     .offset = offsetof(volley_crossing_inputs, sense),
     .shape = Shape::choice,
     .words = sense_words},
};

inline constexpr Field crossing_outputs[] = {
    {.name = "status",
     .offset = offsetof(volley_crossing_outputs, status),
     .element = Element::u8,
     .words = status_words},
    {.name = "time", .offset = offsetof(volley_crossing_outputs, time)},
    {.name = "position",
     .offset = offsetof(volley_crossing_outputs, position),
     .shape = Shape::vector},
    {.name = "velocity",
     .offset = offsetof(volley_crossing_outputs, velocity),
     .shape = Shape::vector},
};

inline constexpr Kernel crossing = {
    .name = "crossing",
    .inputs = {crossing_inputs, sizeof(volley_crossing_inputs)},
    .outputs = {crossing_outputs, sizeof(volley_crossing_outputs)},
    .rows_per_thread = 4096,
};
static_assert(covers_its_structs(crossing));

}  // namespace volley::schema
