// reach, by halving the window.
//
// Along a chord of the ball's path each of the three gaps is convex, so three samples bound it from
// below. The path strays from its chord by an eighth of acceleration times time squared. A piece in
// which one gap stays open is dropped, and any other is halved.
#pragma once

#include "scalar_ref/air/path.hpp"
#include "scalar_ref/contract/status.hpp"

namespace volley::scalar_ref {

/// Double holds the rows of either precision exactly.
struct VacuumReachRow : Medium<double> {
  Vec3<double> position{};
  Vec3<double> velocity{};
  double rolling{};
  Vec3<double> player_position{};
  double player_speed{};
  double reaction{};
  double player_reach{};
  Vec3<double> up{};
  double min_height = -infinity<double>;
  double max_height = infinity<double>;
  double max_time = infinity<double>;

  bool is_well_formed() const;
  bool is_within(const PromisedRange& range) const;
};

using ReachRow = InAir<VacuumReachRow>;

struct ReachAnswer {
  Status status = Status::invalid;
  double time = infinity<double>;
  Vec3<double> position{};
  Vec3<double> velocity{};
  Vec3<double> direction{};
};

/// A ball and its player at one time.
template <class N>
struct Sighting {
  AirState<N> ball;       // without air, `length` and `top_speed` are the sizes of their terms
  Vec3<N> way;            // level, from the player to the ball
  std::array<N, 3> gaps;  // too far, too high, too low
  N scale;                // S

  N gap() const { return max(gaps[0], max(gaps[1], gaps[2])); }
};

template <class N>
class Chase {
 public:
  /// A gap counts as closed below `of_scale`·S + `of_length`·L.
  struct Threshold {
    N of_scale{}, of_length{};
  };

  explicit Chase(const ReachRow& row);

  bool is_in_air() const { return path_.has_value(); }
  /// The first sighting up to `end` with all gaps closed, while S is below `ceiling`. Call it once.
  std::optional<Sighting<N>> first_play(const Threshold& threshold, const N& end, const N& ceiling);
  /// In air, not before the time at which `first_play` stopped. Empty if it cannot be flown so far.
  std::optional<Sighting<N>> at(const N& time);

  /// In air: the path, as far as it was followed.
  const AirPath<N>& path() const { return *path_; }
  bool gave_out() const { return gave_out_; }

 private:
  AirState<N> ball_at(const N& time) const;
  Sighting<N> sighting(const N& time) const;
  std::optional<Sighting<N>> search(const Sighting<N>& from, const Sighting<N>& to);
  N level_of(const Sighting<N>& seen) const;

  const ReachRow& row_;
  Vec3<N> offset_, velocity_, gravity_, up_;
  FlightModel<N> model_;
  N stop_;  // when a rolling ball rests
  std::optional<AirPath<N>> path_;
  Threshold threshold_;
  bool gave_out_{};
  int halvings_left_ = 100000;  // for a gap that stays within rounding of the threshold
};

extern template class Chase<double>;
extern template class Chase<long double>;

ReachAnswer reach(const ReachRow& row, const PromisedRange& range);

}  // namespace volley::scalar_ref
