// Seeded rows with air for ballistic. Most targets stand where a known shot arrives, so that a
// wrong miss shows. Every family mixes both arcs; batches vary the integrator and the tolerance.
#include "scalar_ref/air/aim.hpp"
#include "tests/judge/air_draw.hpp"
#include "tests/kernels/ballistic/air.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::AirBallisticRow;

Row gun(AirDraw& draw, const Projectile& projectile) {
  Row row = draw.row_of<Row>(projectile);
  row.arc = draw.chance(0.5) ? scalar_ref::Arc::low : scalar_ref::Arc::high;
  row.speed = projectile.speed * draw.uniform(0.3, 1);
  row.shooter_position = draw.within(draw.one_of({0, 100}));
  row.target_velocity = draw.within(draw.or_zero(0.4, std::min(15.0, row.speed / 8)));
  if (draw.is_flat) row.shooter_position.z = row.target_velocity.z = 0;
  return row;
}

/// Puts the target where the shot along `launch` is after `time`.
Row met_at(Row row, const Vector& launch, double time) {
  auto path = scalar_ref::path_of<double>(row, launch, launch * row.speed + row.inherited(), 1e-12);
  row.target_position = row.shooter_at_launch() + launch * row.barrel +
                        path.fly_to(time).value().travel - row.target_travel(time);
  return row;
}

/// When a shot along `launch` is back at its own height, or soon if it never rises.
double landing_time(const Row& row, const Vector& launch) {
  auto path = scalar_ref::path_of<double>(row, launch, launch * row.speed + row.inherited(), 1e-9);
  for (double time = 0.2;; time *= 1.03) {
    const scalar_ref::AirState<double> state = path.fly_to(time).value();
    const double depth = dot(state.travel, row.gravity);
    if (time > 40 || (depth >= 0 && time == 0.2)) return time;
    if (depth >= 0)
      return time - std::clamp(depth / dot(state.slope, row.gravity), 0.0, 0.03 * time);
  }
}

Row fired(const Row& row, AirDraw& draw, double lowest, double highest, double least_share) {
  const Vector launch = draw.rising(row.gravity, draw.uniform(lowest, highest));
  return met_at(row, launch, landing_time(row, launch) * draw.uniform(least_share, 1.15));
}

Row fired(const Row& row, AirDraw& draw) { return fired(row, draw, -10, 85, 0.3); }

Row shells(AirDraw& draw) {
  Row row = gun(draw, shell);
  row.air_drag = draw.uniform(0.001, 0.005);
  return row;
}

Row lobs(AirDraw& draw) { return fired(shells(draw), draw); }
Row balls(AirDraw& draw) { return fired(gun(draw, draw.any_ball()), draw); }
Row shuttlecocks(AirDraw& draw) { return fired(gun(draw, shuttlecock), draw); }

Row rifle(AirDraw& draw) {
  Row row = gun(draw, rifle_bullet);
  if (draw.chance(0.7)) row.arc = scalar_ref::Arc::low;
  const Vector launch = draw.rising(row.gravity, draw.uniform(-20, 30));
  return met_at(row, launch, draw.size(0.01, 5));
}

/// Where the two arcs draw together.
Row middle_elevations(AirDraw& draw) {
  return fired(draw.chance(0.6) ? shells(draw) : gun(draw, draw.any_ball()), draw, 30, 45, 0.85);
}

/// At the end of the longest throw, with a gun from a little too weak to a little too strong.
Row edge_of_range(AirDraw& draw) {
  const Row row = draw.chance(0.6) ? shells(draw) : gun(draw, draw.any_ball());
  const Vector level = draw.rising(row.gravity, 0);
  Row farthest = row;
  double range = -schema::infinity;
  for (double slope = 0.35; slope < 1.1; slope += 0.08) {
    const Vector launch = unit(level + unit(-row.gravity) * slope);
    const Row met = met_at(row, launch, landing_time(row, launch));
    const double distance = dot(met.target_position - row.shooter_position, level);
    if (distance < range) break;
    range = distance;
    farthest = met;
  }
  farthest.speed *= draw.one_of({0.98, 1, 1.002, 1.012, 1.012, 1.03});
  return farthest;
}

Row every_option(AirDraw& draw) {
  Row row = draw.chance(0.6) ? shells(draw) : gun(draw, draw.any_ball());
  row.shooter_velocity = draw.within(draw.or_zero(0.2, row.speed / 3));
  row.inherit = draw.one_of({0, 0.5, 1, 1});
  row.target_acceleration = draw.within(draw.or_zero(0.3, 2));
  row.delay = draw.or_zero(0.3, draw.uniform(0, 1));
  row.barrel = draw.or_zero(0.3, draw.uniform(0, 2));
  row.thrust = draw.or_zero(0.5, draw.uniform(0, 6));
  if (draw.chance(0.3)) row.max_time = draw.size(0.5, 20);
  return fired(row, draw);
}

