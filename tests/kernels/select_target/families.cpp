// A family changes an ordinary battle, whose targets are few enough to try every pair.
#include "scalar_ref/aim/select_target.hpp"
#include "tests/judge/dice.hpp"

namespace volley::judging {
namespace {

using Shooter = scalar_ref::SelectTargetRow<double>;
using Target = scalar_ref::Target<double>;
constexpr double endless = schema::infinity;

struct Battle {
  std::vector<Shooter> shooters;
  std::vector<Target> targets;

  template <class Change>
  void each_position(Change change) {
    for (Shooter& shooter : shooters) change(shooter.shooter_position);
    for (Target& target : targets) change(target.target_position);
  }
};

Battle ordinary_battle(std::size_t shooters, Dice& dice) {
  Battle battle{std::vector<Shooter>(shooters), std::vector<Target>(200 + dice.below(800))};
  battle.each_position([&](auto& position) {
    position = {dice.uniform(-400, 400), dice.uniform(-2, 2), dice.uniform(-400, 400)};
  });
  for (Target& target : battle.targets) target.target_velocity = vec3(dice.within(10));
  for (Shooter& shooter : battle.shooters) {
    shooter.shooter_velocity = vec3(dice.within(10));
    shooter.speed = 100;
    shooter.max_time = 1;
  }
  return battle;
}

void ordinary(Battle& /*battle*/, Dice& /*dice*/) {}

void guns(Battle& battle, Dice& dice) {
  for (Shooter& shooter : battle.shooters) {
    shooter.speed = dice.pick({100.0, endless, dice.or_zero(dice.log_uniform(0.1, 1000), 0.1)});
    shooter.inherit = dice.pick({0.0, 1.0, dice.uniform(-20, 20)});
    shooter.delay = dice.or_zero(dice.log_uniform(0.01, 100), 0.5);
    shooter.barrel = dice.or_zero(dice.log_uniform(0.1, 100), 0.5);
    shooter.max_time = dice.pick({endless, dice.or_zero(dice.log_uniform(0.01, 100), 0.1)});
  }
}

void teams_and_ranges(Battle& battle, Dice& dice) {
  if (dice.chance(0.7)) guns(battle, dice);
  for (Target& target : battle.targets) {
    target.target_layers = dice.pick({1U, 2U, 1U << dice.below(32), dice.chance(0.1) ? 0U : 3U});
  }
  for (Shooter& shooter : battle.shooters) {
    shooter.target_mask = dice.pick({1U, 2U, 1U << dice.below(32), dice.chance(0.1) ? 0U : ~0U});
    shooter.min_range = dice.or_zero(dice.log_uniform(1, 600), 0.5);
    shooter.max_range = dice.pick({endless, dice.log_uniform(1, 1000), shooter.min_range + 1});
    if (dice.chance(0.3)) {  // the shooter is itself a target
      const std::size_t self = dice.below(battle.targets.size());
      shooter.shooter_position = battle.targets[self].target_position;
      shooter.exclude = static_cast<std::int32_t>(self);
    }
  }
}

void any_shooters(Battle& battle, Dice& dice) {
  dice.pick({ordinary, guns, teams_and_ranges})(battle, dice);
}

void unlimited_range(Battle& battle, Dice& dice) {
  for (Shooter& shooter : battle.shooters) {
    shooter.shooter_position = vec3(dice.within(dice.log_uniform(100, 1e6)));
    shooter.speed = dice.log_uniform(0.01, 100);
    shooter.max_time = endless;
  }
}

void clusters(Battle& battle, Dice& dice) {
  std::vector<Point> centres(2 + dice.below(8));
  for (Point& centre : centres) centre = dice.in_cube(300);
  const double spread = dice.log_uniform(1e-4, 30);
  battle.each_position([&](auto& position) {
    const Point centre = centres[dice.below(centres.size())];
    position = vec3(centre + dice.within(spread));
  });
  any_shooters(battle, dice);
}

void one_point(Battle& battle, Dice& dice) {
  const Target first = battle.targets.front();
  const bool same_velocity = dice.chance(0.5);
  for (Target& target : battle.targets) {
    target.target_position = first.target_position * 0.1;
    if (same_velocity) target.target_velocity = first.target_velocity;
  }
  battle.each_position([&](auto& position) { position = position * 0.2; });
  any_shooters(battle, dice);
}

/// A few very fast or very distant targets, some of them flying into the battle.
void outliers(Battle& battle, Dice& dice) {
  for (std::uint64_t left = 1 + dice.below(3); left > 0; --left) {
    Target& target = battle.targets[dice.below(battle.targets.size())];
    const double size = dice.log_uniform(1000, 1e8);
    if (dice.chance(0.6)) target.target_position = vec3(dice.of_length(size));
    target.target_velocity = vec3(dice.of_length(dice.pick({size, 1.0})));
    if (dice.chance(0.5)) target.target_velocity = target.target_position * -dice.uniform(1, 9);
  }
  any_shooters(battle, dice);
}

/// Whole numbers, so that times, distances and ranges are exactly equal.
void ties(Battle& battle, Dice& dice) {
  battle.each_position([&](auto& position) { position = vec3(dice.lattice_point(7)); });
  const int target_speed = dice.pick({0, 1});
  for (Target& target : battle.targets)
    target.target_velocity = vec3(dice.lattice_point(target_speed));
  for (Shooter& shooter : battle.shooters) {
    shooter.shooter_velocity = {};
    shooter.speed = dice.pick({0.0, 1.0, 4.0, endless});
    shooter.barrel = dice.pick({0.0, 0.0, 3.0});
    shooter.max_time = dice.pick({1.0, endless});
    shooter.min_range = dice.pick({0.0, 1.0, 3.0, 5.0});
    shooter.max_range = dice.pick({shooter.min_range, 3.0, endless});
  }
}

/// Targets on a sphere about the shooters, whose times differ by roundings.
void near_ties(Battle& battle, Dice& dice) {
  const double inward = dice.pick({0.0, 0.2, -0.2, 5.0});
  const double delay = dice.or_zero(0.1, 0.5);
  const auto centre = vec3(dice.within(dice.or_zero(100, 0.5)));
  for (Target& target : battle.targets) {
    const auto outward = vec3(dice.of_length(50 * (1 + 4 * dice.eps * dice.whole(4))));
    target = {centre + outward, outward * -inward};
  }
  for (Shooter& shooter : battle.shooters) {
    shooter = {{.shooter_position = centre + vec3(dice.within(dice.or_zero(dice.nudge()))),
                .speed = dice.pick({dice.uniform(1, 200), endless}),
                .delay = delay},
               {}};
    if (dice.chance(0.3)) shooter.max_range = 50 * (1 - inward * delay) * (1 + dice.nudge());
  }
}

void few_targets(Battle& battle, Dice& dice) {
  any_shooters(battle, dice);
  battle.targets.resize(dice.pick<std::size_t>({0, 1, 2, dice.below(70)}));
}

/// All fly one way at about the shot's speed or much more, some way off.
void formation(Battle& battle, Dice& dice) {
  const Point way = dice.chance(0.5) ? dice.along_an_axis() : dice.direction();
  const double speed = 100 * dice.pick({0.99, 1 + dice.nudge(), 3.0, dice.log_uniform(0.3, 30)});
  const double disorder = dice.pick({0.0, 1e-3, 1.0});
  const auto start = vec3(dice.within(dice.or_zero(3000)));
  for (Target& target : battle.targets) {
    target.target_position = target.target_position + start;
    target.target_velocity = vec3(way * speed) + target.target_velocity * disorder;
  }
  for (Shooter& shooter : battle.shooters) {
    shooter.inherit = dice.pick({0.0, 1.0});
    shooter.barrel = dice.or_zero(dice.log_uniform(0.1, 100), 0.7);
    shooter.max_time = endless;
  }
}

/// Cones, turrets and elevation limits, narrow and wide.
void limits(Battle& battle, Dice& dice) {
  const double right_angle = scalar_ref::right_angle<double>;
  for (Shooter& shooter : battle.shooters) {
    shooter.facing = vec3(dice.chance(0.3) ? dice.along_an_axis() : dice.within(10));
    shooter.half_arc =
        right_angle * dice.pick({dice.uniform(0, 2), dice.log_uniform(1e-3, 1), 0.5, 1.0, 2.0});
    if (dice.chance(0.3)) continue;
    shooter.up = vec3(dice.chance(0.7) ? Point{0, 1, 0} : dice.within(10));
    shooter.min_elevation = dice.pick({-right_angle, 0.0, dice.uniform(-1.5, 0.2)});
    shooter.max_elevation = dice.pick({right_angle, right_angle, dice.uniform(-0.2, 1.5)});
  }
}

void preferences(Battle& battle, Dice& dice) {
  const double bias = dice.pick({0.0, 0.25, 8.0});
  const bool few_kinds = dice.chance(0.5);
  for (Target& target : battle.targets)
    target.target_bias = bias * (few_kinds ? dice.whole(1) : dice.uniform(-1, 1));
  for (Shooter& shooter : battle.shooters) {
    shooter.current_target = static_cast<std::int32_t>(dice.below(battle.targets.size() + 9)) - 5;
    shooter.switch_cost = dice.pick({0.0, 0.25, 100.0});
    shooter.time_spread = dice.or_zero(dice.log_uniform(0.01, 10), 0.5);
    shooter.spread_seed = static_cast<std::uint32_t>(dice.bits());
    if (dice.chance(0.5)) shooter.max_time = endless;
  }
}

void any_scene(Battle& battle, Dice& dice) {
  dice.pick({teams_and_ranges, unlimited_range, clusters, one_point, outliers, ties, near_ties,
             formation})(battle, dice);
}

void tactics(Battle& battle, Dice& dice) {
  any_scene(battle, dice);
  if (dice.chance(0.7)) limits(battle, dice);
  if (dice.chance(0.7)) preferences(battle, dice);
}

void any_battle(Battle& battle, Dice& dice) { dice.pick({any_scene, tactics})(battle, dice); }

void far_from_origin(Battle& battle, Dice& dice) {
  any_battle(battle, dice);
  const auto shift = vec3(dice.of_length(dice.pick({1e4, 1 / dice.eps})));
  battle.each_position([&](auto& position) { position = position + shift; });
}

void in_units(Battle& battle, double length, double speed) {
  battle.each_position([&](auto& position) { position = position * length; });
  for (Target& target : battle.targets) {
    target.target_velocity = target.target_velocity * speed;
    target.target_bias *= length / speed;
  }
  for (Shooter& shooter : battle.shooters) {
    shooter.shooter_velocity = shooter.shooter_velocity * speed;
    shooter.speed *= speed;
    for (double* time :
         {&shooter.delay, &shooter.max_time, &shooter.switch_cost, &shooter.time_spread})
      *time *= length / speed;
    for (double* size : {&shooter.barrel, &shooter.min_range, &shooter.max_range}) *size *= length;
  }
}

void units(Battle& battle, Dice& dice) {
  any_battle(battle, dice);
  const double length = dice.extreme(dice.low, dice.high / 1000);
  in_units(battle, length, dice.pick({length, dice.extreme(dice.low, dice.high / 1000)}));
}

void beyond_range(Battle& battle, Dice& dice) {
  any_battle(battle, dice);
  const double length = dice.extreme(dice.tiniest * 1e3, dice.largest / 1e3);
  in_units(battle, length, dice.pick({length, 1.0}));
  for (Target& target : battle.targets) {
    if (dice.chance(0.1)) target = {vec3(dice.any_point()), vec3(dice.any_point())};
  }
}

/// A limit must come with its vector, even if that is 0 in every row.
template <class T>
void add_what_is_needed(Batch<T>& batch) {
  for (const schema::Rule& rule : batch.kernel().rules) {
    if (batch.inputs.has(rule.field->name) && !batch.inputs.has(rule.other->name))
      batch.inputs.add(rule.other->name);
  }
}

using ChangeBattle = void (*)(Battle&, Dice&);

template <class T>
Batch<T> battle_of(std::size_t shooters, Dice& dice, ChangeBattle change) {
  Battle battle = ordinary_battle(shooters, dice);
  change(battle, dice);
  Batch<T> batch("select_target", shooters, battle.targets.size());
  support::write_inputs(battle.shooters, batch.inputs);
  support::write_inputs(battle.targets, batch.targets);
  add_what_is_needed(batch);
  if (dice.chance(0.5)) batch.targets.set_all("target_radius", 1);  // which adds the grid
  return batch;
}

template <class T>
Batch<T> bad_values(std::size_t rows, support::Random& random) {
  Dice dice = Dice::for_precision<T>(random);
  Batch<T> batch = battle_of<T>(rows, dice, dice.pick({any_shooters, limits, preferences}));
  spoil(batch.inputs, dice);
  add_what_is_needed(batch);
  spoil(batch.targets, dice);
  return batch;
}

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::select_target>::recipes() {
  const auto of = [](ChangeBattle change) {
    return [change](std::size_t rows, support::Random& random) {
      Dice dice = Dice::for_precision<T>(random);
      return battle_of<T>(rows, dice, change);
    };
  };
  const auto flat = [of](std::size_t rows, support::Random& random) {
    return in_two_dimensions(of(any_battle)(rows, random));
  };
  std::vector<Recipe<T>> recipes = {{"ordinary", of(ordinary)},
                                    {"guns", of(guns)},
                                    {"teams_and_ranges", of(teams_and_ranges)},
                                    {"unlimited_range", of(unlimited_range)},
                                    {"clusters", of(clusters)},
                                    {"one_point", of(one_point)},
                                    {"outliers", of(outliers)},
                                    {"ties", of(ties)},
                                    {"near_ties", of(near_ties)},
                                    {"formation", of(formation)},
                                    {"limits", of(limits)},
                                    {"preferences", of(preferences)},
                                    {"tactics", of(tactics)},
                                    {"few_targets", of(few_targets)},
                                    {"far_from_origin", of(far_from_origin)},
                                    {"units", of(units)},
                                    {"beyond_range", of(beyond_range)},
                                    {"two_dimensions", flat},
                                    {"bad_values", bad_values<T>}};
  for (Recipe<T>& recipe : recipes) recipe.share = 0.25;  // a row is hundreds of pairs
  return recipes;
}

VOLLEY_INSTANTIATE_RECIPES(select_target);

}  // namespace volley::judging
