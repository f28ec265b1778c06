#include <boost/math/tools/quartic_roots.hpp>

#include "bench/peers/boost_quartics.hpp"
#include "bench/peers/vec.hpp"

namespace volley::peers {
namespace {

// Its roots are ascending, with NaN for those that are not real.
using boost::math::tools::quartic_roots;

Answer aim(const Lob& lob, Vec gravity) {
  // |offset + velocity t - gravity t^2 / 2| = speed t, squared.
  const Vec offset = lob.target_position - lob.shooter_position;
  const Vec velocity = lob.target_velocity;
  for (const float time :
       quartic_roots(dot(gravity, gravity) / 4, -dot(velocity, gravity),
                     dot(velocity, velocity) - dot(offset, gravity) - lob.speed * lob.speed,
                     2 * dot(offset, velocity), dot(offset, offset))) {
    if (time > 0) {
      const Vec path = offset + (velocity - gravity * (time / 2)) * time;
      return {Status::hit, time, path * (1 / (lob.speed * time))};
    }
  }
  return {};
}

Roots solve(const Quartic& p, float lower, float upper) {
  Roots roots;
  for (const float root : quartic_roots(p.c4, p.c3, p.c2, p.c1, p.c0)) {
    if (root >= lower && root <= upper) roots.values[roots.count++] = root;
  }
  roots.status = roots.count > 0 ? Status::hit : Status::miss;
  return roots;
}

}  // namespace

void boost_aim(const Lob* lobs, Answer* answers, std::size_t count, Vec gravity) {
  for (std::size_t i = 0; i < count; ++i) answers[i] = aim(lobs[i], gravity);
}

void boost_roots(const Quartic* quartics, Roots* roots, std::size_t count, float lower,
                 float upper) {
  for (std::size_t i = 0; i < count; ++i) roots[i] = solve(quartics[i], lower, upper);
}

}  // namespace volley::peers
