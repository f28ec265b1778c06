// Seeded rows for ballistic. Every family mixes both arcs, and its batches vary the integrator.
#include "support/kernels/ballistic.hpp"
#include "tests/judge/flight_draw.hpp"
#include "tests/kernels/ballistic/air.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::BallisticRow<double>;
using scalar_ref::Arc;
constexpr double earth_gravity = 9.81;

Row shot(Draw& draw, const Vector& gravity) {
  Row row = draw.row<Row>(gravity);
  row.arc = draw.chance(0.5) ? Arc::low : Arc::high;
  return row;
}

Vector up_of(const Row& row) { return unit(-row.gravity); }

/// Moves the target so that the offset, whose length the gap measures, is `wanted` at `now`.
void place_target(Row& row, const Moment& now, const Vector& wanted) {
  row.target_position = row.shooter_position + wanted + row.inherited() * now.a +
                        row.gravity * now.b + row.shooter_velocity * row.delay -
                        row.target_travel(now.time);
}
double reach_at(const Row& row, const Moment& now) {
  return row.barrel + row.speed * now.a + row.thrust * now.b;
}
Vector offset_rate_at(const Row& row, const Moment& now) {
  return row.target_velocity + row.target_acceleration * (row.delay + now.time) -
         row.inherited() * now.a_rate - row.gravity * now.b_rate;
}
/// The gap's rate at `now`, if the shot then points along `aim`.
double gap_rate_at(const Row& row, const Moment& now, const Vector& aim) {
  return dot(aim, offset_rate_at(row, now)) - row.speed * now.a_rate - row.thrust * now.b_rate;
}
/// Makes the gap zero at `time`, on whichever arc that turns out to be.
Row with_zero_at(Row row, Draw& draw, double time) {
  const Moment now = Model(row).at(time);
  place_target(row, now, draw.of_length(reach_at(row, now)));
  return row;
}

Row lobs(Draw& draw) {
  const Vector up = draw.up();
  Row row = shot(draw, up * -earth_gravity);
  row.target_position = draw.across(up, draw.uniform(10, 400));
  row.target_position = row.target_position + up * draw.uniform(-20, 20);
  row.target_velocity = draw.across(up, draw.or_zero(0.2, draw.uniform(0, 15)));
  row.speed = draw.uniform(30, 120);
  return row;
}

Row every_option(Draw& draw) {
  Row row = lobs(draw);
  row.shooter_position = draw.within(50);
  row.shooter_velocity = draw.within(draw.one_of({0, 10, 100}));
  row.target_velocity = draw.within(draw.one_of({0, 20, 150}));
  row.target_acceleration = draw.within(draw.one_of({0, 3, 30}));
  if (draw.chance(0.5)) row.inherit = draw.or_zero(0.3, draw.uniform(-1, 2));
  row.delay = draw.or_zero(0.5, draw.size(1e-3, 3));
  row.barrel = draw.or_zero(0.5, draw.size(0.01, 30));
  row.thrust = draw.or_zero(0.6, draw.size(0.1, 100));
  if (draw.chance(0.3)) row.max_time = draw.or_zero(0.05, draw.size(0.1, 100));
  return row;
}

/// A still or slow target at the farthest point that the shot reaches.
Row edge_of_reach(Draw& draw) {
  Row row = lobs(draw);
  row.target_velocity = row.target_velocity * draw.one_of({0, 0.1});
  const Moment now = Model(row).at(draw.uniform(1, 8));
  const Vector up = up_of(row);
  const Vector level = draw.across(up, draw.size(1e-3, 3));
  const Vector aim = unit(up + level);
  row.speed = std::abs(dot(aim, offset_rate_at(row, now))) / now.a_rate;
  place_target(row, now, aim * (reach_at(row, now) * (1 + draw.nudge())));
  return row;
}

/// Makes the gap and its rate zero at `now`, up to a nudge.
void make_touch(Row& row, Draw& draw, const Moment& now, const Vector& aim) {
  row.max_time = schema::infinity;
  row.target_velocity = row.target_velocity - aim * gap_rate_at(row, now, aim);
  place_target(row, now, aim * (reach_at(row, now) * (1 + draw.nudge())));
}

/// From outside or inside.
Row touches(Draw& draw) {
  Row row = every_option(draw);
  const Moment now = Model(row).at(draw.size(0.05, 20));
  make_touch(row, draw, now, draw.direction());
  return row;
}

Row triple_zeros(Draw& draw) {
  Row row = every_option(draw);
  const Model model(row);
  const Moment now = model.at(draw.size(0.05, 20));
  const Vector aim = draw.direction();
  const double fading_bend = model.decaying_bend(scalar_ref::Curve<double>{
      .by_a = -dot(aim, row.inherited()) - row.speed, .by_b = -dot(aim, row.gravity) - row.thrust});
  const Vector sideways = cross(aim, offset_rate_at(row, now));
  const double bend = dot(aim, row.target_acceleration) + fading_bend * now.decay +
                      dot(sideways, sideways) / reach_at(row, now);
  row.target_acceleration = row.target_acceleration - aim * (bend * (1 + draw.nudge(0.3)));
  make_touch(row, draw, now, aim);
  return row;
}

