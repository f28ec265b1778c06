// Aim in air with known answers, from SciPy's DOP853.
#include "tests/judge/air_answers.hpp"
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

TEST_P(KnownAnswers, AShellInWindAtAMovingTarget) {
  const auto shell = [](double arc) {
    return one_row<double>("ballistic",
                           {{"target_position", {250, 10, 0}},
                            {"target_velocity", {-4, 0, 6}},
                            {"gravity", earth},
                            {"wind", {0, 0, -5}}},
                           {{"speed", 80}, {"air_drag", 0.002}, {"arc", arc}});
  };
  expect_outputs(shell(VOLLEY_ARC_LOW), GetParam(),
                 {{"direction", {0.9435570122, 0.3107698385, 0.1145524868}}},
                 {{"time", 3.992222964}});
  expect_outputs(shell(VOLLEY_ARC_HIGH), GetParam(),
                 {{"direction", {0.3334784054, 0.9300745469, 0.1541216738}}},
                 {{"time", 11.94231844}});
}

TEST(Air, ATargetJustBeyondTheMuzzleIsHit) {
  support::Random random(5);
  for (int i = 0; i < 200; ++i) {
    const Point direction = random.direction();
    const double path = random.log_uniform(1e-3, 1e-1);
    const auto shot = one_row<float>(
        "ballistic", {{"target_position", direction * (1 + path)}, {"gravity", earth}},
        {{"speed", 35}, {"barrel", 1}, {"air_drag", 0.005}}, {{"tolerance", 1e-5}});
    EXPECT_NEAR(solved(shot).outputs.get("time", 0), path / 35, 1e-3 * path / 35 + 1e-7) << i;
  }
}

TEST_P(KnownAnswers, HighArcsThatALocalSearchMisses) {
  expect_hard_searches<float>("ballistic", GetParam());
  expect_hard_searches<double>("ballistic", GetParam());
}

// The judge knows of an arc only if its scan finds it. Here each target stands on a known shot.
TEST(AimScan, FindsEveryKnownShot) {
  for (const char* name :
       {"air_lobs", "air_middle_elevations", "air_falling_targets", "air_steep_or_close"}) {
    Batch<double> batch = make_family<double>({"ballistic", name}, 30, 1);
    batch.inputs.set_all("arc", VOLLEY_ARC_LOW);
    EXPECT_EQ(solve_and_judge(batch, Solver::reference).statuses[VOLLEY_HIT], batch.rows()) << name;
  }
}

TEST(Air, RowsWithoutItKeepTheirBitsInBallistic) {
  expect_closed_form_bits<float>("ballistic");
  expect_closed_form_bits<double>("ballistic");
}

TEST(PlantedInAir, WrongArcsMissesAndAimAreCaught) {
  Batch<float> right = make_family<float>({"ballistic", "air_lobs"}, 24, 2);
  right.inputs.set_option("tolerance", 1e-4);
  const auto faults_if_solved_with = [&](const char* input, double value) {
    Batch<float> wrong = right;
    wrong.inputs.set_all(input, value);
    solve(wrong, Solver::reference);
    right.outputs = wrong.outputs;
    return judge(right).faults.size();
  };
  // Only a target at the very edge of range may go unnoticed.
  EXPECT_GE(
      faults_if_solved_with("arc", VOLLEY_ARC_LOW) + faults_if_solved_with("arc", VOLLEY_ARC_HIGH),
      20U);
  EXPECT_GE(faults_if_solved_with("max_time", 0), 20U);
  EXPECT_GE(faults_if_solved_with("thrust", 0.1), 20U);
}

}  // namespace
}  // namespace volley::judging
