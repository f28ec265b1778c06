// Known answers, and planted faults that the judge must catch.
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

// Rounding the inputs to float moves the far root by a thousandth, so there it is the judge that is
// strict.
TEST(Cases, Intercept) { expect_cases("intercept", "cases.csv", 14, 2e-3); }

TEST(Cases, AWrongAnswerIsReported) {
  const CaseFile cases = load_cases("intercept/cases.csv");
  Batch<double> batch = cases.batch<double>("intercept");
  batch.run();
  batch.outputs.set("time", 1, 0.48);
  batch.outputs.set("time", 3, 1);
  EXPECT_EQ(cases.differences(batch, 1e-10),
            "moving target: expected_time is 1.11240205435, but got 0.48\n"
            "target outruns the shot: expected_time is inf, but got 1\n");
}

template <class T>
Batch<T> head_on() {
  return one_row<T>("intercept", {{"target_position", {2, 0, 0}}}, {{"speed", 1}});
}

TYPED_TEST(PlantedFaults, Intercept) {
  expect_each_output_checked(rightly_solved<TypeParam>("intercept", "ordinary"), this->slight);
  expect_bad_rows_caught(rightly_solved<TypeParam>("intercept", "ordinary"), "delay");
  expect_sharp_tolerance(head_on<TypeParam>(), 32);
  const auto shots = rightly_solved<TypeParam>("intercept", "gun_options");
  expect_misreading_caught(shots, "max_time", 0, "status");
  expect_misreading_caught(shots, "max_time", schema::infinity, "status");
  expect_misreading_caught(shots, "barrel", 0, "status");
  expect_misreading_caught(shots, "barrel", 1e4, "status");
  expect_misreading_caught(shots, "speed", -1, "status");
}

TYPED_TEST(PlantedFaults, InTheSignOfZero) {
  auto batch = head_on<TypeParam>();
  solve(batch, Solver::reference);
  batch.outputs.set("direction", 0, Point{1, -0.0, 0});
  EXPECT_EQ(judge(batch).faults.at(0).cause, "direction is NaN or -0");
}

TYPED_TEST(PlantedFaults, AtTheLaterRoot) {
  auto batch = head_on<TypeParam>();
  batch.inputs.set("target_velocity", 0, Point{-3, 0, 0});
  solve(batch, Solver::reference);
  batch.outputs.set("time", 0, 1);
  for (const char* output : {"direction", "impact", "aim_point"}) {
    batch.outputs.set(output, 0, Point{-1, 0, 0});
  }
  EXPECT_TRUE(judge(batch).faults.at(0).cause.starts_with("missed an earlier hit"));
}

}  // namespace
}  // namespace volley::judging
