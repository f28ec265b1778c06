#include "support/kernels/intercept.hpp"
#include "tests/judge/dice.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::InterceptRow<double>;
using MakeRow = Row (*)(Dice&);
constexpr double endless = schema::infinity;

Row ordinary(Dice& dice) {
  return {vec3(dice.in_cube(1000)), vec3(dice.within(100)), vec3(dice.in_cube(1000)),
          vec3(dice.within(100)), dice.uniform(50, 400)};
}

Row gun_options(Dice& dice) {
  Row row = ordinary(dice);
  row.inherit = dice.pick({0.0, 1.0, dice.uniform(), dice.uniform(-3, 3)});
  row.delay = dice.or_zero(dice.log_uniform(0.001, 10));
  row.barrel = dice.or_zero(dice.log_uniform(0.1, 2000));
  row.max_time = dice.pick({endless, dice.uniform(0, 20), dice.or_zero(dice.uniform(0, 5))});
  return row;
}

/// A row with this D and W. Half are plain, so that D and W reach the solver as they are.
Row arranged(Dice& dice, Point offset, Point velocity, double speed, double barrel) {
  Row row{.speed = speed, .barrel = barrel};
  if (dice.chance(0.5)) {
    row.shooter_position = vec3(dice.within(length(offset)));
    row.shooter_velocity = vec3(dice.within(speed + length(velocity)));
    row.inherit = dice.pick({0.0, 1.0, dice.uniform()});
    row.delay = dice.or_zero(dice.uniform(0, 0.5), 0.5);
  }
  row.target_velocity = vec3(velocity) + row.shooter_velocity * row.inherit;
  row.target_position = row.shooter_position + vec3(offset) -
                        (row.target_velocity - row.shooter_velocity) * row.delay;
  return row;
}

Point any_offset(Dice& dice) {
  const Point way = dice.chance(0.2) ? dice.along_an_axis() : dice.direction();
  return way * dice.log_uniform(1, 1000);
}

double any_barrel(Dice& dice, Point offset) {
  return length(offset) * dice.pick({0.0, 0.0, dice.uniform(), 1 - std::abs(dice.nudge())});
}

Row equal_speeds(Dice& dice) {
  const Point offset = any_offset(dice);
  const double speed = dice.log_uniform(1, 1000);
  const Point across = dice.perpendicular(offset);
  const Point way = unit(dice.pick({dice.direction(), across + unit(offset) * dice.nudge(),
                                    unit(offset) + across * dice.nudge(), -offset}));
  const Point velocity = way * (speed * (1 + dice.nudge()));
  return arranged(dice, offset, velocity, speed, any_barrel(dice, offset));
}

/// A faster target whose gap only just closes, or only just does not: at the meeting it moves
/// outwards at the shot's speed.
Row edge_of_reach(Dice& dice) {
  const Point outwards = dice.direction();
  const double speed = dice.or_zero(dice.log_uniform(0.1, 1000), 0.05);
  const double time = dice.log_uniform(1e-4, 100);
  const double barrel = dice.or_zero(dice.log_uniform(0.01, 1000), 0.5);
  const Point sideways = dice.perpendicular(outwards);
  const Point velocity = outwards * speed + sideways * dice.log_uniform(0.1, 10000);
  const double reach = barrel + speed * time;
  const double error = dice.nudge() * (reach + length(velocity) * time);
  return arranged(dice, outwards * (reach + error) - velocity * time, velocity, speed, barrel);
}

/// A slow or still shot that the target flies into.
Row slow_shot(Dice& dice) {
  const Point offset = any_offset(dice);
  const double ratio = dice.log_uniform(dice.eps, 1);
  const double target_speed = dice.log_uniform(10, 1000);
  const Point velocity = (dice.within(2 * ratio) - unit(offset)) * target_speed;
  const double speed = dice.or_zero(std::max(dice.low * 2, target_speed * ratio));
  const double barrel = dice.or_zero(length(offset) * ratio * dice.uniform(), 0.5);
  return arranged(dice, offset, velocity, speed, barrel);
}

