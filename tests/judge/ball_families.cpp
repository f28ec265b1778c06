// Seeded rows for flight, crossing and approach. Batches vary the integrator and the sense.
#include "tests/judge/flight_draw.hpp"

namespace volley::judging::flight_families {
namespace {

using Size = double (Draw::*)();

template <class Row>
Row thrown_ball(Draw& draw) {
  Row row = draw.row<Row>(draw.up() * -9.81);
  row.position = draw.within(draw.one_of({0, 3, 50}));
  row.velocity = draw.within(draw.one_of({0, 5, 40, 40, 1200}));
  return row;
}

/// Every size on its own from `size`, so that one row mixes the extremes.
template <class Row>
Row ball_of_sizes(Draw& draw, Size size) {
  Row row = draw.row<Row>(draw.of_length((draw.*size)()));
  row.drag = draw.promised_drag();
  row.position = draw.of_length((draw.*size)());
  row.velocity = draw.of_length((draw.*size)());
  return row;
}

namespace flight {

using Row = scalar_ref::FlightRow<double>;

Row throws(Draw& draw) {
  Row row = thrown_ball<Row>(draw);
  row.time = draw.or_zero(0.02, draw.uniform(0, 10));
  return row;
}

/// From the origin with velocity or gravity alone, so that S hides no error in A or B.
Row one_term(Draw& draw) {
  Row row = throws(draw);
  row.position = {};
  (draw.chance(0.5) ? row.velocity : row.gravity) = {};
  row.time = draw.size(1e-6, 1e3);
  return row;
}

Row mixed_terms(Draw& draw) { return draw.chance(0.5) ? throws(draw) : one_term(draw); }

/// B is zero one step back.
Row rewinding(Draw& draw) {
  Row row = mixed_terms(draw);
  row.time = draw.chance(0.3) ? -row.step * (1 + draw.nudge(1)) : -draw.size(1e-6, 100);
  return row;
}

Row heavy_drag(Draw& draw) {
  Row row = mixed_terms(draw);
  row.drag = draw.heavy_drag();
  row.time = draw.signed_size(1e-5, 10);
  return row;
}

/// The product of drag and time over the whole range of exp, and so over any switch of formulas.
Row decay_sweep(Draw& draw) {
  Row row = one_term(draw);
  row.drag = draw.size(1e-3, 0.99);
  row.time = (draw.chance(0.5) ? draw.uniform(-3, 3) : draw.signed_size(1e-3, 2000)) / row.drag;
  return row;
}

Row of_sizes(Draw& draw, Size size) {
  Row row = ball_of_sizes<Row>(draw, size);
  row.time = (draw.*size)();
  if (draw.chance(0.3)) row.time = -row.time;
  return row;
}

constexpr RowFamily<Row> families[] = {
    {"throws", throws},
    {"one_term", one_term},
    {"rewinding", rewinding},
    {"heavy_drag", heavy_drag},
    {"decay_sweep", decay_sweep},
    {"range_corners", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }},
    {"beyond_range", [](Draw& draw) { return of_sizes(draw, &Draw::wild_size); }},
    {"bad_values", [](Draw& draw) { return draw.spoilt(throws(draw)); }},
};

}  // namespace flight

namespace crossing {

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
  constexpr Row (*makers[])(Draw&) = {planes, grazes, starts_on_plane, parallel, drag_limit};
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

constexpr RowFamily<Row> families[] = {
    {"planes", planes},
    {"grazes", grazes},
    {"starts_on_plane", starts_on_plane},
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

}  // namespace crossing

namespace approach {

using Row = scalar_ref::ApproachRow<double>;

Row court(Draw& draw) {
  return {draw.within(10), draw.within(30), draw.within(10), draw.up(), draw.uniform(-1, 1)};
}

/// Straight at the observer or away, where a cosine may round to beyond 1.
Row head_on(Draw& draw) {
  Row row = court(draw);
  row.velocity = (row.observer - row.position) * draw.signed_size(0.1, 10);
  row.velocity = row.velocity + draw.of_length(draw.nudge());
  row.min_alignment = draw.one_of({-1, 1, 1 - draw.eps});
  return row;
}

/// A ball that is still, moves vertically or is overhead, or nearly so.
Row vertical(Draw& draw) {
  Row row = court(draw);
  row.position = {};
  Vector& changed = draw.chance(0.5) ? row.velocity : row.observer;
  changed = row.up * draw.one_of({0, 2, -8, 3.7});
  changed = changed + draw.across(row.up, draw.or_zero(0.5, draw.nudge()));
  row.min_alignment = draw.or_zero(0.5, row.min_alignment);
  return row;
}

Row of_sizes(Draw& draw, Size size) {
  Row row = court(draw);
  row.position = draw.of_length(draw.or_zero(0.5, (draw.*size)()));
  row.velocity = draw.of_length((draw.*size)());
  row.observer = draw.of_length((draw.*size)());
  row.up = row.up * draw.any_size();
  return row;
}

constexpr RowFamily<Row> families[] = {
    {"court", court},
    {"head_on", head_on},
    {"vertical", vertical},
    {"range_corners", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }},
    {"beyond_range", [](Draw& draw) { return of_sizes(draw, &Draw::any_size); }},
    {"bad_values", [](Draw& draw) { return draw.spoilt(court(draw)); }},
};

}  // namespace approach
}  // namespace

template <class T>
std::vector<Recipe<T>> flight_recipes() {
  return recipes_of<T>("flight", flight::families);
}
template <class T>
std::vector<Recipe<T>> crossing_recipes() {
  return recipes_of<T>("crossing", crossing::families);
}
template <class T>
std::vector<Recipe<T>> approach_recipes() {
  return recipes_of<T>("approach", approach::families);
}

template std::vector<Recipe<float>> flight_recipes();
template std::vector<Recipe<double>> flight_recipes();
template std::vector<Recipe<float>> crossing_recipes();
template std::vector<Recipe<double>> crossing_recipes();
template std::vector<Recipe<float>> approach_recipes();
template std::vector<Recipe<double>> approach_recipes();

}  // namespace volley::judging::flight_families
