#pragma once

#include "schema/field.hpp"

namespace volley::schema {

inline constexpr Field flight_inputs[] = {
    {.name = "position",
     .offset = offsetof(volley_flight_inputs, position),
     .shape = Shape::vector,
     .required = true},
    {.name = "velocity",
     .offset = offsetof(volley_flight_inputs, velocity),
     .shape = Shape::vector,
     .required = true},
    {.name = "gravity",
     .offset = offsetof(volley_flight_inputs, gravity),
     .shape = Shape::vector,
     .required = true},
    {.name = "drag",
     .offset = offsetof(volley_flight_inputs, drag),
     .domain = Domain::non_negative},
    {.name = "integrator",
     .offset = offsetof(volley_flight_inputs, integrator),
     .shape = Shape::choice,
     .words = integrator_words},
    {.name = "step", .offset = offsetof(volley_flight_inputs, step), .shape = Shape::number},
    {.name = "time", .offset = offsetof(volley_flight_inputs, time), .required = true},
};

inline constexpr Field flight_outputs[] = {
    {.name = "status",
     .offset = offsetof(volley_flight_outputs, status),
     .element = Element::u8,
     .words = status_words},
    {.name = "position",
     .offset = offsetof(volley_flight_outputs, position),
     .shape = Shape::vector},
    {.name = "velocity",
     .offset = offsetof(volley_flight_outputs, velocity),
     .shape = Shape::vector},
};

inline constexpr Kernel flight = {
    .name = "flight",
    .inputs = {flight_inputs, sizeof(volley_flight_inputs)},
    .outputs = {flight_outputs, sizeof(volley_flight_outputs)},
    .rows_per_thread = 8192,
};
static_assert(covers_its_structs(flight));

}  // namespace volley::schema