/// |(1 - u², 2·u)| = 1 + u², so the gap stays near zero for ever while the aim turns.
Row hugging(Draw& draw) {
  const Vector up = draw.up();
  const Vector level = draw.across(up, 1);
  const double unit_length = draw.size(0.1, 100);
  const double u_rate = draw.size(0.1, 10);
  const double u = draw.or_zero(0.3, draw.uniform(0, 2));
  const double pull = 2 * unit_length * u_rate * u_rate;
  Row row = shot(draw, up * -pull);
  row.drag *= draw.one_of({0, 1e-6, 1});
  row.barrel = unit_length * (1 + u * u);
  row.speed = 2 * unit_length * u * u_rate * (1 + draw.nudge());
  row.thrust = pull * (1 + draw.nudge());
  row.target_position = (up * (u * u - 1) + level * (2 * u)) * unit_length;
  row.target_position = row.target_position * (1 + std::abs(draw.nudge()));
  row.target_velocity = (up * u + level) * (2 * unit_length * u_rate);
  return row;
}

Row vertical(Draw& draw) {
  Row row = lobs(draw);
  const Vector up = up_of(row);
  const double apex = row.speed * row.speed / (2 * earth_gravity);
  const double height = apex * (draw.chance(0.4) ? 1 + draw.nudge() : draw.uniform(-1.5, 1.5));
  row.target_position = up * height + draw.across(up, draw.or_zero(0.6, apex * draw.nudge()));
  row.target_velocity = up * draw.or_zero(0.6, draw.uniform(-60, 60));
  return row;
}

Row fast_and_level(Draw& draw) {
  Row row = lobs(draw);
  row.speed = draw.one_of({900, 1200});
  row.target_position = draw.across(up_of(row), draw.size(0.5, 3000));
  return row;
}

/// A target that dives through the shot's reach, and is then overtaken by falling shots.
Row diving(Draw& draw) {
  Row row = lobs(draw);
  const Vector up = up_of(row);
  row.speed = draw.uniform(10, 40);
  row.target_position = draw.across(up, draw.size(0.01, 30));
  row.target_position = row.target_position + up * draw.uniform(40, 150);
  row.target_velocity = draw.within(draw.one_of({0, 5}));
  row.target_velocity = row.target_velocity - up * draw.uniform(50, 120);
  return row;
}

/// Including targets as fast as the shot, and high arcs that come back after days.
Row faint_gravity(Draw& draw) {
  Row row = draw.chance(0.7) ? lobs(draw) : every_option(draw);
  row.gravity = up_of(row) * -draw.or_zero(0.4, draw.size(draw.range.low * 1.001, 1e-2));
  if (draw.chance(0.4)) row.target_velocity = draw.of_length(row.speed * (1 + draw.nudge()));
  return row;
}

/// A target near the farthest point that drag lets a shot drift to.
Row drag_limit(Draw& draw) {
  Row row = lobs(draw);
  row.drag = draw.size(1e-3, 0.8);
  row.gravity = row.gravity * draw.one_of({0, 1e-6, 1});
  row.target_velocity = row.target_velocity * draw.one_of({0, 0, 1});
  const double limit = row.speed * Model(row).at(1e6).a;
  row.target_position = unit(row.target_position) * (limit * (1 + draw.nudge(0.5)));
  return row;
}

Row heavy_drag(Draw& draw) {
  Row row = every_option(draw);
  const double time = draw.size(1e-3, 30);
  row.drag = draw.drag_for(draw.size(0.011, 0.9));
  row = with_zero_at(row, draw, time);
  if (draw.chance(0.3)) row.drag = draw.heavy_drag();
  return row;
}

/// The quartic's leading coefficient vanishes: thrust balances gravity, or the target falls too.
Row balanced_forces(Draw& draw) {
  Row row = draw.chance(0.5) ? lobs(draw) : every_option(draw);
  row.target_acceleration = row.gravity * draw.one_of({0, 0, 1, -1});
  row.thrust = length(row.target_acceleration - row.gravity) * (1 + draw.nudge());
  row.speed = draw.or_zero(0.3, row.speed);
  return row;
}

/// Dropped or barely thrown, so that the gap is closed only for an instant.
Row slow_shots(Draw& draw) {
  Row row = every_option(draw);
  row.speed = draw.or_zero(0.2, draw.size(1e-5, 1));
  row.barrel = draw.or_zero(0.7, draw.size(1e-6, 1));
  row.thrust = 0;
  const Moment now = Model(row).at(draw.size(0.05, 20));
  place_target(row, now, draw.within(2 * reach_at(row, now)));
  return row;
}

/// Targets at the muzzle, and flights much shorter than a step.
Row point_blank(Draw& draw) {
  Row row = every_option(draw);
  if (draw.chance(0.6)) return with_zero_at(row, draw, draw.size(1e-7, 0.1));
  place_target(row, Model(row).at(0), draw.of_length(row.barrel * (1 + draw.nudge(1))));
  return row;
}

