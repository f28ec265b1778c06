// The gentlest throw. As time = coast + rate fall, the velocity is, but for a constant factor,
//
//   v(t) = D / coast + W + G fall / coast,   W = V - gravity_lead gravity,
//                                            G = rate V - gravity_gain gravity.
//
// That is a convex curve, a hyperbola without drag, whose arms run along D and G. The answer is its
// nearest point to the origin. From outside the curve there is one local minimum. From inside there
// may be one on each arm.
#pragma once

#include "solve/launch/first_zero.hpp"

namespace volley::VOLLEY_TARGET::throwing {

template <class T>
class Hodograph {
 public:
  VOLLEY_INLINE explicit Hodograph(const Throw<T>& pass)
      : rate_(pass.rate()),
        early_(pass.offset),
        middle_(pass.drift + pass.gravity.up * (pass.gravity.strength * pass.model.gravity_lead)),
        late_(pass.drift * rate_ + pass.gravity.up * pass.pull()),
        early_size_(length(early_)),
        late_size_(max(safe_length(late_), epsilon<T> * pass.pull())) {}

  /// The answer for a still target without drag.
  VOLLEY_INLINE Lanes<T> vertex() const { return sqrt(2 * early_size_ / late_size_); }

  /// Beyond these times, v and its slope are both within 42 degrees of an arm.
  VOLLEY_INLINE Enclosure<T> all_minima() const {
    const Lanes<T> middle_size = length(middle_);
    return {1 / (1.5 * middle_size / early_size_ + 2 / vertex() + rate_),
            min(3 * (middle_size + rate_ * early_size_) / late_size_ + 1.25 * vertex(), latest)};
  }

  VOLLEY_INLINE Vec3<T> at(Lanes<T> time) const {
    const Curves<T> curves = curves_of(rate_, time);
    return early_ * (1 / curves.coast) + middle_ + late_ * (curves.fall / curves.coast);
  }

  /// At a local minimum: whether the origin is outside the curve.
  VOLLEY_INLINE Mask<T> is_only_minimum(Lanes<T> time) const {
    return dot(at(time), late_ * (1 / late_size_) + early_ * (1 / early_size_)) > 0;
  }

  /// Newton's method, in the variable that straightens the arm: 1 / t on the first, t on the last.
  /// From an end of `minimum` it moves one way to the nearest, so for `patience` steps it may
  /// creep.
  VOLLEY_NOINLINE Lanes<T> local_minimum(Mask<T> open, Lanes<T> time, Enclosure<T> minimum,
                                         int patience) const {
    constexpr int most_steps = 4 * std::numeric_limits<T>::digits;
    constexpr T small_step = by_precision<T>(0x1p-13, 0x1p-29);
    Lanes<T> last_step = infinity<T>;
    Mask<T> has_fallen = Mask<T>::of(false);
    Mask<T> has_risen = has_fallen;
    for (int steps = 0; steps < most_steps && any(open); ++steps) {
      const Bend bend = bend_at(time);
      const Mask<T> falls = bend.slope < 0;
      minimum = {select(falls, time, minimum.low), select(falls, minimum.high, time)};
      has_fallen |= falls;
      has_risen |= !falls;

      const Lanes<T> curve = bend.curve + select(bend.on_first_arm, bend.slope, -bend.slope);
      const Lanes<T> step = bend.slope / curve;
      const Lanes<T> newton = select(bend.on_first_arm, time / (1 + step), time * (1 - step));
      const Mask<T> may_creep = Mask<T>::of(steps < patience) & !(has_fallen & has_risen);
      const Mask<T> converges = (curve > 0) & (newton >= minimum.low) & (newton <= minimum.high) &
                                (may_creep | (abs(step) <= 0.5 * last_step));
      const Lanes<T> next = select(converges, newton, minimum.middle());
      last_step = abs(next - time) / max(next, time);
      time = select(open, next, time);
      open &= !((converges & (abs(step) <= small_step)) | minimum.is_closed());
    }
    return time;
  }

  static constexpr T latest = by_precision<T>(0x1p62, 0x1p500);  // `fall` must not overflow

 private:
  /// Of |v|^2 / 2 by the logarithm of the time, in any one unit.
  struct Bend {
    Lanes<T> slope, curve;
    Mask<T> on_first_arm;
  };

  VOLLEY_INLINE Bend bend_at(Lanes<T> time) const {
    const Curves<T> curves = curves_of(rate_, time);
    const Lanes<T> early = 1 / curves.coast;
    const Lanes<T> late = curves.fall * early;
    const Lanes<T> growth = time * early * curves.fade;  // of log(coast)
    const Lanes<T> growth_slope = growth * (1 - rate_ * time - growth);
    const Lanes<T> early_slope = -early * growth;
    const Lanes<T> late_slope = time - late * growth;

    const Vec3<T> velocity = early_ * early + middle_ + late_ * late;
    const Vec3<T> slope = early_ * early_slope + late_ * late_slope;
    const Vec3<T> curve = early_ * (early * (square(growth) - growth_slope)) +
                          late_ * (time - late_slope * growth - late * growth_slope);
    const Lanes<T> scale = safe_scale(sum_of_magnitudes(velocity) + sum_of_magnitudes(slope));
    return {dot(velocity * scale, slope * scale),
            length_squared(slope * scale) + dot(velocity * scale, curve * scale),
            -early_slope * early_size_ > late_slope * late_size_};
  }

  Lanes<T> rate_;
  Vec3<T> early_, middle_, late_;  // D, W, G
  Lanes<T> early_size_, late_size_;
};

template <class T>
VOLLEY_NOINLINE Arrival<T> time_of_least_speed(Mask<T> open, const Throw<T>& pass) {
  const Hodograph<T> hodograph(pass);
  const Enclosure<T> minima = hodograph.all_minima();
  Lanes<T> time = hodograph.local_minimum(open, min(hodograph.vertex(), minima.high), minima, 0);
  const Mask<T> doubtful = open & !hodograph.is_only_minimum(time);
  if (any(doubtful)) {
    const Lanes<T> ends[] = {minima.low, minima.high};
    for (const Lanes<T>& end : ends) {
      const Lanes<T> other =
          hodograph.local_minimum(doubtful, end, minima, std::numeric_limits<T>::digits / 2 + 4);
      const Mask<T> gentler = safe_length(hodograph.at(other)) < safe_length(hodograph.at(time));
      time = select(doubtful & gentler, other, time);
    }
  }
  return {Statuses<T>(Status::hit).with(!(time < Hodograph<T>::latest / 2), Status::invalid), time};
}

}  // namespace volley::VOLLEY_TARGET::throwing
