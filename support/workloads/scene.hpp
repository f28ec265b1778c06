// What the kernels' workloads are drawn with.
#pragma once

#include <numbers>

#include <volley/balls.hpp>

#include "support/batch/batch.hpp"

namespace volley::support {

// Metres and seconds, with y up.
inline constexpr Point y_up{0, 1, 0};
inline constexpr Point earth_gravity{0, -9.81, 0};
inline constexpr double usual_drag = 0.1;

/// Fills a field row after row, without the look-up by name that `Columns::set` makes each time.
class Writer {
 public:
  Writer(Columns<double>& columns, std::string_view name)
      : columns_(columns), slot_(columns.table().slot(name)) {
    columns.add(name);
  }
  void push(double value) { column(0)[row_++] = value; }
  void push(Point value) {
    column(2)[row_] = value.z;
    column(1)[row_] = value.y;
    push(value.x);
  }

 private:
  double* column(std::size_t axis) {
    return reinterpret_cast<double*>(columns_.data(slot_ + axis));
  }

  Columns<double>& columns_;
  std::size_t slot_;
  std::size_t row_{};
};

/// Fills a field whose rows depend on no other field.
template <class Draw>
void fill(Columns<double>& columns, std::string_view name, Draw draw) {
  Writer writer(columns, name);
  for (std::size_t row = 0; row < columns.rows(); ++row) writer.push(draw());
}

inline Point in_level_square(Random& random, double half_side) {
  return Point{random.uniform(-1, 1), 0, random.uniform(-1, 1)} * half_side;
}

inline Point in_level_disc(Random& random, double radius) {
  for (;;) {
    const Point point = in_level_square(random, 1);
    if (dot(point, point) <= 1) return point * radius;
  }
}

/// A workload with one more input, the same in every row.
inline Batch<double> with(Batch<double> batch, std::string_view input, double value) {
  batch.inputs.set_all(input, value);
  return batch;
}

/// A workload as an engine steps it at 60 Hz.
template <Batch<double> (*Make)(std::size_t, Random&)>
Batch<double> in_ticks(std::size_t rows, Random& random) {
  Batch<double> batch = Make(rows, random);
  batch.inputs.set_option("integrator", VOLLEY_INTEGRATOR_PHYSX);
  batch.inputs.set_option("step", 1.0 / 60);
  return batch;
}

/// Balls in play over a court.
inline Batch<double> balls_over_a_court(std::string_view kernel, std::size_t rows, Random& random) {
  Batch<double> batch(kernel, rows);
  fill(batch.inputs, "position", [&] {
    const Point ground = in_level_square(random, 9);
    return ground + y_up * random.uniform(0.5, 3.5);
  });
  fill(batch.inputs, "velocity", [&] { return random.within(25); });
  return batch;
}

/// Baseballs off the bat, with mostly backspin.
inline Batch<double> fly_balls_for(std::string_view kernel, std::size_t rows, Random& random) {
  constexpr double per_rpm = 2 * std::numbers::pi / 60;
  Batch<double> batch(kernel, rows);
  Columns<double>& in = batch.inputs;
  fill(in, "position", [] { return y_up; });
  Writer velocities(in, "velocity");
  Writer spins(in, "spin");
  for (std::size_t row = 0; row < rows; ++row) {
    const Point heading = unit(in_level_disc(random, 1));
    const Point direction = turned(heading, y_up, random.uniform(10, 45));
    velocities.push(direction * random.uniform(30, 50));
    const Point backspin = cross(heading, y_up);
    const Point axis = turned(backspin, cross(direction, backspin), random.uniform(-30, 30));
    spins.push(axis * (random.uniform(500, 3500) * per_rpm));
  }
  constexpr AirCoefficients air = air_of(balls::baseball);
  in.set_all("gravity", earth_gravity);
  in.set_all("air_drag", air.air_drag);
  in.set_all("spin_drag", air.spin_drag);
  in.set_all("magnus", air.magnus);
  in.set_all("magnus_saturation", air.magnus_saturation);
  return batch;
}

}  // namespace volley::support