Row barrel_at_target(Dice& dice) {
  const Point offset = any_offset(dice);
  const double speed = dice.or_zero(dice.log_uniform(1, 1000), 0.1);
  const Point across = dice.perpendicular(offset);
  const Point keeping_pace = unit(offset) * (speed * (1 + dice.nudge()));
  const Point velocity = dice.pick({dice.within(2 * speed), dice.within(1000), keeping_pace,
                                    keeping_pace + across * dice.log_uniform(0.01, 1000)});
  return arranged(dice, offset, velocity, speed, length(offset) * (1 + dice.nudge()));
}

Row end_of_window(Dice& dice) {
  Row row = dice.pick<MakeRow>({gun_options, edge_of_reach, equal_speeds})(dice);
  row.max_time = endless;
  row.max_time = scalar_ref::intercept(row).time * (1 + dice.nudge());
  return row;
}

Row long_delay(Dice& dice) {
  Row row = gun_options(dice);
  row.delay = dice.log_uniform(10, 1e6);
  if (dice.chance(0.3)) row.target_velocity = row.shooter_velocity * (1 + dice.nudge());
  if (dice.chance(0.5)) {  // they pass each other at about the launch
    row.target_position =
        row.target_position - (row.target_velocity - row.shooter_velocity) * row.delay;
  }
  return row;
}

Row beams(Dice& dice) {
  Row row = dice.pick<MakeRow>({gun_options, barrel_at_target})(dice);
  if (dice.chance(0.8)) row.speed = endless;
  return row;
}

/// Small whole numbers, for exact ties and zeros.
Row lattice(Dice& dice) {
  const auto point = [&] { return vec3(dice.lattice_point(dice.pick({0, 1, 1, 4}))); };
  const auto size = [&] { return dice.or_zero(std::abs(dice.whole(5))); };
  return {point(),
          point(),
          point(),
          point(),
          dice.chance(0.1) ? endless : size(),
          dice.whole(1),
          dice.or_zero(size(), 0.6),
          dice.or_zero(size(), 0.4),
          dice.chance(0.6) ? endless : size()};
}

Row any_kind(Dice& dice) {
  return dice.pick<MakeRow>({gun_options, equal_speeds, edge_of_reach, slow_shot, barrel_at_target,
                             end_of_window, beams, lattice})(dice);
}

Row far_from_origin(Dice& dice) {
  Row row = any_kind(dice);
  const auto shift = vec3(dice.of_length(10000));
  row.shooter_position = row.shooter_position + shift;
  row.target_position = row.target_position + shift;
  return row;
}

Row in_units(const Row& row, double length, double speed) {
  const double time = length / speed;
  return {row.shooter_position * length,
          row.shooter_velocity * speed,
          row.target_position * length,
          row.target_velocity * speed,
          row.speed * speed,
          row.inherit,
          row.delay * time,
          row.barrel * length,
          row.max_time * time};
}

Row units(Dice& dice) {
  const Row row = any_kind(dice);
  const double length = dice.log_uniform(1e-4, 1e6);
  return in_units(row, length, length * dice.pick({1.0, 1e-3, 1.0 / 60}));
}

/// A hard row, with its lengths and its speeds each taken towards an end of a range.
Row rescaled(Dice& dice, double low, double high) {
  const Row row = any_kind(dice);
  const double extent = 1 + length(row.target_position - row.shooter_position) + row.barrel;
  const double pace = 1 + length(row.target_velocity) + (row.speed < endless ? row.speed : 0);
  const double length = dice.extreme(low * 4, high / 4) / extent;
  return in_units(row, length, dice.extreme(low * 16, high / 4) / pace);
}

