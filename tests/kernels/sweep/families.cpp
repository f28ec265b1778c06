// A family changes one frame of an ordinary crowd, whose targets are few enough to try every pair.
#include "scalar_ref/contact/sweep.hpp"
#include "tests/judge/dice.hpp"

namespace volley::judging {
namespace {

using Projectile = scalar_ref::SweepRow<double>;
using Sphere = scalar_ref::Target<double>;
constexpr double forever = schema::infinity;

struct Crowd {
  std::vector<Projectile> shots;
  std::vector<Sphere> targets;

  Sphere& any_target(Dice& dice) { return targets[dice.below(targets.size())]; }

  template <class Change>
  void each_position(Change change) {
    for (Projectile& shot : shots) change(shot.position);
    for (Sphere& target : targets) change(target.target_position);
  }
};

/// Places a shot so that at `time` it is `share` of both radii from the target, moving across.
void aim_past(Projectile& shot, const Sphere& target, double time, double share, Dice& dice) {
  const auto closing = shot.velocity - target.target_velocity;
  const auto aside = unit(cross(closing, vec3(dice.direction())));
  shot.position = target.target_position - closing * time +
                  aside * (share * (shot.radius + target.target_radius));
}

Crowd ordinary_crowd(std::size_t shots, Dice& dice) {
  Crowd crowd{std::vector<Projectile>(shots), std::vector<Sphere>(200 + dice.below(800))};
  crowd.each_position([&](auto& position) {
    position = {dice.uniform(-200, 200), dice.uniform(-2, 2), dice.uniform(-200, 200)};
  });
  for (Sphere& target : crowd.targets) {
    target.target_velocity = vec3(dice.within(10));
    target.target_radius = dice.uniform(0.3, 2);
  }
  for (Projectile& shot : crowd.shots) {
    shot.velocity = vec3(dice.of_length(100));
    shot.radius = dice.or_zero(dice.uniform(0, 0.5), 0.5);
    shot.max_time = 1.0 / 30;
    const double time = dice.uniform(0, 0.06);
    const double share = dice.uniform(0, 1.3);
    if (dice.chance(0.7)) aim_past(shot, crowd.any_target(dice), time, share, dice);
  }
  return crowd;
}

void one_frame(Crowd& /*crowd*/, Dice& /*dice*/) {}

void long_flights(Crowd& crowd, Dice& dice) {
  for (Projectile& shot : crowd.shots) {
    shot.max_time = dice.pick({forever, 0.0, dice.log_uniform(1e-3, 100)});
    shot.velocity = shot.velocity * dice.pick({1.0, dice.log_uniform(1e-3, 1e3)});
    if (dice.chance(0.5)) shot.velocity.y = 0;
  }
}

void teams(Crowd& crowd, Dice& dice) {
  if (dice.chance(0.5)) long_flights(crowd, dice);
  for (Sphere& target : crowd.targets)
    target.target_layers = dice.pick({1U, 2U, 1U << dice.below(32), dice.chance(0.1) ? 0U : 3U});
  for (Projectile& shot : crowd.shots) {
    shot.target_mask = dice.pick({1U, 2U, 1U << dice.below(32), dice.chance(0.1) ? 0U : ~0U});
    if (dice.chance(0.4)) {  // just fired
      const std::size_t owner = dice.below(crowd.targets.size());
      shot.position = crowd.targets[owner].target_position;
      shot.exclude = static_cast<std::int32_t>(owner);
    }
  }
}

void any_shots(Crowd& crowd, Dice& dice) {
  dice.pick({one_frame, long_flights, teams})(crowd, dice);
}

/// A planet under the crowd, or a shield around part of it.
void one_huge(Crowd& crowd, Dice& dice) {
  Sphere& huge = crowd.any_target(dice);
  huge.target_radius = dice.log_uniform(30, 1e6);
  huge.target_position = {0, -huge.target_radius + dice.pick({-3.0, 0.0, 20.0}), 0};
  any_shots(crowd, dice);
}

void one_fast(Crowd& crowd, Dice& dice) {
  Sphere& fast = crowd.any_target(dice);
  fast.target_velocity = vec3(dice.of_length(dice.log_uniform(1e3, 1e7)));
  for (Projectile& shot : crowd.shots) {
    const double time = dice.uniform(0, 0.04);
    if (dice.chance(0.5)) aim_past(shot, fast, time, 0.5, dice);
  }
  if (dice.chance(0.5)) long_flights(crowd, dice);
}

void overlaps(Crowd& crowd, Dice& dice) {
  const double growth = dice.log_uniform(1, 50);
  for (Sphere& target : crowd.targets) target.target_radius *= growth;
  for (Projectile& shot : crowd.shots) {
    const Sphere& target = crowd.any_target(dice);
    const double share = dice.pick({0.0, dice.uniform(0, 1), 1 + dice.nudge()});
    shot.position =
        target.target_position + vec3(dice.of_length(share * (shot.radius + target.target_radius)));
  }
  if (dice.chance(0.5)) long_flights(crowd, dice);
}

/// Mines, and projectiles that keep pace with a target.
void still_projectiles(Crowd& crowd, Dice& dice) {
  for (Projectile& shot : crowd.shots) {
    const Sphere& target = crowd.any_target(dice);
    shot.velocity = target.target_velocity * dice.pick({0.0, 0.0, 1.0, 1 + dice.nudge()});
    shot.max_time = dice.pick({forever, 0.5, 1.0 / 30});
    const double time = dice.uniform(0, 0.7);
    const double share = dice.uniform(0, 1.3);
    aim_past(shot, target, time, share, dice);
  }
}

void grazes(Crowd& crowd, Dice& dice) {
  const double shrink = dice.pick({1.0, 1e-3, 0.0});
  for (Sphere& target : crowd.targets) target.target_radius *= shrink;
  for (Projectile& shot : crowd.shots) {
    shot.radius *= shrink;
    const double time = dice.pick({dice.log_uniform(1e-9, 10), dice.uniform(0, 0.03)});
    shot.max_time = dice.pick({forever, 2 * time, time * (1 + dice.nudge())});
    const double share = 1 + dice.nudge();
    aim_past(shot, crowd.any_target(dice), time, share, dice);
  }
}

/// Head on, at a corner of the boxes, just as the frame ends.
void last_moment(Crowd& crowd, Dice& dice) {
  for (Sphere& target : crowd.targets) {
    target.target_velocity = vec3(dice.along_an_axis() * 10);
    target.target_radius = 0.5;
  }
  for (Projectile& shot : crowd.shots) {
    const Sphere& target = crowd.any_target(dice);
    shot.velocity = target.target_velocity * -dice.or_zero(10);
    const auto closing = target.target_velocity - shot.velocity;
    shot.position = target.target_position + closing * (shot.max_time * (1 + dice.nudge())) +
                    unit(closing) * (shot.radius + target.target_radius);
  }
}

/// Whole numbers and many copies, so that times are exactly equal.
void equal_times(Crowd& crowd, Dice& dice) {
  const int reach = dice.pick({0, 2, 9});
  const int target_speed = dice.pick({0, 1});
  for (Sphere& target : crowd.targets) {
    target = {vec3(dice.lattice_point(reach) * 4), vec3(dice.lattice_point(target_speed)),
              1U << dice.below(2), 0, dice.pick({0.0, 1.0})};
  }
  for (Projectile& shot : crowd.shots) {
    shot = {vec3(dice.lattice_point(2 * reach + 1) * 2),
            vec3(dice.along_an_axis() * 2),
            dice.pick({0.0, 1.0, 2.0}),
            dice.pick({0.5, 1.0, forever}),
            dice.pick({1U, 2U, 3U}),
            static_cast<std::int32_t>(dice.below(4))};
  }
}

void aimed_shots(Crowd& crowd, Dice& dice) {
  for (Projectile& shot : crowd.shots) {
    const double time = dice.uniform(0, 0.03);
    if (dice.chance(0.5)) aim_past(shot, crowd.any_target(dice), time, 0.5, dice);
  }
  any_shots(crowd, dice);
}

void small_crowd(Crowd& crowd, Dice& dice) {
  crowd.targets.resize(dice.pick<std::size_t>({1, 1, 2, 1 + dice.below(70)}));
  aimed_shots(crowd, dice);
  if (dice.chance(0.2)) crowd.targets.clear();
}

void any_crowd(Crowd& crowd, Dice& dice) {
  dice.pick({teams, one_huge, one_fast, overlaps, still_projectiles, grazes, last_moment,
             equal_times})(crowd, dice);
}

void distant_crowd(Crowd& crowd, Dice& dice) {
  any_crowd(crowd, dice);
  const auto shift = vec3(dice.of_length(dice.pick({1e4, 1 / dice.eps})));
  crowd.each_position([&](auto& position) { position = position + shift; });
}

void in_units(Crowd& crowd, double length, double speed) {
  crowd.each_position([&](auto& position) { position = position * length; });
  for (Sphere& target : crowd.targets) {
    target.target_velocity = target.target_velocity * speed;
    target.target_radius *= length;
  }
  for (Projectile& shot : crowd.shots) {
    shot.velocity = shot.velocity * speed;
    shot.radius *= length;
    shot.max_time *= length / speed;
  }
}

void other_units(Crowd& crowd, Dice& dice) {
  any_crowd(crowd, dice);
  const double length = dice.extreme(dice.low, dice.high / 1000);
  in_units(crowd, length, dice.pick({length, dice.extreme(dice.low, dice.high / 1000)}));
}

void wild_units(Crowd& crowd, Dice& dice) {
  any_crowd(crowd, dice);
  const double length = dice.extreme(dice.tiniest * 1e3, dice.largest / 1e3);
  in_units(crowd, length, dice.pick({length, 1.0}));
  for (Sphere& target : crowd.targets) {
    if (dice.chance(0.1)) target = {vec3(dice.any_point()), vec3(dice.any_point())};
  }
}

using ChangeCrowd = void (*)(Crowd&, Dice&);

template <class T>
Batch<T> crowd_of(std::size_t shots, Dice& dice, ChangeCrowd change) {
  Crowd crowd = ordinary_crowd(shots, dice);
  change(crowd, dice);
  Batch<T> batch("sweep", shots, crowd.targets.size());
  support::write_inputs(crowd.shots, batch.inputs);
  support::write_inputs(crowd.targets, batch.targets);
  return batch;
}

template <class T>
Batch<T> spoilt_crowd(std::size_t rows, support::Random& random) {
  Dice dice = Dice::for_precision<T>(random);
  Batch<T> batch = crowd_of<T>(rows, dice, aimed_shots);
  spoil(batch.inputs, dice);
  spoil(batch.targets, dice);
  return batch;
}

}  // namespace

template <>
template <class T>
std::vector<Recipe<T>> Suite<&schema::sweep>::recipes() {
  const auto of = [](ChangeCrowd change) {
    return [change](std::size_t rows, support::Random& random) {
      Dice dice = Dice::for_precision<T>(random);
      return crowd_of<T>(rows, dice, change);
    };
  };
  const auto flat = [of](std::size_t rows, support::Random& random) {
    return in_two_dimensions(of(any_crowd)(rows, random));
  };
  std::vector<Recipe<T>> recipes = {{"ordinary", of(one_frame)},
                                    {"long_flights", of(long_flights)},
                                    {"teams", of(teams)},
                                    {"one_huge", of(one_huge)},
                                    {"one_fast", of(one_fast)},
                                    {"overlaps", of(overlaps)},
                                    {"still_projectiles", of(still_projectiles)},
                                    {"grazes", of(grazes)},
                                    {"last_moment", of(last_moment)},
                                    {"ties", of(equal_times)},
                                    {"few_targets", of(small_crowd)},
                                    {"far_from_origin", of(distant_crowd)},
                                    {"units", of(other_units)},
                                    {"beyond_range", of(wild_units)},
                                    {"two_dimensions", flat},
                                    {"bad_values", spoilt_crowd<T>}};
  for (Recipe<T>& recipe : recipes) recipe.share = 0.1;  // a row is hundreds of pairs
  return recipes;
}

VOLLEY_INSTANTIATE_RECIPES(sweep);

}  // namespace volley::judging
