#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include "tests/engines/firing_range.hpp"

namespace volley::engines {
namespace {

b2Vec2 to_box2d(Point a) { return {static_cast<float>(a.x), static_cast<float>(a.y)}; }

std::vector<Point> fly_in_box2d(const Launch& launch, int ticks) {
  b2World world(to_box2d(launch.gravity));
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  definition.position = to_box2d(launch.position);
  definition.linearVelocity = to_box2d(launch.velocity);
  definition.linearDamping = static_cast<float>(launch.drag);
  b2Body* body = world.CreateBody(&definition);
  b2CircleShape shape;
  shape.m_radius = 0.1F;
  body->CreateFixture(&shape, 1);

  std::vector<Point> path;
  for (int tick = 0; tick <= ticks; ++tick) {
    path.push_back({body->GetPosition().x, body->GetPosition().y, 0});
    const b2Vec2 velocity = body->GetLinearVelocity();
    body->ApplyForceToCenter(to_box2d(launch.air({velocity.x, velocity.y, 0}) * body->GetMass()),
                             true);
    world.Step(static_cast<float>(launch.step), 8, 3);
  }
  return path;
}

const Engine box2d{Integrator::box2d_2, true, fly_in_box2d};

TEST(Box2D, ShotsHitMovingTargets) { expect_shots_to_hit(box2d); }
TEST(Box2D, ShotsHitThroughAir) { expect_shots_in_air_to_hit(box2d); }
TEST(Box2D, FlightPassesThroughEveryTick) { expect_flight_to_follow(box2d); }

// The manual warns of this cap, which the flight model leaves out.
TEST(Box2D, CapsMotionAtTwoMetresAStep) {
  const Launch launch{.position = {}, .velocity = {100, 0, 0}, .gravity = {}, .step = 1.0 / 30};
  EXPECT_NEAR(fly_in_box2d(launch, 1).back().x, 2, 1e-5);
}

}  // namespace
}  // namespace volley::engines
