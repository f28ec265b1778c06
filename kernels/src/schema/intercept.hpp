#pragma once

#include "schema/field.hpp"

namespace volley::schema {

inline constexpr Field intercept_inputs[] = {
    {.name = "shooter_position",
     .offset = offsetof(volley_intercept_inputs, shooter_position),
     .shape = Shape::vector,
     .required = true},
    {.name = "shooter_velocity",
     .offset = offsetof(volley_intercept_inputs, shooter_velocity),
     .shape = Shape::vector},
    {.name = "target_position",
     .offset = offsetof(volley_intercept_inputs, target_position),
     .shape = Shape::vector,
     .required = true,
     .role = Role::target},
    {.name = "target_velocity",
     .offset = offsetof(volley_intercept_inputs, target_velocity),
     .shape = Shape::vector,
     .role = Role::target},
    {.name = "speed",
     .offset = offsetof(volley_intercept_inputs, speed),
     .required = true,
     .domain = Domain::non_negative_or_infinite},
    {.name = "inherit", .offset = offsetof(volley_intercept_inputs, inherit), .fallback = 1},
    {.name = "delay",
     .offset = offsetof(volley_intercept_inputs, delay),
     .domain = Domain::non_negative},
    {.name = "barrel",
     .offset = offsetof(volley_intercept_inputs, barrel),
     .domain = Domain::non_negative},
    {.name = "max_time",
     .offset = offsetof(volley_intercept_inputs, max_time),
     .fallback = infinity,
     .domain = Domain::non_negative_or_infinite},
    {.name = "target_index",
     .offset = offsetof(volley_intercept_inputs, target_index),
     .element = Element::i32,
     .role = Role::target_index},
};

inline constexpr Field intercept_outputs[] = {
    {.name = "status",
     .offset = offsetof(volley_intercept_outputs, status),
     .element = Element::u8,
     .words = status_words},
    {.name = "time", .offset = offsetof(volley_intercept_outputs, time)},
    {.name = "direction",
     .offset = offsetof(volley_intercept_outputs, direction),
     .shape = Shape::vector},
    {.name = "impact",
     .offset = offsetof(volley_intercept_outputs, impact),
     .shape = Shape::vector},
    {.name = "aim_point",
     .offset = offsetof(volley_intercept_outputs, aim_point),
     .shape = Shape::vector},
};

inline constexpr Kernel intercept = {
    .name = "intercept",
    .inputs = {intercept_inputs, sizeof(volley_intercept_inputs)},
    .outputs = {intercept_outputs, sizeof(volley_intercept_outputs)},
    .rows_per_thread = 8192,
};
static_assert(covers_its_structs(intercept));

}  // namespace volley::schema
