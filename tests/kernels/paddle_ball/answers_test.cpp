// Known answers, properties, and planted faults that the judge must catch.
#include <numbers>

#include "scalar_ref/contact/paddle_ball.hpp"
#include "support/workloads/rotations.hpp"
#include "tests/judge/dice.hpp"
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::PaddleBallRow<double>;
using support::rotated;
using support::rotation_about;

template <class T>
Batch<T> batch_of(const std::vector<Row>& rows) {
  Batch<T> batch("paddle_ball", rows.size());
  support::write_inputs(rows, batch.inputs);
  return batch;
}

TEST(Cases, PaddleBall) { expect_cases("paddle_ball", "cases.csv", 10, 1e-4); }

template <class T>
class PaddleBall : public testing::Test {};
TYPED_TEST_SUITE(PaddleBall, Precisions, );

TYPED_TEST(PaddleBall, IgnoresTheSignOfAQuaternion) {
  for (const char* family : {"any_turn", "half_turn", "lattice", "two_dimensions"}) {
    Batch<TypeParam> batch = make_family<TypeParam>({"paddle_ball", family}, 500, 1);
    batch.run();
    for (const char* rotation : {"rotation_from", "rotation_to"}) {
      Batch<TypeParam> negated = batch;
      for (std::size_t axis = 0; axis < 4; ++axis) {
        std::vector<double> values = support::read_column(batch.inputs, rotation, axis);
        for (double& value : values) value = -value;
        support::write_column(negated.inputs, rotation, axis, values);
      }
      negated.run();
      EXPECT_TRUE(negated.outputs == batch.outputs) << family << ' ' << rotation;
    }
  }
}

// The promise alone would allow a miss here, since the gap never goes below 0.
TYPED_TEST(PaddleBall, StopsAPointAtAFaceOfNoThicknessOnTheSideItCameFrom) {
  support::Random random(1);
  std::vector<Row> rows(2000);
  for (Row& row : rows) {
    const auto start = support::any_rotation(random);
    const Point axis = random.direction();
    const double degrees = random.uniform(0, 179);
    const double time = random.uniform(0.1, 0.9);
    const auto then = rotation_about(axis, degrees * time) * start;
    const Point spot = rotated(then, {random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5), 0});
    const Point travel = rotated(then, {0, 0, -random.log_uniform(20, 2000)});
    row = {.rotation_from = start,
           .rotation_to = rotation_about(axis, degrees) * start,
           .half_size = {1, 1, 0},
           .corner_radius = 1,
           .ball_from = vec3(spot - travel * time),
           .ball_to = vec3(spot + travel * (1 - time)),
           .duration = 1};
  }
  const auto outputs = solved(batch_of<TypeParam>(rows)).outputs;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(outputs.get("status", i), static_cast<double>(Status::hit)) << i;
    ASSERT_GT(outputs.get("closing_speed", i), 15) << i;
  }
}

TYPED_TEST(PaddleBall, TurnsAnticlockwiseInThePlaneAtExactlyHalfATurn) {
  const Row row{.rotation_from = {0, 0, 0, 1},
                .rotation_to = {0, 0, -1, 0},
                .half_size = {2, 0, 0},
                .ball_from = {1, 1, 0},
                .ball_to = {1, 1, 0},
                .duration = 1};
  const auto outputs = solved(in_two_dimensions(batch_of<TypeParam>({row}))).outputs;
  EXPECT_NEAR(outputs.get("time", 0), 0.25, 1e-5);
  EXPECT_NEAR(outputs.get("closing_speed", 0), std::numbers::pi * std::numbers::sqrt2, 1e-4);
}

/// S is 4, and the gap closes at a rate of 1.
constexpr Row head_on{.rotation_from = {0, 0, 0, 1},
                      .rotation_to = {0, 0, 0, 1},
                      .half_size = {0, 0, 1},
                      .ball_from = {0, 0, 2.25},
                      .ball_to = {0, 0, 1.25},
                      .ball_radius = 0.75,
                      .duration = 1};

TYPED_TEST(PlantedFaults, PaddleBall) {
  const auto strokes = rightly_solved<TypeParam>("paddle_ball", "near");
  expect_each_output_checked(strokes, this->slight * 10);
  expect_bad_rows_caught(strokes, "corner_radius");
  expect_misreading_caught(strokes, "ball_radius", 0.001, "status");
  expect_misreading_caught(strokes, "corner_radius", 0, "status");

  Batch<TypeParam> batch = batch_of<TypeParam>({head_on});
  solve(batch, Solver::reference);
  for (const double share : {-1.125, -0.875, 0.875, 1.125}) {
    batch.outputs.set("time", 0, 0.5 + share * 256 * this->eps * 4);
    EXPECT_EQ(judge(batch).faults.empty(), std::abs(share) < 1) << share;
  }
}

// The end of a rod swings past the ball.
TYPED_TEST(PlantedFaults, InAPaddlesGrazeJustDeeperThanTheTolerance) {
  for (const double share : {0.875, 1.125}) {
    Row row = head_on;
    row.rotation_from = rotation_about({1, 0, 0}, -31);
    row.rotation_to = rotation_about({1, 0, 0}, 70);
    row.ball_to = row.ball_from;
    Batch<TypeParam> batch = batch_of<TypeParam>({row});
    solve(batch, Solver::reference);
    ASSERT_TRUE(has_status(batch, 0, Status::miss));
    batch.inputs.set("ball_radius", 0, 1.25 + share * 256 * this->eps * 4.5);
    EXPECT_EQ(judge(batch).faults.empty(), share < 1);
  }
}

}  // namespace
}  // namespace volley::judging
