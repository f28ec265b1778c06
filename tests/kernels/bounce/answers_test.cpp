// Known answers, laws that every bounce keeps, and planted faults that the judge must catch.
#include <volley/volley.hpp>

#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

constexpr std::string_view ordinary_families[] = {"floors", "bats", "grazes", "rolling",
                                                  "about_to_slide"};

Batch<double> bounced(std::string_view family) {
  return solved(make_family<double>({"bounce", family}, 500, 7));
}

/// Twice the ball's energy per unit of mass, seen from the surface as it was before the contact.
double energy(const support::Columns<double>& state, const support::Columns<double>& inputs,
              std::size_t row) {
  const Point velocity = state.point("velocity", row) - inputs.point("surface_velocity", row);
  const Point rim = state.point("spin", row) * inputs.get("radius", row);
  return dot(velocity, velocity) + inputs.get("inertia", row) * dot(rim, rim);
}

TEST(Bounce, Cases) { expect_cases("bounce", "cases.csv", 4, 1e-5); }

TEST(Bounce, EnergyNeverRisesInTheSurfacesFrame) {
  for (const std::string_view family : ordinary_families) {
    const Batch<double> batch = bounced(family);
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      ASSERT_LE(energy(batch.outputs, batch.inputs, row),
                energy(batch.inputs, batch.inputs, row) * (1 + 1e-12))
          << family << " row " << row;
    }
  }
}

TEST(Bounce, APerfectBallKeepsItsEnergy) {
  Batch<double> batch = make_family<double>({"bounce", "floors"}, 500, 7);
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    batch.inputs.set("restitution", row, 1);
    batch.inputs.set("grip", row, 1);
    batch.inputs.set("friction", row, 1e9);
  }
  batch = solved(batch);
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    const double before = energy(batch.inputs, batch.inputs, row);
    ASSERT_NEAR(energy(batch.outputs, batch.inputs, row), before, before * 1e-12) << row;
  }
}

TEST(Bounce, TheObserversVelocityDoesNotMatter) {
  const Point observer{-17, 40, 3};
  for (const std::string_view family : ordinary_families) {
    const Batch<double> still = bounced(family);
    Batch<double> moving = still;
    for (std::size_t row = 0; row < still.rows(); ++row) {
      for (const char* name : {"velocity", "surface_velocity"}) {
        moving.inputs.set(name, row, still.inputs.point(name, row) - observer);
      }
    }
    moving = solved(moving);
    for (std::size_t row = 0; row < still.rows(); ++row) {
      const auto change = [&](const char* name) {
        return moving.outputs.point(name, row) - still.outputs.point(name, row);
      };
      ASSERT_LT(length(change("velocity") + observer), 1e-11) << family << " row " << row;
      ASSERT_LT(length(change("spin")), 1e-9) << family << " row " << row;
    }
  }
}

/// No force at the contact has a moment about it.
TEST(Bounce, AngularMomentumAboutTheContactIsKept) {
  const Batch<double> batch = bounced("bats");
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    const Point normal = batch.inputs.point("normal", row);
    const double radius = batch.inputs.get("radius", row);
    const auto momentum = [&](const support::Columns<double>& state) {
      return cross(normal * (radius / length(normal)), state.point("velocity", row)) +
             state.point("spin", row) * (batch.inputs.get("inertia", row) * radius * radius);
    };
    ASSERT_LT(length(momentum(batch.outputs) - momentum(batch.inputs)), 1e-12) << row;
  }
}

/// As a game would: in 2D, on its own structs, in place, fed by `crossing`.
TEST(Bounce, ASkiddingBallEndsUpRollingAtFiveSeventhsOfItsSpeed) {
  struct Flat {
    float x, y;
  };
  struct Body {
    Flat position, velocity;
    float spin;
  };
  Body balls[] = {{{0, 2}, {7, 0}, 0}, {{0, 1}, {-14, -3}, 0}};
  const auto position = field(balls, &Body::position);
  const auto velocity = field(balls, &Body::velocity);
  const auto spin = field(balls, &Body::spin);
  for (int contact = 0; contact < 12; ++contact) {
    ASSERT_TRUE(volley::crossing<float>(2,
                                        {.position = position,
                                         .velocity = velocity,
                                         .gravity = {0, -9.81},
                                         .plane_point = {0, 0},
                                         .plane_normal = {0, 1},
                                         .radius = 0.1,
                                         .sense = Sense::against},
                                        {.position = position, .velocity = velocity}));
    const Result result = volley::bounce<float>(2,
                                                {.velocity = velocity,
                                                 .spin = {{}, {}, spin},
                                                 .normal = {0, 1},
                                                 .radius = 0.1,
                                                 .restitution = 0.8,
                                                 .friction = 0.15},
                                                {.velocity = velocity, .spin = {{}, {}, spin}});
    ASSERT_TRUE(result) << result.message();
  }
  EXPECT_NEAR(balls[0].velocity.x, 5, 1e-4);
  EXPECT_NEAR(balls[0].spin, -50, 1e-3);
  EXPECT_NEAR(balls[1].velocity.x, -10, 1e-4);
  EXPECT_NEAR(balls[1].spin, 100, 1e-3);
}

TYPED_TEST(PlantedFaults, Bounce) {
  const Family bats{"bounce", "bats"};
  this->expect_caught(bats, "velocity", 0.7, this->shifting("velocity", 1e4 * this->eps));
  this->expect_caught(bats, "spin", 0.7, this->shifting("spin", 1e5 * this->eps));
  for (const char* input : {"restitution", "friction", "grip", "mass_ratio", "along"}) {
    SCOPED_TRACE(input);
    this->expect_caught(bats, "velocity", 0.8, this->answering_with(input, 0));
  }
  this->expect_caught(bats, "spin", 0.8, this->answering_with("inertia", 1));
}

}  // namespace
}  // namespace volley::judging
