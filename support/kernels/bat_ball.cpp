#include "scalar_ref/contact/bat_ball.hpp"
#include "support/kernels/kernel.hpp"
#include "support/reference/row_by_row.hpp"
#include "support/workloads/scene.hpp"
#include "support/workloads/swings.hpp"

namespace volley::support {
namespace {

Swing near_swing(Random& random, bool /*rigid*/) { return passing_swing(random, near_pass); }
Swing far_swing(Random& random, bool /*rigid*/) { return passing_swing(random, far_pass); }

template <Swing (*draw_swing)(Random&, bool), bool rigid>
Batch<double> swings(std::size_t rows, Random& random) {
  Batch<double> batch("bat_ball", rows);
  Columns<double>& in = batch.inputs;
  Writer points[] = {{in, "knob_from"}, {in, "knob_to"},   {in, "tip_from"},
                     {in, "tip_to"},    {in, "ball_from"}, {in, "ball_to"}};
  for (std::size_t row = 0; row < in.rows(); ++row) {
    const Swing swing = draw_swing(random, rigid);
    Writer* writer = points;
    for (const Point& point : {swing.knob_from, swing.knob_to, swing.tip_from, swing.tip_to,
                               swing.ball_from, swing.ball_to}) {
      (writer++)->push(point);
    }
  }
  in.set_all("ball_radius", swing_ball_radius);
  in.set_all("bat_radius", swing_bat_radius);
  in.set_all("duration", 1.0 / 60);
  if (rigid) {
    in.set_option("motion", VOLLEY_MOTION_RIGID);
    in.set_option("pivot", swing_pivot);
  }
  return batch;
}

}  // namespace

template <>
std::vector<Workload> Support<&schema::bat_ball>::workloads() {
  return {{"bat_ball", "near", swings<near_swing, false>, true},
          {"bat_ball", "far", swings<far_swing, false>},
          {"bat_ball", "hard", swings<hard_swing, false>},
          {"bat_ball_rigid", "near", swings<near_swing, true>, true},
          {"bat_ball_rigid", "far", swings<far_swing, true>},
          {"bat_ball_rigid", "hard", swings<hard_swing, true>}};
}

template <>
template <class T>
std::unique_ptr<ReferenceSolver<T>> Support<&schema::bat_ball>::reference(const Batch<T>& batch) {
  using Row = scalar_ref::BatBallRow<T>;
  return row_by_row<T>(read_rows<Row>(batch.inputs),
                       [](const Row& row) { return scalar_ref::bat_ball(row); });
}

VOLLEY_INSTANTIATE_REFERENCE(bat_ball);

}  // namespace volley::support
