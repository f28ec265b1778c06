// launch: for each time of flight there is one throw, so scan the times for one that meets the
// goal.
#pragma once

#include "scalar_ref/air/path.hpp"
#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/math/scan.hpp"

namespace volley::scalar_ref {

enum class Goal { least_speed, flight_time, apex, elevation, over };

/// Double holds the rows of either precision exactly.
struct VacuumLaunchRow : Medium<double> {
  Vec3<double> shooter_position{};
  Vec3<double> target_position{};
  Vec3<double> target_velocity{};
  double max_speed = infinity<double>;
  double flight_time{};
  double apex{};
  double elevation{};
  Vec3<double> over{};
  Goal goal{};  // which of the last four the call gives

  bool is_well_formed() const;
  bool is_within(const PromisedRange& range) const;
  /// S at time 0.
  double extent() const;
  /// Whether the goal is met at once, by no throw at all.
  bool overlaps() const { return goal != Goal::flight_time && goal != Goal::over && extent() == 0; }
};

using LaunchRow = InAir<VacuumLaunchRow>;

struct LaunchAnswer {
  Status status = Status::invalid;
  double time = infinity<double>;
  Vec3<double> velocity{};
  double speed{};
  Vec3<double> impact{};
};

/// By how much a throw misses its goal, as a signed length.
template <class N>
struct GoalGap {
  N value{};
  N tol{};
  bool is_on_the_way = true;  // the peak, or the plane of `over`, is clearly so
  bool may_be_on_the_way = true;
};

/// The throws of a row without air. tol is `precision` times S.
template <class N>
class Throws {
 public:
  Throws(const LaunchRow& row, double precision);

  Vec3<N> target_at(const N& time) const { return offset_ + drift_ * time; }
  Vec3<N> ball_at(const Vec3<N>& velocity, const N& time) const;
  Vec3<N> velocity_for(const N& time) const;
  N scale(const N& time) const;
  N tol(const N& time) const { return precision_ * scale(time); }
  /// A speed that moves the ball by tol in that time.
  N speed_tol(const N& time) const { return tol(time) / model_.at(time).a; }

  /// Of a throw that meets the target after `time`.
  GoalGap<N> gap_of(const Vec3<N>& velocity, const N& time) const;
  /// Changes sign at each time of flight that meets the goal.
  GoalGap<N> gap_at(const N& time) const;

  /// Ascending times that sample each stretch in which the goal can be met, until S is `ceiling`.
  std::vector<std::vector<N>> stretches(double ceiling) const;
  /// The times at which the speed is locally least, or is cut off by the window.
  std::vector<N> gentlest_times(double ceiling) const;

 private:
  N height_at(const N& lift, const N& time) const;
  N rise_time(const N& lift) const;
  GoalGap<N> clearance(const Vec3<N>& velocity, const N& time) const;
  /// The bearing of a target that passes close by the shooter turns quickly.
  void add_closest_pass(std::vector<N>& times) const;
  std::vector<N> sample_times(double ceiling) const;

  Goal goal_;
  N precision_;
  Vec3<N> offset_, drift_, gravity_, obstacle_, up_;
  N weight_, extent_, apex_, cosine_, sine_;
  FlightModel<N> model_;
  N apex_lift_{};  // the upward speed that peaks at `apex`
};

extern template class Throws<double>;
extern template class Throws<long double>;

LaunchAnswer launch(const LaunchRow& row, const PromisedRange& range);

}  // namespace volley::scalar_ref
