// Rows for launch. Most scenes are drawn once for each goal, which is taken from a real throw.
#include <deque>
#include <string>

#include "scalar_ref/play/launch.hpp"
#include "tests/judge/air_draw.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::LaunchRow;
using scalar_ref::Goal;

constexpr double degree = 3.14159265358979323846 / 180;

Vector up_of(const Row& row) { return unit(-row.gravity); }
Vector level_part(const Row& row, const Vector& v) { return v - up_of(row) * dot(v, up_of(row)); }

/// A goal of each kind for the row's target, which may or may not be possible. `size` is the
/// scene's.
Row with_goals(Row row, Draw& draw, double size) {
  const Vector offset = row.target_position - row.shooter_position;
  const double weight = length(row.gravity);
  row.flight_time = (weight > 0 ? std::sqrt(size / weight) : 1) * draw.size(0.2, 3);
  row.apex = std::max(dot(offset, up_of(row)), 0.0) * draw.one_of({0, 1, 1, 1});
  row.apex += size * draw.size(0.003, 0.5);
  row.elevation = (draw.chance(0.7) ? draw.uniform(10, 80) : draw.uniform(-89, 89)) * degree;
  row.over = row.shooter_position + offset * draw.uniform(-0.1, 1.1);
  row.over = row.over + up_of(row) * (size * draw.uniform(-0.05, 0.3));
  if (draw.chance(0.5)) row.over = row.over + level_part(row, draw.within(size * 0.3));
  return row;
}

Row pass(Draw& draw) {
  Row row = draw.row<Row>(draw.up() * -9.81);
  row.shooter_position = draw.within(draw.one_of({0, 3, 50}));
  row.target_position = row.shooter_position + level_part(row, draw.within(30));
  row.target_position = row.target_position + up_of(row) * draw.uniform(-4, 4);
  row.target_velocity = draw.within(draw.one_of({0, 3, 9}));
  if (draw.chance(0.6)) row.target_velocity = level_part(row, row.target_velocity);
  if (draw.chance(0.25)) row.max_speed = draw.uniform(5, 30);
  return with_goals(row, draw, 20);
}

/// It outruns the throw, dives on it or passes close by the shooter, so a goal has several times.
Row fast_target(Draw& draw) {
  Row row = pass(draw);
  const Vector offset = row.target_position - row.shooter_position;
  const Vector miss = draw.within(draw.or_zero(0.2, draw.size(1e-4, 30)));
  row.target_velocity = draw.chance(0.5) ? draw.within(80) : (miss - offset) * draw.size(0.2, 5);
  if (draw.chance(0.5)) row.target_velocity = row.target_velocity - up_of(row) * draw.size(1, 60);
  return row;
}

Row heavy_drag(Draw& draw) {
  Row row = draw.chance(0.7) ? pass(draw) : fast_target(draw);
  row.drag = draw.heavy_drag();
  row.max_speed = schema::infinity;
  return row;
}

/// Small whole numbers: a target overhead or on the shooter, level with the apex, on the line of
/// sight.
Row lattice(Draw& draw) {
  const auto whole = [&] { return std::floor(draw.uniform(-2, 3)); };
  const auto point = [&] { return Vector{whole(), whole(), draw.or_zero(0.6, whole())}; };
  Row row = draw.row<Row>({0, -2, 0});
  row.target_position = point() * 2;
  if (draw.chance(0.6)) row.target_velocity = point();
  row.flight_time = draw.one_of({0.5, 1, 2});
  row.apex = draw.one_of({0, 1, 2, 4});
  row.elevation = draw.one_of({-90, -45, 0, 30, 45, 90}) * degree;
  row.over = point();
  return row;
}

/// The target's path only just touches that of a throw which meets the goal, or just fails to.
Row graze(Draw& draw) {
  Row row = pass(draw);
  row.max_speed = schema::infinity;
  const Model model(row);
  const Vector up = up_of(row);
  const double degrees = draw.uniform(5, 85);
  const Vector level = draw.across(up, 1);
  const support::Point tilt = support::turned({1, 0, 0}, {0, 1, 0}, degrees);
  const Vector velocity = (level * tilt.x + up * tilt.y) * draw.uniform(5, 25);
  const scalar_ref::Curve<double, Vector> path{.by_a = velocity, .by_b = row.gravity};
  const double rise = model.turning_time(dot(velocity, up), -9.81);
  const double peak_time = std::isfinite(rise) ? rise : 0.1;
  const Moment meeting = model.at(peak_time * draw.uniform(1, 3));
  row.target_velocity = path.rate_at(meeting);
  row.target_position =
      row.shooter_position + path.at(meeting) - row.target_velocity * meeting.time;
  row.target_position = row.target_position + up * (20 * draw.nudge());
  row.apex = std::abs(dot(path.at(model.at(peak_time)), up));
  row.elevation = degrees * degree;
  row.over = row.shooter_position + path.at(model.at(meeting.time * draw.uniform(0.1, 0.9)));
  return row;
}

/// A target that comes down at the shooter: a quick throw and a late one are about as gentle.
Row two_minima(Draw& draw) {
  Row row = pass(draw);
  const Vector offset = row.target_position - row.shooter_position;
  const double pace = std::sqrt(length(offset) * 9.81 / 2) * draw.size(0.7, 8);
  row.target_velocity = (unit(offset) + up_of(row)) * -pace;
  row.target_velocity = row.target_velocity + draw.within(pace * draw.size(1e-6, 1));
  return row;
}

