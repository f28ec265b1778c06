#pragma once

#include "schema/field.hpp"

namespace volley::schema {

inline constexpr Field target_set_inputs[] = {
    {.name = "target_position",
     .offset = offsetof(volley_target_set_inputs, target_position),
     .shape = Shape::vector,
     .required = true},
    {.name = "target_velocity",
     .offset = offsetof(volley_target_set_inputs, target_velocity),
     .shape = Shape::vector},
    {.name = "target_layers",
     .offset = offsetof(volley_target_set_inputs, target_layers),
     .element = Element::u32,
     .fallback = all_bits},
};

inline constexpr Kernel target_set = {
    .name = "target_set",
    .inputs = {target_set_inputs, sizeof(volley_target_set_inputs)},
    .rows_per_thread = 16384,
};
static_assert(covers_its_structs(target_set));

inline constexpr Field select_target_inputs[] = {
    {.name = "shooter_position",
     .offset = offsetof(volley_select_target_inputs, shooter_position),
     .shape = Shape::vector,
     .required = true},
    {.name = "shooter_velocity",
     .offset = offsetof(volley_select_target_inputs, shooter_velocity),
     .shape = Shape::vector},
    {.name = "speed",
     .offset = offsetof(volley_select_target_inputs, speed),
     .required = true,
     .domain = Domain::non_negative_or_infinite},
    {.name = "inherit", .offset = offsetof(volley_select_target_inputs, inherit), .fallback = 1},
    {.name = "delay",
     .offset = offsetof(volley_select_target_inputs, delay),
     .domain = Domain::non_negative},
    {.name = "barrel",
     .offset = offsetof(volley_select_target_inputs, barrel),
     .domain = Domain::non_negative},
    {.name = "max_time",
     .offset = offsetof(volley_select_target_inputs, max_time),
     .fallback = infinity,
     .domain = Domain::non_negative_or_infinite},
    {.name = "target_mask",
     .offset = offsetof(volley_select_target_inputs, target_mask),
     .element = Element::u32,
     .fallback = all_bits},
    {.name = "min_range",
     .offset = offsetof(volley_select_target_inputs, min_range),
     .domain = Domain::non_negative},
    {.name = "max_range",
     .offset = offsetof(volley_select_target_inputs, max_range),
     .fallback = infinity,
     .domain = Domain::non_negative_or_infinite},
    {.name = "exclude",
     .offset = offsetof(volley_select_target_inputs, exclude),
     .element = Element::i32,
     .fallback = -1},
};

inline constexpr Field select_target_outputs[] = {
    {.name = "target",
     .offset = offsetof(volley_select_target_outputs, target),
     .element = Element::i32},
    {.name = "status",
     .offset = offsetof(volley_select_target_outputs, status),
     .element = Element::u8,
     .words = status_words},
    {.name = "time", .offset = offsetof(volley_select_target_outputs, time)},
    {.name = "direction",
     .offset = offsetof(volley_select_target_outputs, direction),
     .shape = Shape::vector},
    {.name = "impact",
     .offset = offsetof(volley_select_target_outputs, impact),
     .shape = Shape::vector},
    {.name = "aim_point",
     .offset = offsetof(volley_select_target_outputs, aim_point),
     .shape = Shape::vector},
};

inline constexpr Kernel select_target = {
    .name = "select_target",
    .inputs = {select_target_inputs, sizeof(volley_select_target_inputs)},
    .outputs = {select_target_outputs, sizeof(volley_select_target_outputs)},
    .rows_per_thread = 256,
    .lone_row_is_scalar = false,
};
static_assert(covers_its_structs(select_target));

}  // namespace volley::schema
