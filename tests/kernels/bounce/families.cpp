// Seeded rows for bounce.
#include "scalar_ref/contact/bounce.hpp"
#include "tests/judge/flight_draw.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::BounceRow<double>;

Row floors(Draw& draw) {
  Row row{.velocity = draw.within(30), .spin = draw.within(300), .normal = draw.up()};
  row.radius = draw.or_zero(0.15, draw.size(0.01, 0.3));
  row.restitution = draw.one_of({0, 1, draw.uniform(0, 1), draw.uniform(0, 1)});
  row.friction = draw.or_zero(0.15, draw.size(0.02, 2));
  row.grip = draw.one_of({0, 1, draw.uniform(0, 1)});
  row.inertia = draw.one_of({0.4, 2.0 / 3, draw.uniform(0.1, 1)});
  return row;
}

Row bats(Draw& draw) {
  Row row = floors(draw);
  row.normal = draw.of_length(draw.size(0.1, 10));
  row.surface_velocity = draw.within(35);
  row.mass_ratio = draw.size(0.01, 3);
  row.along = draw.uniform(-0.1, 1.1);
  row.balance = draw.uniform(0.5, 0.7);
  if (draw.chance(0.8)) row.gyration = draw.uniform(0.1, 0.4);
  return row;
}

/// The closing speed is about 0, of either sign.
Row grazes(Draw& draw) {
  Row row = bats(draw);
  row.velocity = row.surface_velocity + draw.across(row.normal, 20);
  row.velocity = row.velocity + unit(row.normal) * (20 * draw.nudge());
  return row;
}

/// The slip is about 0, so that it has no sure direction.
Row rolling(Draw& draw) {
  Row row = bats(draw);
  const Vector normal = unit(row.normal);
  row.velocity = row.surface_velocity + cross(row.spin, normal) * row.radius;
  row.velocity = row.velocity - normal * draw.uniform(0, 20);
  row.velocity = row.velocity + draw.across(normal, draw.nudge());
  return row;
}

/// Friction is about enough to grip.
Row about_to_slide(Draw& draw) {
  Row row = floors(draw);
  row.spin = {};
  row.radius = 0.1;
  const double slope = draw.size(0.05, 5);
  row.velocity = draw.across(row.normal, 10 * slope) - row.normal * 10;
  row.friction = slope * (1 + row.grip) / ((1 + 1 / row.inertia) * (1 + row.restitution));
  row.friction *= 1 + draw.nudge();
  return row;
}

/// As a kernel that missed leaves it, and normals of every length.
Row any_normal(Draw& draw) {
  Row row = bats(draw);
  row.normal = draw.of_length(draw.any_size());
  return row;
}

/// After many bounces, down to the smallest numbers.
Row dying_out(Draw& draw) {
  Row row = floors(draw);
  const double share = draw.size(draw.tiniest, 1e-6);
  row.velocity = row.velocity * share;
  row.spin = row.spin * share;
  return row;
}

Row of_sizes(Draw& draw, Size size) {
  Row row = bats(draw);
  for (Vector* vector : {&row.velocity, &row.spin, &row.surface_velocity}) {
    *vector = draw.of_length((draw.*size)());
  }
  for (double* number : {&row.radius, &row.friction, &row.inertia, &row.mass_ratio, &row.along}) {
    if (draw.chance(0.4)) *number = (draw.*size)();
  }
  return row;
}

constexpr RowFamily<Row> row_families[] = {
    {"floors", floors},
    {"bats", bats},
    {"grazes", grazes},
    {"rolling", rolling},
    {"about_to_slide", about_to_slide},
    {"any_normal", any_normal},
    {"dying_out", dying_out},
    {"range_corners", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }},
    {"beyond_range", [](Draw& draw) { return of_sizes(draw, &Draw::wild_size); }},
    {"bad_values", [](Draw& draw) { return draw.spoilt(bats(draw)); }},
};

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::bounce>::recipes() {
  return recipes_of<T>("bounce", row_families);
}

VOLLEY_INSTANTIATE_RECIPES(bounce);

}  // namespace volley::judging
