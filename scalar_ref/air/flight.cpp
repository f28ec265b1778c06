#include "scalar_ref/air/flight.hpp"

namespace volley::scalar_ref {
namespace {

using State = AirState<double>;

/// The plane as `radius` moves it, seen from the side on which the ball starts.
class MovedPlane {
 public:
  MovedPlane(const AirCrossingRow& row, double eps) {
    const bool lands = row.sense == Sense::against && row.radius == 0;
    const double rounding =
        4 * eps * (row.scale().start + abs(dot(row.position, row.unit_normal())));
    const double height = lands && abs(row.height().start) <= rounding
                              ? max(row.height().start, 0.0)
                              : row.height().start;
    const int side = height < 0 ? -1 : 1;
    outward = row.unit_normal() * side;
    first_gap_ = abs(height) - row.radius;
    counts_entering = counts(row.sense, -side);
    starts_touching = first_gap_ <= 0 && (lands || row.hits_by_touch(side));
    counts_leaving = counts(row.sense, side) && !starts_touching;
  }
  double gap(const State& state) const { return first_gap_ + dot(state.travel, outward); }

  Vec3<double> outward;
  bool counts_entering, counts_leaving, starts_touching;

 private:
  double first_gap_;
};

std::optional<State> pass_in_leg(const AirPath<double>& path, const MovedPlane& plane,
                                 const State& from, const State& to) {
  const double before = plane.gap(from);
  const double after = plane.gap(to);
  // What is left of a settled ball's drift along a wall is the reference's own error.
  if (!isfinite(path.end()) &&
      abs(dot(to.slope, plane.outward)) < 1000 * path.accuracy() * length(to.slope)) {
    return std::nullopt;
  }
  if (plane.starts_touching && before <= 0 && dot(from.slope + to.slope, plane.outward) < 0) {
    return from;
  }
  const bool enters = plane.counts_entering && before > 0 && after <= 0;
  const bool leaves = plane.counts_leaving && before < 0 && after >= 0;
  if (!enters && !leaves) return std::nullopt;
  return path.at(bracketed_root(from.time, to.time, sign_of(before), [&](double time) {
    const State now = path.at(time);
    return probe_of(plane.gap(now), dot(now.slope, plane.outward), 0.0);
  }));
}

bool is_in_range(const State& state, const PromisedRange& range) {
  return state.length <= range.widened().high && state.top_speed <= range.widened().high;
}

}  // namespace

FlightAnswer<double> flight_in_air(const AirFlightRow& row, const PromisedRange& range) {
  if (!row.is_well_formed() || !FlightModel<double>(row).is_valid()) return {};
  if (!row.is_within(range.widened(), {}) || !row.air().is_within(range.widened())) return {};
  const std::optional<State> end = fly<double>(row, row, row.velocity, row.time);
  if (!end || !is_in_range(*end, range)) return {};
  return {Status::hit, row.position + end->travel, end->velocity};
}

CrossingAnswer<double> crossing_in_air(const AirCrossingRow& row, const PromisedRange& range) {
  if (!row.is_well_formed() || !FlightModel<double>(row).is_valid()) return {};
  if (!row.is_within(range.widened()) || !row.air().is_within(range.widened())) return {};
  const MovedPlane plane(
      row, range.high > promised_range<float>.high ? epsilon<double> : epsilon<float>);
  AirPath<double> path(row, row, row.velocity, {.accuracy = row.accuracy()});
  std::optional<State> pass;
  const bool followed = each_leg(path, plane.outward, min(row.max_time, range.high),
                                 [&](const State& from, const State& to) {
                                   pass = pass_in_leg(path, plane, from, to);
                                   return pass || !is_in_range(to, range);
                                 });
  if (!followed) return {};
  if (!pass || !is_in_range(*pass, range)) return {.status = Status::miss};
  const double depth = plane.starts_touching ? max(-plane.gap(*pass), 0.0) : 0;
  return {Status::hit, pass->time, row.position + pass->travel + plane.outward * depth,
          pass->velocity};
}

}  // namespace volley::scalar_ref
