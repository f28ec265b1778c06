// Bullet's continuous convex collision, between a ball and one shape in many poses.
#pragma once

#include <utility>
#include <vector>

#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btContinuousConvexCollision.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include "bench/peers/swings.hpp"

namespace volley::peers {

inline btVector3 to_bullet(Vec v) { return {v.x, v.y, v.z}; }
inline btTransform unturned_at(Vec v) {
  return btTransform(btQuaternion::getIdentity(), to_bullet(v));
}

/// Bullet moves a shape's centre on a straight line and turns it at a constant rate.
struct CastPoses {
  btTransform ball_from, ball_to, shape_from, shape_to;
};

class BulletCast final : public BulletSwings {
 public:
  BulletCast(std::vector<CastPoses> poses, std::unique_ptr<btConvexShape> shape, float ball_radius,
             float duration)
      : poses_(std::move(poses)),
        ball_(ball_radius),
        shape_(std::move(shape)),
        duration_(duration) {}

  void sweep(std::size_t first, Answer* answers, std::size_t count) override {
    for (std::size_t i = 0; i < count; ++i) answers[i] = contact(poses_[first + i]);
  }

 private:
  Answer contact(const CastPoses& poses) {
    btConvexCast::CastResult result;
    if (!cast_.calcTimeOfImpact(poses.ball_from, poses.ball_to, poses.shape_from, poses.shape_to,
                                result)) {
      return {};
    }
    const btVector3& normal = result.m_normal;
    return {result.m_fraction == 0 ? Status::overlap : Status::hit,
            result.m_fraction * duration_,
            {normal.x(), normal.y(), normal.z()}};
  }

  std::vector<CastPoses> poses_;
  btSphereShape ball_;
  std::unique_ptr<btConvexShape> shape_;
  float duration_;
  btVoronoiSimplexSolver simplex_;
  // A sphere is all margin, so it is spared a penetration solver.
  btContinuousConvexCollision cast_{&ball_, shape_.get(), &simplex_, nullptr};
};

}  // namespace volley::peers
