// When a ball passes a plane. Its distance from the plane turns at most once, so the window is at
// most two monotone pieces, each with at most one crossing.
#pragma once

#include <optional>

#include "scalar_ref/flight/flight.hpp"

namespace volley::scalar_ref {

/// Numbered as volley::Sense is.
enum class Sense : std::uint8_t { any, against, along };

/// Whether a pass counts whose distance from the plane changes with the sign `heading`.
inline bool counts(Sense sense, int heading) {
  return heading != 0 && sense != (heading > 0 ? Sense::against : Sense::along);
}

template <class T>
struct CrossingRow : Ball<T> {
  Vec3<T> plane_point{};
  Vec3<T> plane_normal{};
  T radius{};
  T max_time = infinity<T>;
  Sense sense{};

  bool is_well_formed() const {
    return Ball<T>::is_well_formed() && is_finite(plane_point) && is_finite(plane_normal) &&
           !is_zero(plane_normal) && is_finite_and_not_negative(radius) && max_time >= T(0);
  }
  bool is_within(const PromisedRange& range) const {
    return Medium<T>::is_within(range) && (!isfinite(max_time) || range.holds(max_time)) &&
           range.holds(scale().start, length(this->velocity));
  }

  /// Dividing by the largest component first keeps an axis of any length exact.
  Vec3<T> unit_normal() const {
    const bool ordinary = promised_range<T>.holds(largest_component(plane_normal));
    const Vec3<T> normal = ordinary ? plane_normal : near_unit(plane_normal);
    return unit(normal / largest_component(normal));
  }
  /// The centre's signed distance from the plane, before `radius` moves it.
  Curve<T> height() const {
    const Vec3<T> normal = unit_normal();
    return {.start = dot(this->position - plane_point, normal),
            .by_a = dot(this->velocity, normal),
            .by_b = dot(this->gravity, normal)};
  }
  /// The side of the plane on which the centre starts.
  int side() const { return height().start < T(0) ? -1 : 1; }
  /// Whether a ball on this side hits by touching the plane and moving in, wherever it starts.
  bool hits_by_touch(int start_side) const { return radius > T(0) && counts(sense, -start_side); }
  /// S
  Curve<T> scale() const {
    return {.start = length(this->position - plane_point) + radius,
            .by_a = length(this->velocity),
            .by_b = length(this->gravity)};
  }
};

template <class T>
struct CrossingAnswer {
  Status status = Status::invalid;
  T time = infinity<T>;
  Vec3<T> position{};
  Vec3<T> velocity{};
};

namespace crossing_detail {

/// The zero of `gap` in a piece of the window over which it changes with the sign `heading`.
template <class T>
std::optional<T> zero_in_piece(const FlightModel<T>& model, const Curve<T>& gap,
                               const Curve<T>& scale, T from, const T& to, int heading) {
  const Moment<T> first = model.at(from);
  const T distance = -T(heading) * gap.at(first);
  if (!(distance > T(0)) || !(from < to)) return std::nullopt;
  const auto probe_at = [&](const T& time) {
    const Moment<T> now = model.at(time);
    const T terms = abs(gap.start) + abs(gap.by_a * now.a);
    return probe_of(gap.at(now), gap.rate_at(now), epsilon<T> * terms);
  };
  // Look ahead by growing strides. The first would cover the distance twice, if S stays in range.
  const T ceiling = T(promised_range<T>.widened().high);
  const T tiniest = T(ExponentLimits<T>::min());
  T stride = T(2) * min(min(distance / abs(gap.rate_at(first)), ceiling / scale.by_a),
                        min(sqrt(distance / abs(gap.by_b)), sqrt(ceiling / scale.by_b)));
  for (stride = max(stride, tiniest); from < to; stride *= T(4)) {
    const Moment<T> ahead = model.at(min(from + stride, to));
    if (sign_of(gap.at(ahead)) != -heading) {
      return clamp(bracketed_root(from, ahead.time, -heading, probe_at), min(tiniest, ahead.time),
                   ahead.time);
    }
    if (scale.at(ahead) > ceiling) break;
    from = ahead.time;
  }
  return std::nullopt;
}

template <class T>
std::optional<T> first_crossing(const CrossingRow<T>& row, const FlightModel<T>& model) {
  Curve<T> gap = row.height();
  const int side = row.side();
  const T rounding =
      T(4) * epsilon<T> * (row.scale().start + abs(dot(row.position, row.unit_normal())));
  if (row.sense == Sense::against && row.radius == T(0) && side < 0 && -gap.start <= rounding)
    gap.start = T(0);
  gap.start -= T(side) * row.radius;
  const int launch_heading = sign_of(gap.rate_at(model.at(T(0))));
  const int heading = launch_heading != 0 ? launch_heading : sign_of(gap.by_b);
  if (gap.start == T(0) && heading < 0 && row.sense == Sense::against) return T(0);

  const Curve<T> scale = model.uncancelled(row.scale());
  const T end = min(row.max_time, T(promised_range<T>.horizon()));
  const T turn = min(model.turning_time(gap.by_a, gap.by_b), end);
  if (row.hits_by_touch(side) && sign_of(gap.start) != side) {
    if (heading == -side) return T(0);
    if (heading == 0 || turn == end) return std::nullopt;
    if (sign_of(gap.at(model.at(turn))) != side) return turn;
  } else if (counts(row.sense, heading)) {
    if (const auto time = zero_in_piece(model, gap, scale, T(0), turn, heading)) return time;
  }
  if (!counts(row.sense, -heading) || turn == end) return std::nullopt;
  if (!(scale.at(model.at(turn)) <= T(promised_range<T>.widened().high))) return std::nullopt;
  return zero_in_piece(model, gap, scale, turn, end, -heading);
}

}  // namespace crossing_detail

template <class T>
CrossingAnswer<T> crossing(const CrossingRow<T>& row) {
  if (!row.is_well_formed() || !row.is_within(promised_range<T>.widened())) return {};
  const FlightModel<T> model(row);
  if (!model.is_valid()) return {};
  const std::optional<T> time = crossing_detail::first_crossing(row, model);
  if (!time) return {.status = Status::miss};
  const Moment<T> now = model.at(*time);
  const T side(row.side());
  const T depth =
      row.hits_by_touch(row.side()) ? max(row.radius - side * row.height().at(now), T(0)) : T(0);
  return {Status::hit, *time, row.position_at(now) + row.unit_normal() * (side * depth),
          row.velocity_at(now)};
}

}  // namespace volley::scalar_ref
