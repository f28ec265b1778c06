// What the families with air draw their rows from. As in flight_draw.hpp, nothing calls libm.
#pragma once

#include "scalar_ref/air/path.hpp"
#include "tests/judge/flight_draw.hpp"

namespace volley::judging {

using Air = scalar_ref::Air<double>;

/// A kind of projectile, in metres and seconds, and the most speed and spin that it is given.
struct Projectile {
  double air_drag{}, spin_drag{}, magnus{}, magnus_saturation{};
  double speed{}, spin{};
};

/// From mass, radius and the laws Cd = cd0 + c·σ and CL = a·σ/(1 + b·σ), as the manual states them.
constexpr Projectile ball_of(double mass, double radius, double cd0, double c, double a, double b,
                             double speed, double spin) {
  const double k = 1.2 * 3.14159265358979323846 * radius * radius / (2 * mass);
  return {k * cd0, k * radius * c, k * radius * a, radius * b, speed, spin};
}

inline constexpr Projectile baseball = ball_of(0.1453, 0.0369, 0.301, 0.23, 1.921, 4.002, 52, 370);
inline constexpr Projectile tennis = ball_of(0.057, 0.0335, 0.537, 0.367, 1.019, 2.061, 65, 500);
inline constexpr Projectile golf = ball_of(0.0459, 0.0213, 0.225, 0.236, 3.656, 10.35, 80, 1000);
inline constexpr Projectile football = ball_of(0.43, 0.11, 0.164, 0.405, 2.5, 5.8, 35, 70);
inline constexpr Projectile table_tennis = ball_of(0.0027, 0.02, 0.5, 0, 1.019, 2.061, 30, 900);
inline constexpr Projectile rifle_bullet{.air_drag = 0.0009, .speed = 950};
inline constexpr Projectile shuttlecock{.air_drag = 0.21, .speed = 80};
inline constexpr Projectile shell{.air_drag = 0.003, .speed = 120};

/// The rows of one batch, which share an integrator and a tolerance.
class AirDraw : public Draw {
 public:
  AirDraw(support::Random& source, const Precision& precision) : Draw(source, precision) {
    if (chance(0.35)) {
      medium_.integrator = static_cast<scalar_ref::Integrator>(1 + random.below(7));
      medium_.step = one_of({0x1p-5, 0x1.111p-6, 0x1.47bp-6, 0x1.111p-7});
    }
    const double finest = eps > 1e-10 ? 1e-5 : 1e-10;
    tolerance_ = one_of({0, 0, 1e-2, 1e-3, finest, finest, eps > 1e-10 ? 3e-5 : 1e-7});
  }

  bool is_stepped() const { return medium_.step > 0; }

  Projectile any_ball() {
    constexpr Projectile balls[] = {baseball, tennis, golf, football, table_tennis};
    return balls[random.below(std::size(balls))];
  }
  Projectile any_projectile() {
    constexpr Projectile others[] = {rifle_bullet, shuttlecock, shell};
    return chance(0.7) ? any_ball() : others[random.below(std::size(others))];
  }

  /// Under Earth's gravity, often with spin and wind, and at times with an engine's damping.
  template <class Row>
  Row row_of(const Projectile& projectile) {
    Row made;
    static_cast<scalar_ref::Medium<double>&>(made) = medium_;
    made.gravity = (is_flat ? Vector{0, 1, 0} : up()) * -9.81;
    made.drag = or_zero(0.7, size(1e-3, 0.5));
    made.air() = {projectile.air_drag, projectile.spin_drag, projectile.magnus,
                  projectile.magnus_saturation};
    made.spin = within(or_zero(0.15, projectile.spin));
    made.wind = within(one_of({0, 0, 3, 10}));
    made.tolerance = tolerance_;
    if (is_flat) made.spin.x = made.spin.y = made.wind.z = 0;
    return made;
  }

  /// A unit vector that many degrees above the level.
  Vector rising(const Vector& gravity, double degrees) {
    const Vector upward = unit(-gravity);
    const Vector level = is_flat ? Vector{random.sign(), 0, 0} : across(upward, 1);
    return scalar_ref::vec3_cast<double>(
        support::turned({level.x, level.y, level.z}, {upward.x, upward.y, upward.z}, degrees));
  }

  /// A ball in play, for a row with a position and a velocity.
  template <class Row>
  Row thrown(const Projectile& projectile) {
    Row made = row_of<Row>(projectile);
    made.position = within(one_of({0, 3, 50}));
    const Vector heading = rising(made.gravity, uniform(-30, 90));
    made.velocity = heading * (projectile.speed * uniform(0.1, 1));
    if (is_flat) made.position.z = 0;
    return made;
  }

  bool is_flat{};