/// Thrust above the weight, from rest or nearly so.
Row rockets(AirDraw& draw) {
  Row row = shells(draw);
  row.speed = draw.or_zero(0.3, draw.uniform(0, 30));
  row.thrust = draw.uniform(15, 80);
  row.max_time = 30;
  const Vector launch = draw.rising(row.gravity, draw.uniform(-10, 90));
  return met_at(row, launch, draw.uniform(0.5, 8));
}

Row falling_targets(AirDraw& draw) {
  Row row = shells(draw);
  row.target_acceleration = row.gravity;
  row.target_velocity = draw.within(20);
  const Vector launch = draw.rising(row.gravity, draw.uniform(0, 90));
  return met_at(row, launch, draw.uniform(0.2, 3));
}

/// The target is up to as fast as the shot when they meet.
Row fast_targets(AirDraw& draw) {
  Row row = draw.chance(0.6) ? shells(draw) : gun(draw, draw.any_ball());
  const Vector launch = draw.rising(row.gravity, draw.uniform(-20, 85));
  const double time = landing_time(row, launch) * draw.uniform(0.1, 1.3);
  const auto end = scalar_ref::fly<double>(row, row, launch * row.speed, time, 1e-9);
  row.target_velocity = draw.of_length(length(end.value().velocity) * draw.uniform(0.3, 1));
  return met_at(row, launch, time);
}

/// From an aircraft or a cliff: much of the velocity is inherited, and the fall is long.
Row from_above(AirDraw& draw) {
  Row row = gun(draw, draw.chance(0.5) ? shell : draw.any_ball());
  row.shooter_velocity =
      draw.across(row.gravity, draw.or_zero(0.3, row.speed * draw.uniform(0, 3)));
  const Vector launch = draw.rising(row.gravity, draw.uniform(-90, 70));
  return met_at(row, launch, draw.size(1, 30));
}

Row gale(AirDraw& draw) {
  Row row = draw.chance(0.6) ? shells(draw) : gun(draw, draw.any_ball());
  row.wind = draw.across(row.gravity, draw.uniform(15, 35));
  return fired(row, draw);
}

Row without_gravity(AirDraw& draw) {
  Row row = gun(draw, draw.any_projectile());
  row.gravity = row.spin = {};
  if (draw.chance(0.5) || draw.is_stepped()) row.max_time = 20;
  const Vector launch = draw.direction();
  return met_at(row, launch, draw.size(0.05, 4));
}

/// Straight up or down, or a step away.
Row steep_or_close(AirDraw& draw) {
  const Row row = shells(draw);
  const Vector launch = draw.rising(row.gravity, draw.one_of({90, 89, -90, -70, 0}));
  return met_at(row, launch, draw.size(1e-3, 4));
}

/// Targets with no shot in mind: many are out of reach, and some need no flight.
Row anywhere(AirDraw& draw) {
  Row row = gun(draw, draw.any_projectile());
  row.target_position = row.shooter_position + draw.of_length(draw.size(0.5, 1000));
  row.barrel = draw.or_zero(0.5, 1);
  if (draw.chance(0.1)) row.speed = schema::infinity;
  return row;
}

Row units(AirDraw& draw) {
  const double metre = draw.size(std::sqrt(draw.range.low), std::sqrt(draw.range.high));
  Row row = in_other_units(lobs(draw), metre, 1);
  for (Vector* vector : {&row.shooter_position, &row.target_position, &row.target_velocity}) {
    *vector = *vector * metre;
  }
  row.speed *= metre;
  return row;
}

constexpr AirFamily<Row> air_families[] = {
    {"air_lobs", lobs},
    {"air_balls", balls},
    {"air_rifle", rifle},
    {"air_shuttlecock", shuttlecocks},
    {"air_middle_elevations", middle_elevations},
    {"air_edge_of_range", edge_of_range},
    {"air_every_option", every_option},
    {"air_rockets", rockets},
    {"air_falling_targets", falling_targets},
    {"air_fast_targets", fast_targets},
    {"air_from_above", from_above},
    {"air_gale", gale},
    {"air_weightless", without_gravity},
    {"air_steep_or_close", steep_or_close},
    {"air_anywhere", anywhere},
    {"air_units", units},
    {"air_mixed", [](AirDraw& draw) { return maybe_without_air(lobs(draw), draw); }},
    {"air_two_dimensions", lobs, true},
    {"air_bad_values", [](AirDraw& draw) { return draw.spoilt(lobs(draw)); }},
};

}  // namespace

template <class T>
std::vector<Recipe<T>> with_ballistic_in_air(std::vector<Recipe<T>> recipes) {
  add_recipes(recipes, "ballistic", air_families, 0.01);
  return recipes;
}

template std::vector<Recipe<float>> with_ballistic_in_air(std::vector<Recipe<float>>);
template std::vector<Recipe<double>> with_ballistic_in_air(std::vector<Recipe<double>>);

}  // namespace volley::judging
