#include <BulletCollision/CollisionShapes/btCapsuleShape.h>

#include "bench/peers/bullet_cast.hpp"
#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

CastPoses poses_of(const Swing& swing) {
  const btVector3 axis_from = to_bullet(swing.tip_from - swing.knob_from).normalized();
  const btVector3 axis_to = to_bullet(swing.tip_to - swing.knob_to).normalized();
  // A capsule lies along y, either way up; the nearer way keeps the rotation accurate.
  const btVector3 capsule_axis(0, axis_from.y() < 0 ? -1 : 1, 0);
  const btQuaternion start = shortestArcQuat(capsule_axis, axis_from);
  return {unturned_at(swing.ball_from), unturned_at(swing.ball_to),
          btTransform(start, to_bullet((swing.knob_from + swing.tip_from) * 0.5F)),
          btTransform(shortestArcQuat(axis_from, axis_to) * start,
                      to_bullet((swing.knob_to + swing.tip_to) * 0.5F))};
}

}  // namespace

std::unique_ptr<BulletSwings> make_bullet_swings(const Swing* swings, std::size_t count,
                                                 Equipment equipment) {
  std::vector<CastPoses> poses;
  for (std::size_t i = 0; i < count; ++i) poses.push_back(poses_of(swings[i]));
  auto capsule = std::make_unique<btCapsuleShape>(equipment.bat_radius,
                                                  length(swings->tip_from - swings->knob_from));
  return std::make_unique<BulletCast>(std::move(poses), std::move(capsule), equipment.ball_radius,
                                      equipment.duration);
}

}  // namespace volley::peers
