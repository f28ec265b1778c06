#include "scalar_ref/play/reach.hpp"

namespace volley::scalar_ref {

bool VacuumReachRow::is_well_formed() const {
  return Medium::is_well_formed() && is_finite(position) && is_finite(velocity) &&
         is_finite(player_position) && is_finite(up) && !is_zero(up) &&
         is_finite_and_not_negative(rolling) && is_finite_and_not_negative(player_speed) &&
         is_finite_and_not_negative(reaction) && is_finite_and_not_negative(player_reach) &&
         !isnan(min_height) && !isnan(max_height) && max_time >= 0;
}

bool VacuumReachRow::is_within(const PromisedRange& range) const {
  return Medium::is_within(range) &&
         range.holds(length(position - player_position) + player_reach, length(velocity), rolling,
                     player_speed, reaction, isfinite(max_time) ? max_time : 0);
}

template <class N>
Chase<N>::Chase(const ReachRow& row)
    : row_(row),
      offset_(vec3_cast<N>(row.position) - vec3_cast<N>(row.player_position)),
      velocity_(vec3_cast<N>(row.velocity)),
      gravity_(vec3_cast<N>(row.gravity)),
      up_(unit(vec3_cast<N>(row.up))),
      model_(Medium<N>{gravity_, row.drag, row.integrator, row.step}),
      stop_(row.rolling > 0 ? length(velocity_) / row.rolling : infinity<N>) {
  if (row.rolling == 0 && !row.is_vacuum()) path_.emplace(row, row, row.velocity);
}

template <class N>
AirState<N> Chase<N>::ball_at(const N& time) const {
  if (path_) return path_->at(time);
  const N speed = length(velocity_);
  if (row_.rolling > 0) {
    const N rolled = min(time, stop_);
    const Vec3<N> braking = unit(velocity_) * -N(row_.rolling);
    const bool rests = time >= stop_;
    return {.time = time,
            .travel = (velocity_ + braking * (rolled / 2)) * rolled,
            .velocity = rests ? Vec3<N>{} : velocity_ + braking * rolled,
            .acceleration = rests ? Vec3<N>{} : braking,
            .length = speed * rolled,
            .top_speed = speed};
  }
  const Moment<N> now = model_.at(time);
  const Curve<N, Vec3<N>> travel{.by_a = velocity_, .by_b = gravity_};
  return {.time = time,
          .travel = travel.at(now),
          .velocity = velocity_ * now.decay + gravity_ * now.fall,
          .acceleration = model_.decaying_bend(travel) * now.decay,
          .length = model_.uncancelled({.by_a = speed, .by_b = length(gravity_)}).at(now),
          .top_speed = speed + length(gravity_) * now.fall};
}

template <class N>
Sighting<N> Chase<N>::sighting(const N& time) const {
  const AirState<N> ball = ball_at(time);
  const N height = dot(offset_ + ball.travel, up_);
  const Vec3<N> way = offset_ + ball.travel - up_ * height;
  const N running = max(time - row_.reaction, N(0));
  const N clock =
      time >= row_.reaction * (1 - N(1e-4)) ? time : 0;  // whose rounding moves the player
  return {ball,
          way,
          {length(way) - row_.player_reach - row_.player_speed * running, height - row_.max_height,
           row_.min_height - height},
          length(offset_) + row_.player_reach + row_.player_speed * clock + ball.length};
}

template <class N>
std::optional<Sighting<N>> Chase<N>::at(const N& time) {
  if (path_ && !path_->fly_to(time)) return std::nullopt;
  return sighting(time);
}

template <class N>
N Chase<N>::level_of(const Sighting<N>& seen) const {
  // Slack that grew with S for ever would close any steady gap in the end.
  const N scale = threshold_.of_scale > 0 ? min(seen.scale, 64 * length(offset_)) : seen.scale;
  return threshold_.of_scale * scale + threshold_.of_length * seen.ball.length;
}

/// `from` is out of play.
template <class N>
std::optional<Sighting<N>> Chase<N>::search(const Sighting<N>& from, const Sighting<N>& to) {
  const N span = to.ball.time - from.ball.time;
  const bool ends_in_play = to.gap() <= level_of(to);
  if (span <= epsilon<N> * to.ball.time || --halvings_left_ < 0) {
    return ends_in_play ? std::optional(to) : std::nullopt;
  }
  const Sighting<N> middle = sighting(from.ball.time + span / 2);
  if (!ends_in_play) {
    N level_bend = 0;
    N upward_bend = 0;
    for (const Sighting<N>* seen : {&from, &middle, &to}) {
      level_bend = max(level_bend, length(cross(seen->ball.acceleration, up_)));
      upward_bend = max(upward_bend, abs(dot(seen->ball.acceleration, up_)));
    }
    const bool is_straight = path_ && path_->is_straight();
    for (std::size_t i = 0; i < from.gaps.size(); ++i) {
      const auto over = [&](const Sighting<N>& seen) { return seen.gaps[i] - level_of(seen); };
      // The middle sample counts twice, and strays as the point in question does.
      const N stray = is_straight ? 0 : (i == 0 ? level_bend : upward_bend) * span * span / 2;
      const N rise = max(over(from), over(to)) - over(middle);
      if (over(middle) == infinity<N> || over(middle) - rise > stray) return std::nullopt;
    }
  }
  if (const std::optional<Sighting<N>> play = search(from, middle)) return play;
  return search(middle, to);
}

template <class N>
std::optional<Sighting<N>> Chase<N>::first_play(const Threshold& threshold, const N& end,
                                                const N& ceiling) {
  threshold_ = threshold;
  Sighting<N> from = sighting(0);
  if (from.gap() <= level_of(from)) return from;
  N stride = 0x1p-4;
  for (N growth = 2; from.ball.time < end && from.scale <= ceiling; stride *= growth) {
    const N start = from.ball.time;
    if (path_ && start >= path_->end() && !path_->next_piece()) {
      gave_out_ = true;
      break;
    }
    stride = min(stride, 4 * start + 1);
    if (start > 1e4) stride = start * (growth = min(growth * 2, N(1e6)));
    N until = min(min(start + stride, end), path_ ? path_->end() : end);
    for (const N& corner : {N(row_.reaction), stop_}) {
      if (corner > start) until = min(until, corner);
    }
    const Sighting<N> to = sighting(until);
    if (const std::optional<Sighting<N>> play = search(from, to)) {
      return play->scale <= ceiling ? play : std::nullopt;
    }
    from = to;
  }
  return std::nullopt;
}

template class Chase<double>;
template class Chase<long double>;

ReachAnswer reach(const ReachRow& row, const PromisedRange& range) {
  if (!row.is_well_formed() || !FlightModel<double>(row).is_valid()) return {};
  if (!row.is_within(range.widened()) || !row.air().is_within(range.widened())) return {};
  Chase<double> chase(row);
  const double end = min(row.max_time, chase.is_in_air() ? range.high : range.horizon());
  const std::optional<Sighting<double>> play =
      chase.first_play({.of_scale = 2 * epsilon<double>}, end, range.widened().high);
  if (chase.gave_out()) return {};
  if (!play) return {.status = Status::miss};
  const AirState<double>& ball = play->ball;
  const Vec3<double> up = unit(row.up);
  const bool is_overhead = length(play->way) <= 8 * epsilon<double> * play->scale;
  return {ball.time == 0 ? Status::overlap : Status::hit, ball.time, row.position + ball.travel,
          ball.velocity, is_overhead ? Vec3<double>{} : unit(play->way - up * dot(play->way, up))};
}

}  // namespace volley::scalar_ref
