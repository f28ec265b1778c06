// Seeded rows with air for flight. Batches vary the integrator and the tolerance.
#include "scalar_ref/air/flight.hpp"
#include "tests/judge/air_draw.hpp"
#include "tests/kernels/flight/air.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::AirFlightRow;

Row timed(Row row, AirDraw& draw) {
  row.time = draw.chance(0.8) ? draw.uniform(0, 8) : draw.or_zero(0.1, draw.size(1e-5, 30));
  if (draw.is_stepped() && draw.chance(0.3)) row.time = std::floor(row.time / row.step) * row.step;
  return row;
}

template <const Projectile& projectile>
Row of_kind(AirDraw& draw) {
  return timed(draw.thrown<Row>(projectile), draw);
}

template <Row (*make)(AirDraw&)>
Row at_any_time(AirDraw& draw) {
  return timed(make(draw), draw);
}

Row any_flight(AirDraw& draw) { return timed(any_throw<Row>(draw), draw); }

/// From when the fall levels off until long after any limit on steps.
Row terminal_velocity(AirDraw& draw) {
  Row row = draw.thrown<Row>(draw.chance(0.6) ? shuttlecock : draw.any_ball());
  row.time = draw.size(2, 1e6);
  return row;
}

/// Back to a known launch, or on towards the speed that grows without bound.
Row rewinds(AirDraw& draw) {
  Row row = any_throw<Row>(draw);
  row.time = draw.size(1e-3, 4);
  if (draw.chance(0.7)) row.velocity = state_of(row, row.time).velocity;
  row.time = draw.is_stepped() && draw.chance(0.5) ? 0 : -row.time;
  return row;
}

Row units(AirDraw& draw) {
  const double metre = draw.size(std::sqrt(draw.range.low), std::sqrt(draw.range.high));
  const double second = draw.is_stepped() ? 1 : draw.size(0.03, 30);
  Row row = in_other_units(any_flight(draw), metre, second);
  row.position = row.position * metre;
  row.velocity = row.velocity * (metre / second);
  row.time *= second;
  return row;
}

constexpr AirFamily<Row> air_families[] = {
    {"air_baseball", of_kind<baseball>},
    {"air_tennis", of_kind<tennis>},
    {"air_golf", of_kind<golf>},
    {"air_football", of_kind<football>},
    {"air_table_tennis", of_kind<table_tennis>},
    {"air_rifle", of_kind<rifle_bullet>},
    {"air_terminal", terminal_velocity},
    {"air_weightless", at_any_time<weightless<Row>>},
    {"air_from_rest", at_any_time<through_stillness<Row>>},
    {"air_gale", at_any_time<in_a_gale<Row>>},
    {"air_odd_terms", at_any_time<with_odd_air<Row>>},
    {"air_proportions", at_any_time<of_any_proportions<Row>>},
    {"air_rewinds", rewinds},
    {"air_units", units},
    {"air_mixed", [](AirDraw& draw) { return maybe_without_air(any_flight(draw), draw); }},
    {"air_two_dimensions", any_flight, true},
    {"air_bad_values", [](AirDraw& draw) { return draw.spoilt(any_flight(draw)); }},
};

}  // namespace

template <class T>
std::vector<Recipe<T>> with_flight_in_air(std::vector<Recipe<T>> recipes) {
  add_recipes(recipes, "flight", air_families, 0.05);
  return recipes;
}

template std::vector<Recipe<float>> with_flight_in_air(std::vector<Recipe<float>>);
template std::vector<Recipe<double>> with_flight_in_air(std::vector<Recipe<double>>);

}  // namespace volley::judging