 private:
  scalar_ref::Medium<double> medium_;
  double tolerance_{};
};

/// Where a family's ball is after `time`, from its start.
template <class Row>
scalar_ref::AirState<double> state_of(const Row& row, double time) {
  return scalar_ref::fly<double>(row, row, row.velocity, time).value();
}

// The ways of throwing a ball that flight and crossing share.

template <class Row>
Row any_throw(AirDraw& draw) {
  return draw.thrown<Row>(draw.any_projectile());
}

/// At rest or straight up, in air that moves with it or nearly so: |u| has a corner at 0.
template <class Row>
Row through_stillness(AirDraw& draw) {
  Row row = any_throw<Row>(draw);
  if (draw.chance(0.7)) row.wind = {};
  const double climb = draw.or_zero(0.5, draw.uniform(0, 25));
  const Vector drift = draw.across(row.gravity, draw.or_zero(0.6, draw.size(1e-6, 1)));
  row.velocity = row.wind + unit(-row.gravity) * climb + drift;
  return row;
}

template <class Row>
Row weightless(AirDraw& draw) {
  Row row = any_throw<Row>(draw);
  row.gravity = {};
  return row;
}

template <class Row>
Row in_a_gale(AirDraw& draw) {
  Row row = any_throw<Row>(draw);
  row.wind = draw.of_length(draw.uniform(20, 45));
  row.velocity = row.velocity * draw.one_of({0, 0.05, 0.5});
  return row;
}

/// Some of the law's terms alone, or so faint that they barely count.
template <class Row>
Row with_odd_air(AirDraw& draw) {
  Row row = draw.thrown<Row>(draw.any_ball());
  for (double* term : {&row.air_drag, &row.spin_drag, &row.magnus, &row.magnus_saturation}) {
    if (draw.chance(0.5)) *term *= draw.or_zero(0.7, draw.size(1e-9, 1));
  }
  // Unsaturated lift is many times the weight, and an engine's ticks then spiral outwards.
  if (row.magnus_saturation < 0.02) row.spin = row.spin * 0.1;
  return row;
}

/// Each force anywhere from negligible to dominant. Ticks stay short beside the quickest.
template <class Row>
Row of_any_proportions(AirDraw& draw) {
  const double most = draw.is_stepped() ? 3 : 300;  // per second
  Row row = draw.thrown<Row>({.speed = draw.size(0.1, 300)});
  row.gravity = row.gravity * draw.size(1e-2, 10);
  row.wind = draw.of_length(draw.or_zero(0.4, draw.size(0.01, 100)));
  row.spin = draw.of_length(100);
  const double speed = length(row.velocity) + length(row.wind) + 10;
  row.air_drag = draw.size(1e-3, most) / speed;
  row.spin_drag = draw.or_zero(0.5, draw.size(1e-3, most) / 100);
  row.magnus = draw.or_zero(0.3, draw.size(1e-3, 3) / 100);
  row.magnus_saturation = draw.or_zero(0.2, draw.size(1e-3, 10));
  return row;
}

/// The same flight in other units of length and, without ticks, of time.
template <class Row>
Row in_other_units(Row row, double metre, double second) {
  row.gravity = row.gravity * (metre / second / second);
  row.drag /= second;
  row.air_drag /= metre;
  row.magnus_saturation *= metre;
  row.wind = row.wind * (metre / second);
  row.spin = row.spin / second;
  return row;
}

template <class Row>
Row maybe_without_air(Row row, AirDraw& draw) {
  if (draw.chance(0.5)) row.air_drag = row.spin_drag = row.magnus = 0;
  return row;
}

template <class Row>
struct AirFamily {
  std::string_view name;
  Row (*make)(AirDraw& draw);
  bool is_flat{};
};

/// Drops z from every vector but `spin`, in and out.
template <class T>
Batch<T> flattened(const Batch<T>& batch) {
  Batch<T> flat(batch.kernel().name, batch.rows());
  for (const schema::Field& field : batch.inputs.table()) {
    if (field.width() == 0) flat.inputs.set_option(field.name, batch.inputs.option(field.name));
    if (!batch.inputs.has(field.name)) continue;
    flat.inputs.add(field.name, field.name == std::string_view("spin") ? 3 : 2);
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      support::write_column(flat.inputs, field.name, axis,
                            support::read_column(batch.inputs, field.name, axis));
    }
  }
  for (const schema::Field& field : flat.outputs.table()) flat.outputs.add(field.name, 2);
  return flat;
}

/// Adds a recipe for each of `air_families`, with the given share of a run's rows.
template <class T, class Row, std::size_t count>
void add_recipes(std::vector<Recipe<T>>& recipes, std::string_view kernel,
                 const AirFamily<Row> (&air_families)[count], double share) {
  for (const AirFamily<Row>& family : air_families) {
    const auto make = [kernel, family](std::size_t rows, support::Random& random) {
      AirDraw draw(random, precision_of<T>);
      draw.is_flat = family.is_flat;
      std::vector<Row> made(rows);
      for (Row& row : made) row = family.make(draw);
      Batch<T> batch(kernel, rows);
      support::write_inputs(made, batch.inputs);
      return family.is_flat ? flattened(batch) : batch;
    };
    recipes.push_back({family.name, make, share});
  }
}

}  // namespace volley::judging
