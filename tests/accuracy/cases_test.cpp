// Rows with known answers, through the kernels and through the reference.
#include <gtest/gtest.h>

#include "tests/judge/case_file.hpp"
#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

/// The files give 12 digits. Rounding their inputs to float moves the far root and the graze by a
/// thousandth, so in float it is the judge that is strict.
template <class T>
void expect_known_answers(const CaseFile& cases, std::string_view kernel, bool rigid) {
  const double tolerance = std::is_same_v<T, float> ? 2e-3 : 1e-10;
  for (const Solver solver : {Solver::kernel, Solver::reference}) {
    SCOPED_TRACE(solver == Solver::kernel ? "kernel" : "reference");
    Batch<T> batch = cases.batch<T>(kernel);
    if (rigid) batch.inputs.set_option("motion", VOLLEY_MOTION_RIGID);
    const Verdict verdict = solve_and_judge(batch, solver);
    EXPECT_EQ(cases.differences(batch, tolerance), "");
    EXPECT_EQ(describe(batch, verdict), "");
  }
}

void expect_file(std::string_view name, std::size_t rows, std::string_view kernel,
                 bool rigid = false) {
  const CaseFile cases = load_cases(name);
  ASSERT_EQ(cases.rows(), rows);
  expect_known_answers<float>(cases, kernel, rigid);
  expect_known_answers<double>(cases, kernel, rigid);
}

TEST(Cases, Intercept) { expect_file("intercept.csv", 14, "intercept"); }
TEST(Cases, BatBall) { expect_file("bat_ball.csv", 15, "bat_ball"); }
TEST(Cases, BatBallRigid) { expect_file("bat_ball_rigid.csv", 2, "bat_ball", true); }

TEST(Cases, AWrongAnswerIsReported) {
  const CaseFile cases = load_cases("intercept.csv");
  Batch<double> batch = cases.batch<double>("intercept");
  batch.run();
  batch.outputs.set("time", 1, 0.48);
  batch.outputs.set("time", 3, 1);
  EXPECT_EQ(cases.differences(batch, 1e-10),
            "moving target: expected_time is 1.11240205435, but got 0.48\n"
            "target outruns the shot: expected_time is inf, but got 1\n");
}

}  // namespace
}  // namespace volley::judging
