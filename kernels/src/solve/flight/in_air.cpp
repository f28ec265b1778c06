// flight for rows with air.
#include "solve/flight/in_air.hpp"

#include "block/flights.hpp"
#include "schema/flight.hpp"

namespace volley::VOLLEY_TARGET {
namespace {

/// A rewind magnifies errors as fast as the air would damp them. So its steps are far more accurate
/// than `tolerance`, and a bound on the velocity's error is carried along.
template <class T>
class RewindErrors {
 public:
  VOLLEY_INLINE explicit RewindErrors(T tolerance)
      : tolerance_(tolerance), step_tolerance_(max(tolerance * Lanes<T>(0x1p-12), epsilon<T>)) {}

  VOLLEY_INLINE Lanes<T> step_tolerance(Lanes<T> time) const {
    return select(time < 0, step_tolerance_, tolerance_);
  }
  VOLLEY_INLINE void start(std::size_t at) { bounds_.store(at, 0); }

  /// Returns the rewinds that were past saving already, as errors grow faster than the speed.
  VOLLEY_NOINLINE Mask<T> add(std::size_t at, Mask<T> rewinds, const AirLaw<T>& law,
                              const Leg<T>& leg, const Flight<T>& flight) {
    const Mask<T> hopeless = rewinds & !is_tolerable(at, flight);
    const Lanes<T> rate = law.damping(2 * length(leg.mean_velocity - law.wind));
    const Lanes<T> growth = curves_at(rate, leg.duration).fade;
    // `step_tolerance` is for a whole flight, of which so short a step is a small share.
    const Lanes<T> made =
        largest_magnitude(leg.last.velocity) * (0.125 * step_tolerance_ + 0.125 * epsilon<T>);
    bounds_.store_where(rewinds, at, bounds_.load(at) * growth + made);
    return hopeless;
  }

  VOLLEY_INLINE Mask<T> is_tolerable(std::size_t at, const Flight<T>& flight) const {
    return bounds_.load(at) <= 0.5 * tolerance_ * flight.top_speed;
  }

 private:
  Lanes<T> tolerance_;
  Lanes<T> step_tolerance_;
  WideSliceTable<T, Lanes<T>> bounds_;
};

}  // namespace

template <class T>
void fly_in_air(const Block& block) {
  const View<T, schema::flight> rows{block};
  WideFlights<T, Seen::at_ends_of_legs> flights(rows);
  RewindErrors<T> errors(option<"tolerance">(rows));
  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    const Body<T>& body = flights.set_body(rows, row);
    const Vec3<T> velocity = load<"velocity">(rows, row);
    const Lanes<T> time = load<"time">(rows, row);
    const Mask<T> valid = (body.law.drag >= 0) &
                          (sum_of_magnitudes(velocity) + abs(time) <= flight_sizes<T>.high) &
                          ((time >= 0) | Mask<T>::of(!flights.is_stepped()));
    flights.launch(row, valid & has_air(rows, row), velocity, time, errors.step_tolerance(time));
    errors.start(row);
  }

  flights.fly([&](std::size_t at, const Leg<T>& leg, Mask<T> accurate) VOLLEY_INLINE_LAMBDA {
    const Mask<T> rewinds = accurate & (leg.duration < 0);
    Mask<T> hopeless = Mask<T>::of(false);
    if (any(rewinds))
      hopeless = errors.add(at, rewinds, flights.body(at).law, flights.leg(at), flights.flight(at));
    return LegVerdict<T>{hopeless, Mask<T>::of(false)};
  });

  for (std::size_t row = 0; row < block.rows; row += lane_count<T>) {
    const Flight<T>& flight = flights.flight(row);
    const BallState<T> ball{load<"position">(rows, row) + flight.travel, flight.knot.velocity};
    const Mask<T> valid = flights.outcome(row).is(Status::miss) & is_finite(ball.position) &
                          errors.is_tolerable(row, flight);
    store_status(rows, row, valid, Mask<T>::of(false), !valid);
    store_motion(rows, row, valid, ball);
  }
}

template Solve fly_in_air<float>;
template Solve fly_in_air<double>;

}  // namespace volley::VOLLEY_TARGET
