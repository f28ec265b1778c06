// A body's path through air, followed piece by piece.
//
// By the exact law a piece is a Taylor series of order 16, whose terms follow from the law by
// recurrence. For an engine it is the chord of one tick. A body that has settled has one last,
// endless, straight piece. Only + - * / and sqrt are used, so a path in double is the same
// everywhere and may place a family's targets.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "scalar_ref/air/air.hpp"

namespace volley::scalar_ref {

template <class N>
struct AirState {
  N time{};
  Vec3<N> travel{};        // from the launch
  Vec3<N> velocity{};      // between an engine's ticks, a blend of the two that it stores
  Vec3<N> slope{};         // of `travel`: the velocity, or that of an engine's chord
  Vec3<N> acceleration{};  // the slope of `velocity`
  N length{};              // L, of the path so far
  N top_speed{};           // so far
  N effort{};              // how many of the law's time constants have passed before it settled
};

template <class N>
class AirPath {
 public:
  struct Settings {
    double accuracy = 1e-15;  // of one piece, relative to the speed
    bool rewinds = false;     // then `time` counts backwards from the launch; only for `exact`
  };

  AirPath(const Medium<double>& medium, const Air<double>& air, const Vec3<double>& velocity,
          Settings settings);
  AirPath(const Medium<double>& medium, const Air<double>& air, const Vec3<double>& velocity)
      : AirPath(medium, air, velocity, Settings{}) {}

  /// The present piece runs from start().time to end(), which is infinite once the body settles.
  const AirState<N>& start() const { return start_; }
  const N& end() const { return end_; }
  const N& accuracy() const { return accuracy_; }
  bool is_straight() const { return is_stepped() || !isfinite(end_); }
  /// At a time within the present piece.
  AirState<N> at(const N& time) const;
  /// False if the path blows up, or has more pieces than any solver is asked to follow.
  bool next_piece();

  /// Moves on to the piece that holds `time`, which is not before the present one.
  std::optional<AirState<N>> fly_to(const N& time);

 private:
  static constexpr std::size_t order = 16;

  bool is_stepped() const { return integrator_ != Integrator::exact; }
  Vec3<N> acceleration(const Vec3<N>& velocity) const;
  N response(const N& airspeed) const;
  void begin_piece();
  void settle();
  void tick(const N& response);
  void step_over_stillness(const N& span);
  void expand(const N& airspeed, const N& time_unit);

  Air<N> air_;
  Vec3<N> gravity_;
  N drag_, spin_rate_, step_, retention_, accuracy_, way_;
  Integrator integrator_;

  std::size_t pieces_{};
  AirState<N> start_;
  N end_{};
  N rate_{};  // one over the law's time constant at start_
  // The velocity is the sum of terms_[n]·((time - start_.time)/time_unit_)^n.
  std::array<Vec3<N>, order + 1> terms_{};
  std::size_t degree_{};
  N time_unit_ = 1;
};

extern template class AirPath<double>;
extern template class AirPath<long double>;

/// The state after `time`, which may be negative. Empty if the path cannot be followed so far.
template <class N>
std::optional<AirState<N>> fly(const Medium<double>& medium, const Air<double>& air,
                               const Vec3<double>& velocity, double time, double accuracy = 1e-15) {
  if (time < 0 && medium.integrator != Integrator::exact) return std::nullopt;
  return AirPath<N>(medium, air, velocity, {accuracy, time < 0}).fly_to(abs(time));
}

/// Cuts the path up to the time `end` into legs, on each of which the travel along `axis` only
/// rises or only falls, and calls `visit(from, to)` with the states at their ends until it returns
/// true. Both are in the path's present piece. False if the path gave out first.
template <class N, class Visit>
bool each_leg(AirPath<N>& path, const Vec3<N>& axis, const N& end, Visit visit) {
  const auto heading = [&](const AirState<N>& state) { return sign_of(dot(state.slope, axis)); };
  do {
    // A piece is short beside the path's bends, so a quarter of it turns at most once.
    const int parts = path.is_straight() ? 1 : 4;
    const N first = path.start().time;
    const N last = min(path.end(), end);
    AirState<N> from = path.start();
    for (int part = 1; part <= parts; ++part) {
      const AirState<N> to = path.at(part == parts ? last : first + (last - first) * part / parts);
      if (heading(from) * heading(to) < 0) {
        const AirState<N> turn =
            path.at(bracketed_root(from.time, to.time, heading(from), [&](const N& time) {
              const AirState<N> now = path.at(time);
              return probe_of(dot(now.slope, axis), dot(now.acceleration, axis), N(0));
            }));
        if (visit(from, turn)) return true;
        from = turn;
      }
      if (visit(from, to)) return true;
      from = to;
    }
    if (last == end) return true;
  } while (path.next_piece());
  return false;
}

}  // namespace volley::scalar_ref
