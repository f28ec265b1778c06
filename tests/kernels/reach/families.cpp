// Rows for reach.
#include "scalar_ref/play/reach.hpp"
#include "tests/judge/air_draw.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::ReachRow;

Vector level_part(const Row& row, const Vector& v) {
  return v - unit(row.up) * dot(v, unit(row.up));
}

/// Where the ball is after `time`.
Vector ball_at(const Row& row, double time) {
  if (row.rolling > 0) {
    const double rolled = std::min(time, length(row.velocity) / row.rolling);
    return row.position + (row.velocity - unit(row.velocity) * (row.rolling * rolled / 2)) * rolled;
  }
  if (!row.is_vacuum()) return row.position + state_of(row, time).travel;
  const Moment now = Model(row).at(time);
  return row.position + row.velocity * now.a + row.gravity * now.b;
}

/// A player near where the ball is at some time, with or without each limit.
Row with_player(Row row, Draw& draw) {
  row.up = draw.chance(0.9) ? unit(-row.gravity, {0, 1, 0}) : draw.up();
  row.player_position = ball_at(row, draw.size(0.1, 5));
  row.player_position =
      row.player_position + level_part(row, draw.within(draw.one_of({2, 10, 40})));
  row.player_position = row.player_position - row.up * draw.uniform(0, 2);
  row.up = row.up * draw.one_of({1, 1, 9.81, 1e-3});
  row.player_speed = draw.or_zero(0.1, draw.uniform(1, 10));
  row.reaction = draw.or_zero(0.3, draw.uniform(0, 1));
  row.player_reach = draw.or_zero(0.3, draw.uniform(0, 2));
  if (draw.chance(0.7)) row.min_height = draw.or_zero(0.5, draw.uniform(0, 1));
  if (draw.chance(0.7)) row.max_height = draw.uniform(1, 3);
  if (draw.chance(0.3)) row.max_time = draw.or_zero(0.05, draw.size(0.1, 10));
  return row;
}

Row flying(Draw& draw) {
  Row row = thrown_ball<Row>(draw);
  if (draw.chance(0.1)) row.gravity = {};
  return with_player(row, draw);
}

Row rolling(Draw& draw) {
  Row row = thrown_ball<Row>(draw);
  row.up = -row.gravity;
  row.velocity = draw.within(draw.one_of({0, 3, 25, 25}));
  if (draw.chance(0.8)) row.velocity = level_part(row, row.velocity);
  row.rolling = draw.size(0.1, 8);
  return with_player(row, draw);
}

Row any_ball(Draw& draw) { return draw.chance(0.6) ? flying(draw) : rolling(draw); }

/// At `time` the ball is at the edge of the player's range, but for `nudge` of the scene. Either
/// that edge only touches its path, or a height limit or the window closes just then.
Row at_the_edge(Row row, Draw& draw, double nudge) {
  const double time = draw.size(0.2, 4);
  const Vector up = unit(row.up);
  const Vector ball = ball_at(row, time);
  const Vector course =
      level_part(row, ball_at(row, time * 1.0001) - ball_at(row, time * 0.9999)) / (time * 0.0002);
  const double miss = nudge * (1 + length(ball - row.position));
  const double range = row.player_reach + row.player_speed * std::max(time - row.reaction, 0.0);
  const double running = time > row.reaction ? row.player_speed : 0;
  row.max_time = row.max_height = schema::infinity;
  row.min_height = -schema::infinity;
  Vector bearing = draw.across(up, 1);
  if (length(course) > running && draw.chance(0.5)) {
    const double cosine = running / length(course);
    bearing = unit(course) * cosine + unit(cross(up, course)) * std::sqrt(1 - cosine * cosine);
  } else if (draw.chance(0.3)) {
    row.max_time = time;
  } else {
    const bool sinks = dot(ball_at(row, time * 1.0001) - ball, up) < 0;
    (sinks ? row.min_height : row.max_height) = 1;
    if (draw.chance(0.3)) row.min_height = row.max_height = 1;
  }
  row.player_position = ball - bearing * (range + miss) - up;
  return row;
}

Row edges(Draw& draw) {
  const Row row = any_ball(draw);
  return at_the_edge(row, draw, draw.nudge());
}

/// The ball only just rises into the band of heights.
Row peaks(Draw& draw) {
  Row row = flying(draw);
  row.up = -row.gravity;
  if (is_zero(row.up)) return flying(draw);
  const Vector up = unit(row.up);
  const double rise = Model(row).turning_time(dot(row.velocity, up), -9.81);
  const Vector peak = ball_at(row, std::isfinite(rise) ? rise : 0);
  row.min_height = dot(peak - row.player_position, up) + length(peak) * draw.nudge();
  row.max_height = schema::infinity;
  row.player_reach = draw.size(1, 1000);
  return row;
}

Row as_fast_as_the_ball(Draw& draw) {
  Row row = flying(draw);
  row.min_height = -schema::infinity;
  row.max_height = row.max_time = schema::infinity;
  row.player_speed = length(level_part(row, row.velocity)) * (1 + draw.nudge());
  return row;
}