Row long_flights(Draw& draw) {
  const Row row = draw.chance(0.5) ? faint_gravity(draw) : balanced_forces(draw);
  return with_zero_at(row, draw, draw.size(10, 1e6));
}

Row window_ends(Draw& draw) {
  Row row = every_option(draw);
  const double time = draw.size(0.05, 20);
  row.max_time = time * (1 + draw.nudge());
  return with_zero_at(row, draw, time);
}

Row beams(Draw& draw) {
  Row row = draw.chance(0.7) ? every_option(draw) : point_blank(draw);
  if (draw.chance(0.7)) row.speed = schema::infinity;
  return row;
}

Row any_of_the_above(Draw& draw) {
  constexpr Row (*makers[])(Draw&) = {lobs,       every_option,   edge_of_reach,
                                      touches,    vertical,       diving,
                                      slow_shots, fast_and_level, balanced_forces};
  return makers[draw.random.below(std::size(makers))](draw);
}

Row far_from_origin(Draw& draw) {
  Row row = any_of_the_above(draw);
  const Vector shift = draw.of_length(1e4);
  row.shooter_position = row.shooter_position + shift;
  row.target_position = row.target_position + shift;
  return row;
}

Row in_units_of(Row row, double unit_length) {
  for (Vector* vector : {&row.shooter_position, &row.shooter_velocity, &row.target_position,
                         &row.target_velocity, &row.target_acceleration, &row.gravity}) {
    *vector = *vector * unit_length;
  }
  for (double* number : {&row.speed, &row.barrel, &row.thrust}) *number *= unit_length;
  return row;
}

Row units(Draw& draw) {
  const double unit_length = draw.size(draw.range.low * 100, draw.range.high / 1000);
  return in_units_of(any_of_the_above(draw), unit_length);
}

/// Every size on its own from `size`, so that one row mixes the extremes.
Row of_sizes(Draw& draw, double (Draw::*size)()) {
  Row row = shot(draw, draw.of_length((draw.*size)()));
  row.drag = draw.promised_drag();
  row.target_position = draw.of_length((draw.*size)());
  for (Vector* vector : {&row.shooter_velocity, &row.target_velocity, &row.target_acceleration}) {
    *vector = draw.of_length(draw.or_zero(0.4, (draw.*size)()));
  }
  row.speed = (draw.*size)();
  row.thrust = draw.or_zero(0.4, (draw.*size)());
  row.barrel = draw.or_zero(0.7, (draw.*size)());
  row.delay = draw.or_zero(0.8, (draw.*size)());
  if (draw.chance(0.3)) row.max_time = (draw.*size)();
  return row;
}

Row range_corners(Draw& draw) {
  const Row row = of_sizes(draw, &Draw::promised_size);
  return draw.chance(0.3) ? with_zero_at(row, draw, draw.promised_size()) : row;
}

Row beyond_range(Draw& draw) {
  if (draw.chance(0.5)) return of_sizes(draw, &Draw::wild_size);
  const double unit_length = draw.wild_size();
  return in_units_of(any_of_the_above(draw), unit_length);
}

Row bad_values(Draw& draw) {
  Row row = every_option(draw);
  if (draw.chance(0.05)) row.arc = static_cast<Arc>(2 + draw.random.below(254));
  return draw.chance(0.8) ? draw.spoilt(row) : row;
}

constexpr RowFamily<Row> row_families[] = {
    {"lobs", lobs},
    {"every_option", every_option},
    {"edge_of_reach", edge_of_reach},
    {"touches", touches},
    {"triple_zeros", triple_zeros},
    {"hugging", hugging},
    {"vertical", vertical},
    {"fast_and_level", fast_and_level},
    {"diving", diving},
    {"faint_gravity", faint_gravity},
    {"drag_limit", drag_limit},
    {"heavy_drag", heavy_drag},
    {"balanced_forces", balanced_forces},
    {"slow_shots", slow_shots},
    {"point_blank", point_blank},
    {"long_flights", long_flights},
    {"window_ends", window_ends},
    {"beams", beams},
    {"far_from_origin", far_from_origin},
    {"units", units},
    {"range_corners", range_corners},
    {"beyond_range", beyond_range},
    {"bad_values", bad_values},
};

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::ballistic>::recipes() {
  std::vector<Recipe<T>> recipes = recipes_of<T>("ballistic", row_families);
  const auto indexed = [make = recipes.back().make](std::size_t rows, support::Random& random) {
    Batch<T> batch = make(rows, random);
    for (std::size_t row = 0; row < rows; ++row) {
      const double index = static_cast<double>(random.below(rows + 3)) - 2;
      batch.inputs.set("target_index", row, random.chance(0.1) ? -1 : index);
    }
    return batch;
  };
  recipes.push_back({"target_index", indexed});
  return with_ballistic_in_air(recipes);
}

VOLLEY_INSTANTIATE_RECIPES(ballistic);

}  // namespace volley::judging
