#include <btBulletDynamicsCommon.h>
#include <gtest/gtest.h>

#include "tests/engines/firing_range.hpp"

namespace volley::engines {
namespace {

btVector3 to_bullet(Point a) {
  return {static_cast<btScalar>(a.x), static_cast<btScalar>(a.y), static_cast<btScalar>(a.z)};
}

std::vector<Point> fly_in_bullet(const Launch& launch, int ticks) {
  // One body needs none of the default's megabytes of contact pools.
  btDefaultCollisionConstructionInfo small_pools;
  small_pools.m_defaultMaxPersistentManifoldPoolSize = 4;
  small_pools.m_defaultMaxCollisionAlgorithmPoolSize = 4;
  btDefaultCollisionConfiguration configuration(small_pools);
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity(to_bullet(launch.gravity));

  btSphereShape shape(0.1F);
  btRigidBody body(1, nullptr, &shape);
  body.setCenterOfMassTransform(
      btTransform(btQuaternion::getIdentity(), to_bullet(launch.position)));
  body.setLinearVelocity(to_bullet(launch.velocity));
  body.setDamping(static_cast<btScalar>(launch.drag), 0);
  world.addRigidBody(&body);

  const auto step = static_cast<btScalar>(launch.step);
  std::vector<Point> path;
  for (int tick = 0; tick <= ticks; ++tick) {
    const btVector3 at = body.getCenterOfMassPosition();
    path.push_back({at.x(), at.y(), at.z()});
    const btVector3 velocity = body.getLinearVelocity();
    body.applyCentralForce(
        to_bullet(launch.air({velocity.x(), velocity.y(), velocity.z()}) * body.getMass()));
    world.stepSimulation(step, 1, step);
  }
  world.removeRigidBody(&body);
  return path;
}

const Engine bullet{Integrator::bullet_physics, false, fly_in_bullet};

TEST(Bullet, ShotsHitMovingTargets) { expect_shots_to_hit(bullet); }
TEST(Bullet, ShotsHitThroughAir) { expect_shots_in_air_to_hit(bullet); }
TEST(Bullet, FlightPassesThroughEveryTick) { expect_flight_to_follow(bullet); }

}  // namespace
}  // namespace volley::engines
