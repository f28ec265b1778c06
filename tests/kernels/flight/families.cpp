// Seeded rows for flight.
#include "scalar_ref/flight/flight.hpp"
#include "tests/judge/flight_draw.hpp"
#include "tests/kernels/flight/air.hpp"

namespace volley::judging {
namespace {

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

constexpr RowFamily<Row> row_families[] = {
    {"throws", throws},
    {"one_term", one_term},
    {"rewinding", rewinding},
    {"heavy_drag", heavy_drag},
    {"decay_sweep", decay_sweep},
    {"range_corners", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }},
    {"beyond_range", [](Draw& draw) { return of_sizes(draw, &Draw::wild_size); }},
    {"bad_values", [](Draw& draw) { return draw.spoilt(throws(draw)); }},
};

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::flight>::recipes() {
  return with_flight_in_air(recipes_of<T>("flight", row_families));
}

VOLLEY_INSTANTIATE_RECIPES(flight);

}  // namespace volley::judging
