#include "scalar_ref/air/shooting.hpp"

#include <array>

namespace volley::scalar_ref {
namespace {

using Vector = Vec3<double>;
using Slopes = std::array<Vector, 3>;

std::optional<Slopes> slopes_at(const MissOf& miss_of, const Vector& launch, const Vector& miss,
                                double nudge) {
  Slopes slopes{Vector{nudge, 0, 0}, Vector{0, nudge, 0}, Vector{0, 0, nudge}};
  for (Vector& slope : slopes) {
    const std::optional<Vector> nudged = miss_of(launch + slope);
    if (!nudged) return std::nullopt;
    slope = (*nudged - miss) / nudge;
  }
  return slopes;
}

/// The change of the launch that cancels `miss`, by Cramer's rule.
Vector correction(const Slopes& slopes, const Vector& miss) {
  const auto& [x, y, z] = slopes;
  return Vector{dot(miss, cross(y, z)), dot(miss, cross(z, x)), dot(miss, cross(x, y))} /
         -dot(x, cross(y, z));
}

}  // namespace

std::optional<Vector> shoot(const MissOf& miss_of, Vector guess, double scale, double accuracy) {
  constexpr int most_steps = 40;
  std::optional<Vector> miss = miss_of(guess);
  std::optional<Slopes> slopes;
  for (int steps = 0; miss && steps < most_steps; ++steps) {
    const double size = max(length(guess), scale);
    const bool is_fresh = !slopes;
    if (is_fresh) slopes = slopes_at(miss_of, guess, *miss, 1e-4 * size);
    if (!slopes) break;
    Vector change = correction(*slopes, *miss);
    if (!is_finite(change)) break;
    if (length(change) <= accuracy * size) return guess + change;

    const auto improves = [&](const std::optional<Vector>& next, double share) {
      return next &&
             length(correction(*slopes, *next)) < share * length(correction(*slopes, *miss));
    };
    std::optional<Vector> next = miss_of(guess + change);
    for (int halving = 0; is_fresh && halving < 8 && !improves(next, 1); ++halving) {
      change = change / 2;
      next = miss_of(guess + change);
    }
    const bool is_better = improves(next, 1);
    if (is_fresh && !is_better) break;
    if (!improves(next, 0.2)) slopes.reset();
    if (!is_better) continue;
    guess = guess + change;
    miss = next;
  }
  return std::nullopt;
}

}  // namespace volley::scalar_ref
