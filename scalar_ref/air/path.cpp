#include "scalar_ref/air/path.hpp"

#include "scalar_ref/math/series_functions.hpp"

namespace volley::scalar_ref {
namespace {

// Well beyond what a solver has to follow.
constexpr std::size_t most_series = 1U << 13U;
constexpr std::size_t most_ticks = 1U << 17U;

/// r
double retention_of(const Medium<double>& medium) {
  const double loss = medium.drag * medium.step;
  switch (medium.integrator) {
    case Integrator::box2d_2:
    case Integrator::box2d_3:
      return 1 / (1 + loss);
    case Integrator::bullet_physics:
      return SeriesFunctions::exponential(medium.step *
                                          SeriesFunctions::log_of_one_plus(-medium.drag));
    default:
      return 1 - loss;
  }
}

template <class N>
N sixteenth_root(const N& x) {
  return sqrt(sqrt(sqrt(sqrt(x))));
}

}  // namespace

template <class N>
AirPath<N>::AirPath(const Medium<double>& medium, const Air<double>& air,
                    const Vec3<double>& velocity, Settings settings)
    : air_(air_cast<N>(air)),
      gravity_(vec3_cast<N>(medium.gravity)),
      drag_(medium.drag),
      spin_rate_(length(air_.spin)),
      step_(medium.step),
      retention_(retention_of(medium)),
      accuracy_(settings.accuracy),
      way_(settings.rewinds ? -1 : 1),
      integrator_(medium.integrator) {
  start_.velocity = vec3_cast<N>(velocity);
  start_.top_speed = length(start_.velocity);
  begin_piece();
}

template <class N>
Vec3<N> AirPath<N>::acceleration(const Vec3<N>& velocity) const {
  return (gravity_ - velocity * drag_ + air_.acceleration(velocity)) * way_;
}

/// The acceleration that a unit of velocity out of balance brings. Saturated lift brings little.
template <class N>
N AirPath<N>::response(const N& airspeed) const {
  const N saturation = air_.magnus_saturation * spin_rate_;
  const N lift_share = saturation > 0 ? airspeed / (airspeed + saturation) : N(1);
  return drag_ + (air_.spin_drag + air_.magnus * lift_share) * spin_rate_ +
         air_.air_drag * airspeed;
}

template <class N>
void AirPath<N>::begin_piece() {
  const N airspeed = length(start_.velocity - air_.wind);
  const N linear_rate = drag_ + (air_.spin_drag + air_.magnus) * spin_rate_;
  rate_ = linear_rate + air_.air_drag * airspeed;
  terms_[0] = start_.velocity;
  const N quickest = response(airspeed);
  if (is_stepped()) return tick(quickest);

  start_.slope = start_.velocity * way_;
  start_.acceleration = acceleration(start_.velocity);
  const N push = length(start_.acceleration);
  // Linear drag ignores the wind, and can hold a body to a far slower drift.
  const N forces = length(gravity_) + quickest * length(start_.velocity) +
                   (quickest - drag_) * length(air_.wind);
  // Only linear damping stops a body. Under quadratic drag it travels on without bound.
  const N damping = drag_ + air_.spin_drag * spin_rate_;
  const bool has_stopped = is_zero(gravity_) && push * N(1e100) < start_.top_speed * damping;
  if (push <= 16 * accuracy_ * forces || has_stopped) return settle();

  // |u| has a corner where u is 0, which no series can pass.
  const N stillness_rate = linear_rate + sqrt(air_.air_drag * push);
  N instant = stillness_rate > 0 ? sqrt(accuracy_) / stillness_rate : start_.time + 1;
  // Saturating lift is not smooth there either, and leaves Heun's method only of first order.
  if (const N turn_rate = air_.magnus * spin_rate_; turn_rate > 0)
    instant = min(instant, max(100 * accuracy_ / turn_rate, 64 * epsilon<N> * start_.time));
  if (airspeed < push * instant) return step_over_stillness(2 * instant);
  expand(airspeed, min(1 / quickest, airspeed / push));
}

template <class N>
void AirPath<N>::settle() {
  degree_ = 0;
  rate_ = 0;
  start_.acceleration = {};
  end_ = infinity<N>;
}

template <class N>
void AirPath<N>::tick(const N& response) {
  const Vec3<N>& before = start_.velocity;
  const Vec3<N> gain = (gravity_ + air_.acceleration(before)) * step_;
  const bool damps_gain = integrator_ == Integrator::physx || integrator_ == Integrator::box2d_2 ||
                          integrator_ == Integrator::unity_physics;
  const Vec3<N> after = damps_gain ? (before + gain) * retention_ : before * retention_ + gain;
  start_.slope = integrator_ == Integrator::euler           ? before
                 : integrator_ == Integrator::unity_physics ? before + gain
                                                            : after;
  terms_[1] = after - before;
  const N noise = max(16 * accuracy_ * response * step_, 4 * epsilon<N>);
  if (largest_component(terms_[1]) <= noise * largest_component(before)) return settle();
  start_.acceleration = terms_[1] / step_;
  degree_ = 1;
  time_unit_ = step_;
  end_ = static_cast<N>(pieces_ + 1) * step_;
}

/// Heun's method, over so short a span that its error is below the accuracy.
template <class N>
void AirPath<N>::step_over_stillness(const N& span) {
  terms_[1] = start_.acceleration * span;
  terms_[2] = (acceleration(terms_[0] + terms_[1]) - start_.acceleration) * (span / 2);
  degree_ = 2;
  time_unit_ = span;
  end_ = start_.time + span;
}

/// In units of the airspeed and of `time_unit`, in which no term is large.
template <class N>
void AirPath<N>::expand(const N& airspeed, const N& time_unit) {
  const N signed_unit = time_unit * way_;
  const N quadratic = air_.air_drag * airspeed * signed_unit;
  const N linear = (drag_ + air_.spin_drag * spin_rate_) * signed_unit;
  const Vec3<N> turning = air_.spin * (air_.magnus * signed_unit);
  const N saturation = air_.magnus_saturation * spin_rate_ / airspeed;

  std::array<Vec3<N>, order + 1> u{(start_.velocity - air_.wind) / airspeed,
                                   start_.acceleration * (time_unit / airspeed)};
  std::array<N, order> size{1};                      // |u|
  std::array<N, order> share{1 / (1 + saturation)};  // |u|/(|u| + saturation)
  for (std::size_t n = 1; n < order; ++n) {
    N square = 2 * dot(u[0], u[n]);
    N shared = 0;
    for (std::size_t i = 1; i < n; ++i) {
      square += dot(u[i], u[n - i]) - size[i] * size[n - i];
      shared += share[i] * size[n - i];
    }
    size[n] = square / 2;
    share[n] = (size[n] * (1 - share[0]) - shared) * share[0];
    Vec3<N> dragged;
    Vec3<N> lifted;
    for (std::size_t i = 0; i <= n; ++i) {
      dragged = dragged + u[i] * size[n - i];
      lifted = lifted + u[i] * share[n - i];
    }
    u[n + 1] =
        (cross(turning, lifted) - dragged * quadratic - u[n] * linear) / static_cast<N>(n + 1);
  }
  for (std::size_t n = 1; n <= order; ++n) terms_[n] = u[n] * airspeed;
  degree_ = order;
  time_unit_ = time_unit;

  // A body that heads straight for stillness has a series that gives no warning of the corner.
  const N most = dot(u[0], u[1]) < 0 ? min(N(4), N(0.5) / length(u[1])) : N(4);
  const N last_terms = largest_component(u[order]) + largest_component(u[order - 1]);
  end_ = start_.time + time_unit * min(most, sixteenth_root(accuracy_ / last_terms));
}

template <class N>
AirState<N> AirPath<N>::at(const N& time) const {
  const N elapsed = time - start_.time;
  const N x = degree_ == 0 ? N(0) : elapsed / time_unit_;
  AirState<N> state = start_;
  state.time = time;
  state.effort += rate_ * elapsed;
  if (is_straight()) {
    if (degree_ > 0) state.velocity = terms_[0] + terms_[1] * x;
    state.travel = start_.travel + start_.slope * elapsed;
    state.length += length(start_.slope) * elapsed;
    state.top_speed = max(state.top_speed, length(state.velocity));
    return state;
  }
  Vec3<N> velocity, halfway, mean, change;
  for (std::size_t n = degree_ + 1; n-- > 0;) {
    change = change * x + velocity;
    velocity = velocity * x + terms_[n];
    halfway = halfway * (x / 2) + terms_[n];
    mean = mean * x + terms_[n] * (1 / static_cast<N>(n + 1));
  }
  state.travel = start_.travel + mean * (elapsed * way_);
  state.velocity = velocity;
  state.slope = velocity * way_;
  state.acceleration = change / time_unit_;
  const N speeds[] = {length(terms_[0]), length(halfway), length(velocity)};
  state.length += (speeds[0] + 4 * speeds[1] + speeds[2]) * elapsed / 6;
  state.top_speed = max(state.top_speed, max(speeds[1], speeds[2]));
  return state;
}

template <class N>
bool AirPath<N>::next_piece() {
  if (!(end_ > start_.time) || !isfinite(end_)) return false;
  if (pieces_ == (is_stepped() ? most_ticks : most_series)) return false;
  const AirState<N> last = at(end_);
  if (!(length(last.velocity) < N(1e140))) return false;
  start_ = last;
  ++pieces_;
  begin_piece();
  return true;
}

template <class N>
std::optional<AirState<N>> AirPath<N>::fly_to(const N& time) {
  while (!(time <= end_)) {
    if (!next_piece()) return std::nullopt;
  }
  return at(time);
}

template class AirPath<double>;
template class AirPath<long double>;

}  // namespace volley::scalar_ref
