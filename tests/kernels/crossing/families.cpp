// Seeded rows for crossing.
#include "scalar_ref/flight/crossing.hpp"
#include "tests/judge/flight_draw.hpp"
#include "tests/kernels/crossing/air.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::CrossingRow<double>;

/// Floors, nets and slopes.
Row planes(Draw& draw) {
  Row row = thrown_ball<Row>(draw);
  row.sense = draw.sense;
  const Vector normal = draw.chance(0.5) ? unit(row.gravity) : draw.of_length(1);
  row.plane_normal = normal * (draw.chance(0.5) ? draw.random.sign() : draw.signed_size(0.01, 100));
  row.plane_point = draw.within(draw.one_of({0, 10, 10}));
  row.radius = draw.or_zero(0.5, draw.size(0.01, 2));
  if (draw.chance(0.25)) row.max_time = draw.or_zero(0.05, draw.size(0.05, 30));
  return row;
}

/// Moves the plane to where the ball's surface is at `time`, give or take a nudge.
Row met_at(Row row, Draw& draw, double time) {
  const Vector travel = row.position_at(Model(row).at(time)) - row.position;
  const Vector normal = unit(row.plane_normal);
  const double clearance = dot(travel, normal) < 0 ? -row.radius : row.radius;
  row.plane_point = row.position + travel * (1 + draw.nudge()) + normal * clearance;
  return row;
}

Row grazes(Draw& draw) {
  Row row = planes(draw);
  const Moment apex = Model(row).at(draw.size(0.01, 6));
  const Vector normal = unit(row.plane_normal);
  const double rate = dot(normal, row.velocity * apex.a_rate + row.gravity * apex.b_rate);
  row.velocity = row.velocity - normal * (rate / apex.a_rate);
  return met_at(row, draw, apex.time);
}

/// With the centre or the surface exactly on the plane, or nearly so.
Row starts_on_plane(Draw& draw) {
  Row row = planes(draw);
  const Vector normal = unit(row.plane_normal);
  row.plane_point = {};
  row.position = draw.across(normal, draw.one_of({0, 3, 1000}));
  row.position = row.position + normal * (row.radius * draw.one_of({0, 1, 1, -1}));
  if (draw.chance(0.2)) row.position = row.position + normal * draw.nudge();
  if (draw.chance(0.4)) {
    row.velocity = draw.across(normal, draw.one_of({0, 10}));
    row.velocity = row.velocity + normal * draw.or_zero(0.4, draw.signed_size(1e-6, 1));
  }
  return row;
}

/// Sunk into the plane from either side: pressed in, leaving, or on a hop that may not clear it.
Row touching(Draw& draw) {
  Row row = planes(draw);
  const Vector outward = unit(row.plane_normal) * draw.one_of({1, 1, -1});
  row.radius = draw.size(0.01, 2);
  const double depth = row.radius * draw.size(1e-9, 1);
  row.position = row.plane_point + draw.across(outward, 3) + outward * (row.radius - depth);
  if (draw.chance(0.3)) return row;
  const double clearing = std::sqrt(2 * depth * std::abs(dot(row.gravity, outward)));
  row.velocity = draw.across(outward, draw.one_of({0, 10}));
  row.velocity = row.velocity + outward * (clearing * draw.one_of({0, -1, 0.5, 1, 1, 2}));
  return row;
}

/// Velocity, gravity or both along the plane, or nearly so.
Row parallel(Draw& draw) {
  Row row = draw.chance(0.5) ? planes(draw) : starts_on_plane(draw);
  const Vector normal = unit(row.plane_normal);
  for (Vector* vector : {&row.velocity, &row.gravity}) {
    if (draw.chance(0.25)) continue;
    const double size = length(*vector);
    const Vector tilt = normal * draw.or_zero(0.5, draw.nudge());
    *vector = (draw.across(normal, 1) + tilt) * size;
  }
  return row;
}

Row faint_gravity(Draw& draw) {
  Row row = planes(draw);
  row.gravity = unit(row.gravity) * draw.or_zero(0.4, draw.size(draw.range.low * 1.001, 1e-2));
  return row;
}

/// A plane near the farthest point that drag lets the ball drift to.
Row drag_limit(Draw& draw) {
  Row row = planes(draw);
  row.drag = draw.size(1e-3, 0.8);
  row.gravity = draw.across(row.plane_normal, draw.one_of({0, 9.81}));
  return met_at(row, draw, draw.uniform(3, 60) / row.drag);
}

Row heavy_drag(Draw& draw) {
  Row row = planes(draw);
  row.drag = draw.drag_for(draw.size(0.011, 0.9));
  row = met_at(row, draw, draw.size(1e-3, 30));
  if (draw.chance(0.3)) row.drag = draw.heavy_drag();
  return row;
}

Row short_flights(Draw& draw) {
  const Row row = planes(draw);
  return met_at(row, draw, draw.size(1e-7, 0.1));
}

Row window_ends(Draw& draw) {
  Row row = planes(draw);
  row.max_time = draw.size(0.05, 20);
  return met_at(row, draw, row.max_time);
}

Row any_of_the_above(Draw& draw) {
  constexpr Row (*makers[])(Draw&) = {planes,   grazes,   starts_on_plane,
                                      touching, parallel, drag_limit};
  return makers[draw.random.below(std::size(makers))](draw);
}

Row far_from_origin(Draw& draw) {
  Row row = any_of_the_above(draw);
  const Vector shift = draw.of_length(1e4);
  row.position = row.position + shift;
  row.plane_point = row.plane_point + shift;
  return row;
}

/// The normal's length is free of the range.
Row units(Draw& draw) {
  Row row = any_of_the_above(draw);
  const double unit_length = draw.size(draw.range.low * 100, draw.range.high / 2000);
  for (Vector* vector : {&row.position, &row.velocity, &row.gravity, &row.plane_point}) {
    *vector = *vector * unit_length;
  }
  row.radius *= unit_length;
  row.plane_normal = unit(row.plane_normal) * draw.size(draw.tiniest, draw.largest);
  return row;
}

Row of_sizes(Draw& draw, Size size) {
  Row row = ball_of_sizes<Row>(draw, size);
  row.sense = draw.sense;
  row.plane_normal = draw.of_length(1);
  row.radius = draw.or_zero(0.6, (draw.*size)());
  if (draw.chance(0.3)) row.max_time = (draw.*size)();
  return row;
}

Row bad_values(Draw& draw) {
  Row row = planes(draw);
  if (draw.chance(0.05)) row.plane_normal = {};
  return draw.chance(0.8) ? draw.spoilt(row) : row;
}

constexpr RowFamily<Row> row_families[] = {
    {"planes", planes},
    {"grazes", grazes},
    {"starts_on_plane", starts_on_plane},
    {"touching", touching},
    {"parallel", parallel},
    {"faint_gravity", faint_gravity},
    {"drag_limit", drag_limit},
    {"heavy_drag", heavy_drag},
    {"short_flights", short_flights},
    {"window_ends", window_ends},
    {"far_from_origin", far_from_origin},
    {"units", units},
    {"range_corners", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }},
    {"beyond_range", [](Draw& draw) { return of_sizes(draw, &Draw::wild_size); }},
    {"bad_values", bad_values},
};

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::crossing>::recipes() {
  return with_crossing_in_air(recipes_of<T>("crossing", row_families));
}

VOLLEY_INSTANTIATE_RECIPES(crossing);

}  // namespace volley::judging