Row of_sizes(Draw& draw, Size size) {
  Row row = draw.row<Row>(draw.of_length((draw.*size)()));
  row.drag = draw.promised_drag();
  row.target_position = draw.of_length((draw.*size)());
  row.target_velocity = draw.of_length((draw.*size)());
  return with_goals(row, draw, draw.chance(0.7) ? length(row.target_position) : (draw.*size)());
}

Row flat(Row row) {
  row.gravity = {0, -9.81, 0};
  row.shooter_position.z = row.target_position.z = row.target_velocity.z = row.over.z = 0;
  return row;
}

/// The target is where a real throw comes down, so most goals can be met.
Row in_air(Row row, AirDraw& draw, double speed) {
  const Vector up = up_of(row);
  const double degrees = draw.chance(0.8) ? draw.uniform(5, 70) : draw.uniform(-20, 88);
  Vector velocity = draw.rising(row.gravity, degrees);
  velocity = velocity * (speed * draw.uniform(0.15, 0.8));
  const auto travel_at = [&](double time) {
    return scalar_ref::fly<double>(row, row, velocity, time, 1e-4).value().travel;
  };
  const double lift = std::min(std::max(dot(velocity, up), 1.0), 25.0);
  row.flight_time = lift / 9.81 * draw.uniform(1, 2.2);
  const Vector end = travel_at(row.flight_time);
  row.shooter_position = draw.within(draw.one_of({0, 3, 50}));
  row.target_velocity = draw.within(draw.one_of({0, 0, 2, 6}));
  row.target_position = row.shooter_position + end - row.target_velocity * row.flight_time;
  row.apex = std::max(dot(travel_at(row.flight_time * 0.45), up), 0.05) * draw.uniform(0.9, 1.3);
  row.elevation = degrees * degree;
  row.over = row.shooter_position + travel_at(row.flight_time * draw.uniform(0.15, 0.8));
  if (draw.chance(0.2)) row.max_speed = length(velocity) * draw.uniform(0.8, 1.3);
  return row;
}

Row ball_in_air(AirDraw& draw) {
  const Projectile ball = draw.any_ball();
  const Row row = in_air(draw.row_of<Row>(ball), draw, ball.speed);
  return draw.is_flat ? flat(row) : row;
}

Row thick_air(AirDraw& draw) { return in_air(draw.row_of<Row>(shuttlecock), draw, 50); }

/// Goals drawn without regard to whether they can be met, among rows without air and bad rows.
Row any_in_air(AirDraw& draw) {
  Row row = maybe_without_air(with_goals(ball_in_air(draw), draw, 15), draw);
  return draw.chance(0.1) ? draw.spoilt(row) : row;
}

/// A call gives one goal.
Row with_only(Goal goal, Row row) {
  if (goal != Goal::flight_time) row.flight_time = 0;
  if (goal != Goal::apex) row.apex = 0;
  if (goal != Goal::elevation) row.elevation = 0;
  if (goal != Goal::over) row.over = {};
  return row;
}

template <class Source>
struct Scene {
  std::string_view name;
  Row (*make)(Source& draw);
  double share;
  bool is_flat{};
};

constexpr Scene<Draw> vacuum_scenes[] = {
    {"passes", pass, 0.03},
    {"fast_targets", fast_target, 0.03},
    {"heavy_drag", heavy_drag, 0.02},
    {"lattice", lattice, 0.02},
    {"near_ties", [](Draw& draw) { return draw.chance(0.5) ? graze(draw) : two_minima(draw); },
     0.03},
    {"whole_range", [](Draw& draw) { return of_sizes(draw, &Draw::promised_size); }, 0.06},
    {"bad_values",
     [](Draw& draw) {
       return draw.chance(0.3) ? of_sizes(draw, &Draw::wild_size) : draw.spoilt(pass(draw));
     },
     0.06},
    {"two_dimensions", [](Draw& draw) { return flat(fast_target(draw)); }, 0.01, true},
};

constexpr Scene<AirDraw> air_scenes[] = {
    {"air_balls", ball_in_air, 0.002},
    {"air_shuttlecock", thick_air, 0.001},
    {"air_mixed", any_in_air, 0.001},
    {"air_two_dimensions", ball_in_air, 0.001, true},
};

constexpr std::pair<Goal, std::string_view> goals[] = {{Goal::apex, "apex"},
                                                       {Goal::flight_time, "flight_time"},
                                                       {Goal::elevation, "elevation"},
                                                       {Goal::over, "over"},
                                                       {Goal::least_speed, "least_speed"}};

template <class T, class Source>
void add_scene(std::vector<Recipe<T>>& recipes, const Scene<Source>& scene) {
  static std::deque<std::string> names;
  for (const auto& named : goals) {
    const auto make = [scene, named](std::size_t rows, support::Random& random) {
      Source draw(random, precision_of<T>);
      if constexpr (std::is_same_v<Source, AirDraw>) draw.is_flat = scene.is_flat;
      std::vector<Row> made(rows);
      for (Row& row : made) row = with_only(named.first, scene.make(draw));
      Batch<T> batch("launch", rows);
      if (named.first != Goal::least_speed) batch.inputs.add(named.second);
      support::write_inputs(made, batch.inputs);
      return scene.is_flat ? flattened(batch) : batch;
    };
    names.push_back(std::string(scene.name).append("_").append(named.second));
    recipes.push_back({names.back(), make, scene.share});
  }
}

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::launch>::recipes() {
  std::vector<Recipe<T>> all;
  for (const Scene<Draw>& scene : vacuum_scenes) add_scene(all, scene);
  for (const Scene<AirDraw>& scene : air_scenes) add_scene(all, scene);
  return all;
}

VOLLEY_INSTANTIATE_RECIPES(launch);

}  // namespace volley::judging
