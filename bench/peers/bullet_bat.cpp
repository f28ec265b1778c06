#include <vector>

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btContinuousConvexCollision.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include "bench/peers/swings.hpp"
#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

btVector3 to_bullet(Vec v) { return {v.x, v.y, v.z}; }

/// Bullet moves a shape's centre on a straight line and turns it at a constant rate.
struct Poses {
  explicit Poses(const Swing& swing)
      : ball_from(btQuaternion::getIdentity(), to_bullet(swing.ball_from)),
        ball_to(btQuaternion::getIdentity(), to_bullet(swing.ball_to)) {
    const btVector3 axis_from = to_bullet(swing.tip_from - swing.knob_from).normalized();
    const btVector3 axis_to = to_bullet(swing.tip_to - swing.knob_to).normalized();
    // A capsule lies along y, either way up; the nearer way keeps the rotation accurate.
    const btVector3 capsule_axis(0, axis_from.y() < 0 ? -1 : 1, 0);
    const btQuaternion start = shortestArcQuat(capsule_axis, axis_from);
    bat_from = btTransform(start, to_bullet((swing.knob_from + swing.tip_from) * 0.5F));
    bat_to = btTransform(shortestArcQuat(axis_from, axis_to) * start,
                         to_bullet((swing.knob_to + swing.tip_to) * 0.5F));
  }

  btTransform ball_from, ball_to, bat_from, bat_to;
};

class Sweeper final : public BulletSwings {
 public:
  Sweeper(const Swing* swings, std::size_t count, Equipment equipment)
      : poses_(swings, swings + count),
        ball_(equipment.ball_radius),
        bat_(equipment.bat_radius, length(swings->tip_from - swings->knob_from)),
        duration_(equipment.duration) {}

  void sweep(std::size_t first, Answer* answers, std::size_t count) override {
    for (std::size_t i = 0; i < count; ++i) answers[i] = contact(poses_[first + i]);
  }

 private:
  Answer contact(const Poses& poses) {
    btConvexCast::CastResult result;
    if (!cast_.calcTimeOfImpact(poses.ball_from, poses.ball_to, poses.bat_from, poses.bat_to,
                                result)) {
      return {};
    }
    const btVector3& normal = result.m_normal;
    return {result.m_fraction == 0 ? Status::overlap : Status::hit,
            result.m_fraction * duration_,
            {normal.x(), normal.y(), normal.z()}};
  }

  std::vector<Poses> poses_;
  btSphereShape ball_;
  btCapsuleShape bat_;
  float duration_;
  btVoronoiSimplexSolver simplex_;
  // Spheres and capsules are all margin, so they are spared a penetration solver.
  btContinuousConvexCollision cast_{&ball_, &bat_, &simplex_, nullptr};
};

}  // namespace

std::unique_ptr<BulletSwings> make_bullet_swings(const Swing* swings, std::size_t count,
                                                 Equipment equipment) {
  return std::make_unique<Sweeper>(swings, count, equipment);
}

}  // namespace volley::peers
