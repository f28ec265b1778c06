// Seeded rows for approach.
#include "scalar_ref/flight/approach.hpp"
#include "tests/judge/flight_draw.hpp"

namespace volley::judging {
namespace {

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

constexpr RowFamily<Row> row_families[] = {
    {"court", court},
    {"head_on", head_on},
    {"vertical", vertical},
    {"range_corners", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }},
    {"beyond_range", [](Draw& draw) { return of_sizes(draw, &Draw::any_size); }},
    {"bad_values", [](Draw& draw) { return draw.spoilt(court(draw)); }},
};

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::approach>::recipes() {
  return recipes_of<T>("approach", row_families);
}

VOLLEY_INSTANTIATE_RECIPES(approach);

}  // namespace volley::judging
