#include "scalar_ref/contact/paddle_ball.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/rotations.hpp"

namespace volley::support {
namespace {

using Row = scalar_ref::PaddleBallRow<double>;

// A table-tennis blade and ball.
constexpr double disc_radius = 0.08;
constexpr double half_thickness = 0.005;
constexpr double ball_radius = 0.02;

/// At some time in the frame the ball is within `distance` of the paddle's centre.
Batch<double> strokes(std::size_t count, Random& random, double distance) {
  const auto vec3 = scalar_ref::vec3_cast<double, Point>;
  std::vector<Row> rows(count);
  for (Row& row : rows) {
    const Point centre = random.within(1);
    const Point travel = random.within(0.15);
    row.paddle_from = vec3(centre);
    row.paddle_to = vec3(centre + travel);
    row.rotation_from = any_rotation(random);
    const Point axis = random.direction();
    row.rotation_to = rotation_about(axis, random.uniform(5, 35)) * row.rotation_from;
    const double time = random.uniform();
    const Point through = centre + travel * time + random.within(distance);
    const Point heading = random.direction();
    const Point flight = heading * random.uniform(0.1, 0.5);
    row.ball_from = vec3(through - flight * time);
    row.ball_to = vec3(through + flight * (1 - time));
  }
  Batch<double> batch("paddle_ball", count);
  write_inputs(rows, batch.inputs);
  batch.inputs.set_all("half_size", Point{disc_radius, disc_radius, half_thickness});
  batch.inputs.set_all("corner_radius", disc_radius);
  batch.inputs.set_all("ball_radius", ball_radius);
  batch.inputs.set_all("duration", 1.0 / 60);
  return batch;
}

Batch<double> near_strokes(std::size_t rows, Random& random) { return strokes(rows, random, 0.12); }
Batch<double> far_strokes(std::size_t rows, Random& random) { return strokes(rows, random, 2); }

}  // namespace

template <>
std::vector<Workload> Support<&schema::paddle_ball>::workloads() {
  return {{"paddle_ball", "near", near_strokes, true}, {"paddle_ball", "far", far_strokes}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::paddle_ball>::reference(
    const Batch<T>& batch) {
  using Stroke = scalar_ref::PaddleBallRow<T>;
  return row_by_row<T>(read_rows<Stroke>(batch.inputs),
                       [](const Stroke& row) { return scalar_ref::paddle_ball(row); });
}

VOLLEY_INSTANTIATE_REFERENCE(paddle_ball);

}  // namespace volley::support
