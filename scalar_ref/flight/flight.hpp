// Where a ball is at a given time.
#pragma once

#include "scalar_ref/contract/status.hpp"
#include "scalar_ref/flight/flight_model.hpp"

namespace volley::scalar_ref {

/// The inputs that flight and crossing share.
template <class T>
struct Ball : Medium<T> {
  Vec3<T> position{};
  Vec3<T> velocity{};

  bool is_well_formed() const {
    return Medium<T>::is_well_formed() && is_finite(position) && is_finite(velocity);
  }
  bool is_still() const { return is_zero(velocity) && is_zero(this->gravity); }

  Vec3<T> position_at(const Moment<T>& now) const {
    return Curve<T, Vec3<T>>{.start = position, .by_a = velocity, .by_b = this->gravity}.at(now);
  }
  Vec3<T> velocity_at(const Moment<T>& now) const {
    return velocity * now.decay + this->gravity * now.fall;
  }
};

template <class T>
struct FlightRow : Ball<T> {
  T time{};

  bool is_well_formed() const { return Ball<T>::is_well_formed() && isfinite(time); }

  /// A still ball stays as at time 0, even rewound so far that A overflows.
  Moment<T> moment(const FlightModel<T>& model) const {
    return model.at(this->is_still() ? T(0) : time);
  }
  /// S
  T scale(const Moment<T>& now) const {
    const T forced = is_zero(this->gravity) ? T(0) : length(this->gravity) * abs(now.b);
    return length(this->position) + length(this->velocity) * abs(now.a) + forced;
  }
  bool is_within(const PromisedRange& range, const Moment<T>& now) const {
    return Medium<T>::is_within(range) && scale(now) <= T(range.high) &&
           range.holds(length(this->position), length(this->velocity), abs(time));
  }
};

template <class T>
struct FlightAnswer {
  Status status = Status::invalid;
  Vec3<T> position{};
  Vec3<T> velocity{};
};

template <class T>
FlightAnswer<T> flight(const FlightRow<T>& row) {
  if (!row.is_well_formed()) return {};
  const FlightModel<T> model(row);
  if (!model.is_valid()) return {};
  const Moment<T> now = row.moment(model);
  if (!row.is_within(promised_range<T>.widened(), now)) return {};
  return {Status::hit, row.position_at(now), row.velocity_at(now)};
}

}  // namespace volley::scalar_ref