/// Each field at a corner of the promised range, whatever the others are.
Row range_corners(Dice& dice) {
  if (dice.chance(0.4)) return rescaled(dice, dice.low, dice.high);
  const auto size = [&] { return dice.or_zero(dice.extreme(dice.low, dice.high), 0.15); };
  const auto vector = [&] { return vec3(dice.of_length(size())); };
  Row row{{}, vector(), vector(), vector(), size(), dice.pick({0.0, 1.0})};
  if (dice.chance(0.3)) row.target_velocity = unit(row.target_position) * -size();
  const double pace = length(row.shooter_velocity) + length(row.target_velocity);
  row.delay = dice.or_zero(size(), 0.5);
  if (pace * row.delay > dice.high) row.delay = 0;
  row.barrel = dice.or_zero(dice.pick({size(), dice.extreme(dice.tiniest, dice.low)}), 0.5);
  if (row.barrel > 0 && dice.chance(0.1)) row.target_position = vec3(dice.any_point());
  if (dice.chance(0.3)) row.max_time = size();
  return row;
}

Row beyond_range(Dice& dice) {
  if (dice.chance(0.5)) return rescaled(dice, dice.tiniest * 1e6, dice.largest);
  const auto size = [&] { return dice.or_zero(dice.any_size()); };
  const auto vector = [&] { return vec3(dice.of_length(size())); };
  return {vector(),
          vector(),
          vector(),
          vector(),
          size(),
          dice.pick({1.0, size()}),
          dice.or_zero(size()),
          dice.or_zero(size()),
          dice.pick({endless, size()})};
}

template <class T>
Batch<T> shots(std::size_t count, Dice& dice, MakeRow make_row) {
  std::vector<Row> rows(count);
  for (Row& row : rows) row = make_row(dice);
  Batch<T> batch("intercept", count);
  support::write_inputs(rows, batch.inputs);
  return batch;
}

template <class T>
Batch<T> bad_values(std::size_t rows, support::Random& random) {
  Dice dice = Dice::for_precision<T>(random);
  Batch<T> batch = shots<T>(rows, dice, any_kind);
  spoil(batch.inputs, dice);
  return batch;
}

template <class T>
Batch<T> indexed(std::size_t rows, support::Random& random) {
  Batch<T> batch = random.chance(0.5) ? bad_values<T>(rows, random) : [&] {
    Dice dice = Dice::for_precision<T>(random);
    return shots<T>(rows, dice, gun_options);
  }();
  Dice dice = Dice::for_precision<T>(random);
  const auto end = static_cast<double>(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const double odd = dice.pick({-1.0, -1.0, -1.0, -2.0, end, end - 1, 0x1p31 - 1, -0x1p31});
    const auto index = static_cast<double>(dice.below(rows));
    batch.inputs.set("target_index", row, dice.chance(0.2) ? odd : index);
  }
  return batch;
}

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::intercept>::recipes() {
  const auto of = [](MakeRow make_row) {
    return [make_row](std::size_t rows, support::Random& random) {
      Dice dice = Dice::for_precision<T>(random);
      return shots<T>(rows, dice, make_row);
    };
  };
  const auto flat = [of](std::size_t rows, support::Random& random) {
    return in_two_dimensions(of(any_kind)(rows, random));
  };
  return {{"ordinary", of(ordinary)},
          {"gun_options", of(gun_options)},
          {"equal_speeds", of(equal_speeds)},
          {"edge_of_reach", of(edge_of_reach)},
          {"slow_shot", of(slow_shot)},
          {"barrel_at_target", of(barrel_at_target)},
          {"end_of_window", of(end_of_window)},
          {"long_delay", of(long_delay)},
          {"beams", of(beams)},
          {"lattice", of(lattice)},
          {"far_from_origin", of(far_from_origin)},
          {"units", of(units)},
          {"range_corners", of(range_corners)},
          {"beyond_range", of(beyond_range)},
          {"two_dimensions", flat},
          {"bad_values", bad_values<T>},
          {"indexed", indexed<T>}};
}

VOLLEY_INSTANTIATE_RECIPES(intercept);

}  // namespace volley::judging
