#include <BulletCollision/CollisionShapes/btCylinderShape.h>

#include "bench/peers/bullet_cast.hpp"
#include "bench/peers/strokes.hpp"

namespace volley::peers {

std::unique_ptr<BulletSwings> make_bullet_strokes(const Stroke* strokes, std::size_t count,
                                                  Disc disc) {
  const auto pose = [](Quaternion q, Vec centre) {
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(centre));
  };
  std::vector<CastPoses> poses;
  for (const Stroke* stroke = strokes; stroke < strokes + count; ++stroke) {
    poses.push_back({unturned_at(stroke->ball_from), unturned_at(stroke->ball_to),
                     pose(stroke->rotation_from, stroke->paddle_from),
                     pose(stroke->rotation_to, stroke->paddle_to)});
  }
  // Bullet rounds the rim by a margin of a tenth of the half thickness.
  auto cylinder =
      std::make_unique<btCylinderShapeZ>(btVector3(disc.radius, disc.radius, disc.half_thickness));
  return std::make_unique<BulletCast>(std::move(poses), std::move(cylinder), disc.ball_radius,
                                      disc.duration);
}

}  // namespace volley::peers
