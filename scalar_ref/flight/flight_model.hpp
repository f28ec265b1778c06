// The flight model: a body launched with velocity v is displaced by A(t)·v + B(t)·gravity.
//
// Writing an engine's rⁿ as exp(-k·t) makes every integrator a mix of the exact law's two terms
//     a = (1 - exp(-k·t))/k,    b = (t - a)/k,
// namely A = α·a and B = β·(b + λ·a), where
//     α = r·h/a(h),    β = q·h/a(h),    λ = h - b(h)/a(h).
// An engine that moves before it damps has h for r·h, and q = 1. One that also moves before it
// accelerates has λ less by h.
// Unlike the formulas in r, these lose no digits as the drag goes to zero.
#pragma once

#include <cstdint>

#include "scalar_ref/contract/promised_range.hpp"
#include "scalar_ref/math/bracketed_root.hpp"
#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {

/// Numbered as volley::Integrator is.
enum class Integrator : std::uint8_t {
  exact,
  physx,
  godot,
  box2d_2,
  box2d_3,
  bullet_physics,
  euler,
  unity_physics
};

/// The inputs that flight, ballistic and crossing share.
template <class T>
struct Medium {
  Vec3<T> gravity{};
  T drag{};
  Integrator integrator{};
  T step{};

  bool is_well_formed() const { return is_finite(gravity) && is_finite_and_not_negative(drag); }
  bool is_within(const PromisedRange& range) const {
    return range.holds(length(gravity), step) && drag <= T(range.high);
  }
};

/// The model's functions at one time.
template <class T>
struct Moment {
  T time{};
  T a{}, b{};            // A and B
  T a_rate{}, b_rate{};  // their derivatives
  T decay{};             // rⁿ: the share of the launch velocity that is left
  T fall{};              // the velocity gained per unit of gravity
};

/// A number or vector that changes as start + by_time·t + by_square·t²/2 + by_a·A + by_b·B.
template <class T, class Value = T>
struct Curve {
  Value start{}, by_time{}, by_square{}, by_a{}, by_b{};

  Value at(const Moment<T>& now) const {
    const Value unforced = (by_time + by_square * (now.time / T(2))) * now.time + by_a * now.a;
    // Without a force the window can be so long that B overflows.
    return start + (by_b == Value{} ? unforced : unforced + by_b * now.b);
  }
  Value rate_at(const Moment<T>& now) const {
    return by_time + by_square * now.time + by_a * now.a_rate + by_b * now.b_rate;
  }
};

/// The model's two transcendental functions, which may be swapped for ones free of libm.
struct LibraryFunctions {
  static auto exponential(const auto& x) { return exp(x); }
  static auto log_of_one_plus(const auto& x) { return log1p(x); }
};

template <class T, class Functions = LibraryFunctions>
class FlightModel {
 public:
  explicit FlightModel(const Medium<T>& medium) : k_(decay_rate(medium)), step_(medium.step) {
    if (medium.integrator == Integrator::exact) return;
    const ExactTerms tick = exact_terms(k_ * step_, T(1));
    const bool moves_first = medium.integrator == Integrator::euler;
    const bool damps_last = medium.integrator == Integrator::unity_physics;
    const bool damps_gravity =
        medium.integrator == Integrator::physx || medium.integrator == Integrator::box2d_2;
    const T undamped = T(1) / tick.a;
    const T damped = tick.decay / tick.a;
    retention_ = tick.decay;
    alpha_ = moves_first || damps_last ? undamped : damped;
    beta_ = damps_gravity ? damped : undamped;
    gain_ = damps_last ? damped : beta_;
    lambda_ = step_ * (T(moves_first ? 0 : 1) - tick.b / tick.a);
  }

  /// r, the share of its velocity that a body keeps over a step. 0 or NaN if it keeps none.
  const T& retention() const { return retention_; }
  bool is_valid() const { return retention_ >= T(0.01); }
  /// k
  const T& decay_rate() const { return k_; }

  Moment<T> at(const T& time) const {
    const ExactTerms exact = exact_terms(k_, time);
    const bool nears_zero = lambda_ >= T(0) && time < -step_ / T(2);
    return {.time = time,
            .a = alpha_ * exact.a,
            .b = beta_ * (nears_zero ? rewound_b(time) : exact.b + lambda_ * exact.a),
            .a_rate = alpha_ * exact.decay,
            .b_rate = beta_ * (exact.a + lambda_ * exact.decay),
            .decay = exact.decay,
            .fall = gain_ * exact.a};
  }

  /// `scale` with the sizes of B's two terms for B. Under `euler` they cancel at the first tick.
  Curve<T> uncancelled(Curve<T> scale) const {
    if (lambda_ < T(0)) scale.by_a -= scale.by_b * (T(2) * beta_ * lambda_ / alpha_);
    return scale;
  }

  /// The part of a curve's second derivative at time 0 that decays as exp(-k·t).
  template <class Value>
  Value decaying_bend(const Curve<T, Value>& curve) const {
    return curve.by_b * (beta_ * (T(1) - k_ * lambda_)) - curve.by_a * (k_ * alpha_);
  }

  /// The time after 0 at which by_a·A + by_b·B turns, or infinity. It turns at most once.
  T turning_time(const T& by_a, const T& by_b) const {
    const T first_rate = by_a * alpha_ + by_b * (beta_ * lambda_);
    if (sign_of(first_rate) * sign_of(by_b) >= 0) return infinity<T>;
    const T without_drag = -first_rate / (beta_ * by_b);
    if (!isfinite(k_ * without_drag)) return infinity<T>;
    return without_drag * log_ratio(k_ * without_drag);
  }

 private:
  struct ExactTerms {
    T decay, a, b;
  };

  static ExactTerms exact_terms(const T& k, const T& time) {
    const T x = k * time;
    if (!(abs(x) < T(1))) {
      const T decay = Functions::exponential(-x);
      const T a = (T(1) - decay) / k;
      return {decay, a, (time - a) / k};
    }
    // b/t² = 1/2! - x/3! + x²/4! - ...
    T series = T(0.5);
    T term = -x / T(6);
    for (int n = 4; abs(term) > epsilon<T> / T(16); ++n) {
      series += term;
      term *= -x / T(n);
    }
    const T a_over_time = T(1) - x * series;
    return {T(1) - x * a_over_time, time * a_over_time, time * series * time};
  }

  /// log(1 + x)/x
  static T log_ratio(const T& x) {
    return abs(x) < epsilon<T> ? T(1) : Functions::log_of_one_plus(x) / x;
  }

  static T decay_rate(const Medium<T>& medium) {
    switch (medium.integrator) {
      case Integrator::physx:
      case Integrator::godot:
      case Integrator::euler:
      case Integrator::unity_physics:
        return medium.drag * log_ratio(-medium.drag * medium.step);
      case Integrator::box2d_2:
      case Integrator::box2d_3:
        return medium.drag * log_ratio(medium.drag * medium.step);
      case Integrator::bullet_physics:
        return medium.drag * log_ratio(-medium.drag);
      case Integrator::exact:
        break;
    }
    return medium.drag;
  }

  /// B/β, expanded about its other zero, one step before the launch.
  T rewound_b(const T& time) const {
    const ExactTerms exact = exact_terms(k_, time + step_);
    return exact.b + (lambda_ - step_) * exact.a;
  }

  T k_;
  T step_;
  T retention_ = T(1);
  T alpha_ = T(1);
  T beta_ = T(1);
  T gain_ = T(1);  // as β, for the stored velocity
  T lambda_ = T(0);
};

}  // namespace volley::scalar_ref
