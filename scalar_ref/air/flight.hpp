// flight and crossing for rows with air. They compute in double, for rows of either precision.
#pragma once

#include "scalar_ref/air/path.hpp"
#include "scalar_ref/flight/crossing.hpp"

namespace volley::scalar_ref {

using AirFlightRow = InAir<FlightRow<double>>;
using AirCrossingRow = InAir<CrossingRow<double>>;

/// `range` is that of the rows' precision.
FlightAnswer<double> flight_in_air(const AirFlightRow& row, const PromisedRange& range);
CrossingAnswer<double> crossing_in_air(const AirCrossingRow& row, const PromisedRange& range);

}  // namespace volley::scalar_ref
