// Seeded rows with air for crossing. Batches vary the integrator, the tolerance and the sense.
#include "scalar_ref/air/flight.hpp"
#include "tests/judge/air_draw.hpp"
#include "tests/kernels/crossing/air.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::AirCrossingRow;

/// A floor, a wall or a slope, mostly with an endless window.
Row with_plane(Row row, AirDraw& draw) {
  row.sense = draw.sense;
  const Vector upward = unit(-row.gravity, {0, 1, 0});
  const double tilt = draw.one_of({90, 90, 0, draw.uniform(-90, 90)});
  const Vector normal = tilt == 90 ? upward : draw.rising(-upward, tilt);
  row.plane_normal = normal * draw.one_of({1, 1, -1, 0.03, -20});
  row.radius = draw.or_zero(0.5, draw.size(0.01, 0.3));
  row.plane_point = row.position + normal * draw.signed_size(0.5, 60);
  // Weightless, a ball may slow for ever, and an engine's ticks never end.
  if (draw.chance(is_zero(row.gravity) && draw.is_stepped() ? 1 : 0.25)) {
    row.max_time = draw.or_zero(0.05, draw.size(0.05, 30));
  }
  return row;
}

/// Moves the plane to where the ball's surface is at `time`, and `beyond` tolerances further.
Row met_at(Row row, double time, double beyond = 0) {
  const scalar_ref::AirState<double> state = state_of(row, time);
  const Vector onward = unit(row.plane_normal) * (dot(state.travel, row.plane_normal) < 0 ? -1 : 1);
  const double margin = beyond * row.tolerance_or_default() * state.length;
  row.plane_point = row.position + state.travel + onward * (row.radius + margin);
  return row;
}

Row anywhere(Row row, AirDraw& draw) {
  row = with_plane(row, draw);
  return draw.chance(0.5) ? row : met_at(row, draw.size(0.02, 8));
}

template <const Projectile& projectile>
Row of_kind(AirDraw& draw) {
  return anywhere(draw.thrown<Row>(projectile), draw);
}

template <Row (*make)(AirDraw&)>
Row to_any_plane(AirDraw& draw) {
  return anywhere(make(draw), draw);
}

Row any_pass(AirDraw& draw) { return anywhere(any_throw<Row>(draw), draw); }

/// A floor far below, or a wall that a settled ball reaches late or never.
Row endless(AirDraw& draw) {
  Row row = with_plane(draw.thrown<Row>(draw.chance(0.6) ? shuttlecock : draw.any_ball()), draw);
  row.max_time = schema::infinity;
  if (draw.chance(0.6)) return met_at(row, draw.size(3, 1e5));
  row.plane_point = row.position + unit(row.plane_normal) * draw.signed_size(10, 1e5);
  return row;
}

/// The path dips through the plane and back within one step of any solver, or just fails to.
Row grazes(AirDraw& draw) {
  Row row = with_plane(any_throw<Row>(draw), draw);
  const double time = draw.size(0.05, 5);
  const scalar_ref::AirState<double> state = state_of(row, time);
  const Vector bend = cross(cross(state.slope, state.acceleration), state.slope);
  row.plane_normal = (unit(bend) + draw.across(state.slope, 0.7)) * draw.random.sign();
  return met_at(row, time, draw.signed_size(0.3, 30));
}

/// The surface on the plane or through it, and moving in, out or along.
Row touching(AirDraw& draw) {
  Row row = with_plane(any_throw<Row>(draw), draw);
  const Vector normal = unit(row.plane_normal);
  row.plane_point = {};
  row.position = draw.across(normal, draw.one_of({0, 3}));
  row.position = row.position + normal * (row.radius * draw.one_of({0, 1, 1, -1, 0.5, -0.9}));
  if (draw.chance(0.5)) {
    row.velocity = draw.across(normal, draw.one_of({0, 10}));
    row.velocity = row.velocity + normal * draw.or_zero(0.3, draw.signed_size(1e-3, 3));
  }
  return row;
}

Row window_ends(AirDraw& draw) {
  Row row = with_plane(any_throw<Row>(draw), draw);
  row.max_time = draw.size(0.05, 8);
  return met_at(row, row.max_time, draw.signed_size(0.1, 30));
}

/// Lift far above the weight curls the path through a plane several times.
Row curling(AirDraw& draw) {
  Row row = with_plane(draw.thrown<Row>(baseball), draw);
  row.magnus_saturation *= draw.uniform(0, 0.1);
  row.spin = draw.across(row.velocity, draw.uniform(500, 1500));
  return met_at(row, draw.uniform(1, 10));
}

Row units(AirDraw& draw) {
  const double metre = draw.size(std::sqrt(draw.range.low), std::sqrt(draw.range.high));
  const double second = draw.is_stepped() ? 1 : draw.size(0.03, 30);
  Row row = in_other_units(any_pass(draw), metre, second);
  row.position = row.position * metre;
  row.plane_point = row.plane_point * metre;
  row.radius *= metre;
  row.velocity = row.velocity * (metre / second);
  row.max_time *= second;
  return row;
}

constexpr AirFamily<Row> air_families[] = {
    {"air_baseball", of_kind<baseball>},
    {"air_tennis", of_kind<tennis>},
    {"air_golf", of_kind<golf>},
    {"air_football", of_kind<football>},
    {"air_table_tennis", of_kind<table_tennis>},
    {"air_rifle", of_kind<rifle_bullet>},
    {"air_endless", endless},
    {"air_weightless", to_any_plane<weightless<Row>>},
    {"air_from_rest", to_any_plane<through_stillness<Row>>},
    {"air_gale", to_any_plane<in_a_gale<Row>>},
    {"air_odd_terms", to_any_plane<with_odd_air<Row>>},
    {"air_proportions", to_any_plane<of_any_proportions<Row>>},
    {"air_grazes", grazes},
    {"air_touching", touching},
    {"air_window_ends", window_ends},
    {"air_curling", curling},
    {"air_units", units},
    {"air_mixed", [](AirDraw& draw) { return maybe_without_air(any_pass(draw), draw); }},
    {"air_two_dimensions", any_pass, true},
    {"air_bad_values", [](AirDraw& draw) { return draw.spoilt(any_pass(draw)); }},
};

}  // namespace

template <class T>
std::vector<Recipe<T>> with_crossing_in_air(std::vector<Recipe<T>> recipes) {
  add_recipes(recipes, "crossing", air_families, 0.03);
  return recipes;
}

template std::vector<Recipe<float>> with_crossing_in_air(std::vector<Recipe<float>>);
template std::vector<Recipe<double>> with_crossing_in_air(std::vector<Recipe<double>>);

}  // namespace volley::judging
