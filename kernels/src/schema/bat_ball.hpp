#pragma once

#include "schema/field.hpp"

namespace volley::schema {

inline constexpr Field bat_ball_inputs[] = {
    {.name = "knob_from",
     .offset = offsetof(volley_bat_ball_inputs, knob_from),
     .shape = Shape::vector,
     .required = true},
    {.name = "knob_to",
     .offset = offsetof(volley_bat_ball_inputs, knob_to),
     .shape = Shape::vector,
     .required = true},
    {.name = "tip_from",
     .offset = offsetof(volley_bat_ball_inputs, tip_from),
     .shape = Shape::vector,
     .required = true},
    {.name = "tip_to",
     .offset = offsetof(volley_bat_ball_inputs, tip_to),
     .shape = Shape::vector,
     .required = true},
    {.name = "ball_from",
     .offset = offsetof(volley_bat_ball_inputs, ball_from),
     .shape = Shape::vector,
     .required = true},
    {.name = "ball_to",
     .offset = offsetof(volley_bat_ball_inputs, ball_to),
     .shape = Shape::vector,
     .required = true},
    {.name = "ball_radius",
     .offset = offsetof(volley_bat_ball_inputs, ball_radius),
     .required = true,
     .domain = Domain::non_negative},
    {.name = "bat_radius",
     .offset = offsetof(volley_bat_ball_inputs, bat_radius),
     .required = true,
     .domain = Domain::non_negative},
    {.name = "knob_radius",
     .offset = offsetof(volley_bat_ball_inputs, knob_radius),
     .fallback_field = "bat_radius",
     .domain = Domain::non_negative},
    {.name = "duration",
     .offset = offsetof(volley_bat_ball_inputs, duration),
     .required = true,
     .domain = Domain::positive},
    {.name = "motion",
     .offset = offsetof(volley_bat_ball_inputs, motion),
     .shape = Shape::choice,
     .words = motion_words},
    {.name = "pivot", .offset = offsetof(volley_bat_ball_inputs, pivot), .shape = Shape::number},
};

inline constexpr Field bat_ball_outputs[] = {
    {.name = "status",
     .offset = offsetof(volley_bat_ball_outputs, status),
     .element = Element::u8,
     .words = status_words},
    {.name = "time", .offset = offsetof(volley_bat_ball_outputs, time)},
    {.name = "point", .offset = offsetof(volley_bat_ball_outputs, point), .shape = Shape::vector},
    {.name = "normal", .offset = offsetof(volley_bat_ball_outputs, normal), .shape = Shape::vector},
    {.name = "along", .offset = offsetof(volley_bat_ball_outputs, along)},
    {.name = "depth", .offset = offsetof(volley_bat_ball_outputs, depth)},
    {.name = "bat_velocity",
     .offset = offsetof(volley_bat_ball_outputs, bat_velocity),
     .shape = Shape::vector},
    {.name = "closing_speed", .offset = offsetof(volley_bat_ball_outputs, closing_speed)},
};

inline constexpr Kernel bat_ball = {
    .name = "bat_ball",
    .inputs = {bat_ball_inputs, sizeof(volley_bat_ball_inputs)},
    .outputs = {bat_ball_outputs, sizeof(volley_bat_ball_outputs)},
    .rows_per_thread = 2048,
};
static_assert(covers_its_structs(bat_ball));

}  // namespace volley::schema
