// ballistic for rows with air.
//
// Let a shot's power scale its speed, barrel and thrust together. For each flight time one launch,
// a direction times a power, ends on the target. The target is within reach while that power is
// below 1, so the arcs are where it passes 1. They are found by a scan over the flight time.
#pragma once

#include <optional>

#include "scalar_ref/aim/ballistic.hpp"
#include "scalar_ref/air/path.hpp"

namespace volley::scalar_ref {

using AirBallisticRow = InAir<BallisticRow<double>>;

struct TimedShot {
  double time{};
  Vec3<double> launch{};

  double power() const { return length(launch); }
};

/// The first spell during which the target is within reach.
struct Spell {
  std::optional<TimedShot> opening;  // the low arc
  std::optional<TimedShot> closing;  // the high arc
  std::optional<TimedShot> easiest;  // the least power seen, within reach or not
};

/// The path of a launch, which starts `barrel`·`launch` from the shooter.
template <class N>
AirPath<N> path_of(const AirBallisticRow& row, const Vec3<double>& launch,
                   const Vec3<double>& velocity, double accuracy = 1e-15) {
  Medium<double> medium = row;
  medium.gravity = row.gravity + launch * row.thrust;
  return {medium, row, velocity, {accuracy, false}};
}

/// The shot that ends on the target after `time`, if one is found from `guess`.
std::optional<TimedShot> shot_at(const AirBallisticRow& row, double time, const Vec3<double>& guess,
                                 double accuracy);

/// For a row that is well formed and has a flight. It looks for the closing only on the high arc,
/// and may look beyond `max_time`.
Spell first_spell(const AirBallisticRow& row, double accuracy);

/// Whether a row is settled at launch: a beam, an overlap or no target. Air then plays no part.
bool needs_no_flight(const BallisticRow<double>& row);

/// For a row that needs a flight, or is not well formed.
BallisticAnswer<double> ballistic_in_air(const AirBallisticRow& row, const PromisedRange& range);

}  // namespace volley::scalar_ref
