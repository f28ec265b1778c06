// Known answers, and planted faults that the judge must catch.
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

// Rounding the inputs to float moves the graze by a thousandth, so there it is the judge that is
// strict.
TEST(Cases, BatBall) { expect_cases("bat_ball", "cases.csv", 15, 2e-3); }
TEST(Cases, BatBallRigid) {
  expect_cases("bat_ball", "cases_rigid.csv", 2, 2e-3, {{"motion", VOLLEY_MOTION_RIGID}});
}

template <class T>
Batch<T> head_on(bool rigid) {
  Batch<T> batch("bat_ball", 1);
  batch.inputs.add("knob_from");
  batch.inputs.add("knob_to");
  batch.inputs.set("tip_from", 0, Point{3, 0, 0});
  batch.inputs.set("tip_to", 0, Point{3, 0, 0});
  batch.inputs.set("ball_from", 0, Point{1, 1.5, 0});
  batch.inputs.set("ball_to", 0, Point{1, 0.5, 0});
  batch.inputs.set("ball_radius", 0, 0.5);
  batch.inputs.set("bat_radius", 0, 0.5);
  batch.inputs.set("duration", 0, 1);
  batch.inputs.set_option("motion", rigid ? 1 : 0);
  return batch;
}

TYPED_TEST(PlantedFaults, BatBall) {
  for (const bool rigid : {false, true}) {
    const auto swings = rightly_solved<TypeParam>("bat_ball", rigid ? "rigid_near" : "near");
    expect_each_output_checked(swings, this->slight * (rigid ? 10 : 1));
    expect_bad_rows_caught(swings, "bat_radius");
    expect_sharp_tolerance(head_on<TypeParam>(rigid), rigid ? 256 : 32);
    expect_misreading_caught(swings, "ball_radius", 0, "status");
    expect_misreading_caught(swings, "ball_radius", 0.1, "status");
    expect_misreading_caught(swings, "duration", 0, "status");
  }
}

TYPED_TEST(PlantedFaults, InAGrazeJustDeeperThanTheTolerance) {
  for (const bool rigid : {false, true}) {
    for (const double share : {0.875, 1.125}) {
      const double depth = share * (rigid ? 256 : 32) * this->eps * 4;
      auto batch = head_on<TypeParam>(rigid);
      batch.inputs.set("tip_to", 0, Point{0, 3, 0});
      batch.inputs.set("ball_from", 0, Point{1, 0.5, 2});
      batch.inputs.set("ball_to", 0, Point{1, 0.5, 2});
      solve(batch, Solver::reference);
      ASSERT_TRUE(has_status(batch, 0, Status::miss));
      for (const char* ball : {"ball_from", "ball_to"}) {
        batch.inputs.set(ball, 0, Point{1, 0.5, 1 - depth});
      }
      EXPECT_EQ(judge(batch).faults.empty(), share < 1);
    }
  }
}

}  // namespace
}  // namespace volley::judging