Row heavy_drag(Draw& draw) {
  Row row = thrown_ball<Row>(draw);
  row.drag = draw.heavy_drag();
  row = with_player(row, draw);
  return draw.chance(0.5) ? row : at_the_edge(row, draw, draw.nudge());
}

Row lattice(Draw& draw) {
  const auto whole = [&] { return std::floor(draw.uniform(-2, 3)); };
  const auto point = [&] { return Vector{whole(), whole(), draw.or_zero(0.6, whole())}; };
  Row row = draw.row<Row>({0, draw.one_of({0, -2}), 0});
  row.up = {0, 1, 0};
  row.position = point();
  row.velocity = point();
  for (double* number : {&row.rolling, &row.player_speed, &row.reaction, &row.player_reach}) {
    *number = draw.one_of({0, 0, 1, 2});
  }
  row.min_height = draw.one_of({-schema::infinity, -schema::infinity, 0, 1, schema::infinity});
  row.max_height = draw.one_of({schema::infinity, schema::infinity, 0, 1, 2});
  row.max_time = draw.one_of({schema::infinity, schema::infinity, 0, 1, 2});
  return row;
}

Row of_sizes(Draw& draw, Size size) {
  Row row = ball_of_sizes<Row>(draw, size);
  row.up = draw.chance(0.7) ? unit(-row.gravity) : draw.up();
  row.rolling = draw.or_zero(0.6, (draw.*size)());
  row.player_speed = (draw.*size)();
  row.reaction = (draw.*size)();
  row.player_reach = draw.or_zero(0.4, (draw.*size)());
  if (draw.chance(0.5)) row.min_height = -(draw.*size)();
  if (draw.chance(0.5)) row.max_height = (draw.*size)();
  return row;
}

Row fielder(AirDraw& draw) {
  Row row = with_player(draw.thrown<Row>(draw.any_ball()), draw);
  if (draw.is_flat) {
    row.up = {0, 1, 0};
    row.player_position.z = 0;
  }
  return row;
}

template <Row (*make)(AirDraw&)>
Row chased(AirDraw& draw) {
  return with_player(make(draw), draw);
}

Row edges_in_air(AirDraw& draw) {
  const Row row = fielder(draw);
  return at_the_edge(row, draw, row.tolerance_or_default() * draw.signed_size(0.3, 30));
}

/// Lift or an updraught brings back a ball that has sunk below the band of heights.
Row rising_again(AirDraw& draw) {
  Row row = draw.thrown<Row>(draw.chance(0.5) ? golf : table_tennis);
  const Vector up = unit(-row.gravity);
  row.velocity = draw.rising(row.gravity, draw.uniform(-15, 0));
  row.velocity = row.velocity * draw.uniform(20, 80);
  row.spin = unit(cross(row.velocity, up)) * draw.uniform(200, 1000);
  row.wind = up * draw.or_zero(0.5, draw.uniform(0, 40));
  row = with_player(row, draw);
  row.up = up;
  row.min_height = dot(row.position - row.player_position, up) - draw.uniform(-0.5, 0.5);
  row.max_height = schema::infinity;
  row.player_speed = 40;
  return row;
}

/// No floor, and a player who takes so long that the ball has settled.
Row endless(AirDraw& draw) {
  Row row = with_player(draw.thrown<Row>(draw.chance(0.6) ? shuttlecock : table_tennis), draw);
  row.min_height = -schema::infinity;
  row.max_time = schema::infinity;
  row.player_position = row.player_position + level_part(row, draw.within(draw.size(10, 1e5)));
  return row;
}

Row mixed(AirDraw& draw) {
  Row row = maybe_without_air(fielder(draw), draw);
  row.rolling = draw.or_zero(0.7, draw.size(0.1, 8));
  return row;
}

constexpr RowFamily<Row> closed_families[] = {
    {"flying", flying},
    {"rolling", rolling},
    {"edges", edges},
    {"peaks", peaks},
    {"as_fast_as_the_ball", as_fast_as_the_ball},
    {"heavy_drag", heavy_drag},
    {"lattice", lattice},
    {"whole_range", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }},
    {"beyond_range", [](Draw& draw) { return of_sizes(draw, &Draw::wild_size); }},
    {"bad_values", [](Draw& draw) { return draw.spoilt(any_ball(draw)); }},
};

constexpr AirFamily<Row> air_families[] = {
    {"air_fielders", fielder},
    {"air_edges", edges_in_air},
    {"air_rising_again", rising_again},
    {"air_endless", endless},
    {"air_from_rest", chased<through_stillness<Row>>},
    {"air_gale", chased<in_a_gale<Row>>},
    {"air_weightless", chased<weightless<Row>>},
    {"air_mixed", mixed},
    {"air_two_dimensions", fielder, true},
    {"air_bad_values", [](AirDraw& draw) { return draw.spoilt(mixed(draw)); }},
};

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::reach>::recipes() {
  std::vector<Recipe<T>> all = recipes_of<T>("reach", closed_families);
  for (Recipe<T>& recipe : all) recipe.share = 0.1;
  add_recipes(all, "reach", air_families, 0.01);
  all.back().share = 0.06;  // most of its rows are invalid
  return all;
}

VOLLEY_INSTANTIATE_RECIPES(reach);

}  // namespace volley::judging
