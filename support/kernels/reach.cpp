#include "scalar_ref/play/reach.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"

namespace volley::support {
namespace {

void add_players(Columns<double>& inputs, Random& random) {
  fill(inputs, "player_speed", [&] { return random.uniform(6, 9); });
  fill(inputs, "reaction", [&] { return random.uniform(0.2, 0.6); });
  inputs.set_all("player_reach", 1.0);
  inputs.set_all("up", y_up);
}

/// Where a ball comes down, to a metre or so: the midpoint rule in quarters of a second.
Point landing_spot(const scalar_ref::ReachRow& ball) {
  constexpr double step = 0.25;
  scalar_ref::Vec3<double> position = ball.position;
  scalar_ref::Vec3<double> velocity = ball.velocity;
  for (;;) {
    const auto middle = velocity + (ball.gravity + ball.acceleration(velocity)) * (step / 2);
    if (position.y + middle.y * step <= 0) {
      position = position - middle * (position.y / middle.y);
      return {position.x, 0, position.z};
    }
    position = position + middle * step;
    velocity = velocity + (ball.gravity + ball.acceleration(middle)) * step;
  }
}

/// Each fly ball has a fielder within 40 of where it lands, who must catch it before it does.
Batch<double> fielders(std::size_t rows, Random& random) {
  Batch<double> batch = fly_balls_for("reach", rows, random);
  const auto balls = read_rows<scalar_ref::ReachRow>(batch.inputs);
  Writer players(batch.inputs, "player_position");
  for (const scalar_ref::ReachRow& ball : balls)
    players.push(landing_spot(ball) + in_level_disc(random, 40));
  add_players(batch.inputs, random);
  batch.inputs.set_all("min_height", 0.0);
  batch.inputs.set_all("max_height", 2.5);
  return batch;
}

/// Balls that roll over a pitch, each with a player nearby.
Batch<double> ground_balls(std::size_t rows, Random& random) {
  Batch<double> batch("reach", rows);
  fill(batch.inputs, "position", [&] { return in_level_square(random, 10); });
  fill(batch.inputs, "velocity", [&] { return in_level_disc(random, 20); });
  fill(batch.inputs, "player_position", [&] { return in_level_square(random, 10); });
  batch.inputs.set_all("rolling", 1.5);
  add_players(batch.inputs, random);
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::reach>::workloads() {
  return {{"reach", "fielders", fielders, true}, {"reach", "ground_balls", ground_balls}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::reach>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::ReachRow;
  return row_by_row<T>(read_rows<Row>(batch.inputs), [](const Row& row) {
    return scalar_ref::reach(row, scalar_ref::promised_range<T>);
  });
}

VOLLEY_INSTANTIATE_REFERENCE(reach);

}  // namespace volley::support
