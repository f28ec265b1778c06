// Known answers, bad calls, and planted faults that the judge must catch.
#include <numbers>

#include <volley/volley.hpp>

#include "tests/judge/air_answers.hpp"
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

template <class T>
Batch<T> pass(Fields<double> goal, double target_height = 0.5) {
  return one_row<T>("launch",
                    {{"shooter_position", {0, 1.5, 0}},
                     {"target_position", {12, target_height, 5}},
                     {"target_velocity", {1, 0, -2}},
                     {"gravity", earth}},
                    goal);
}

template <class T>
void expect_throw(const Batch<T>& batch, double time, Point velocity, double tolerance) {
  EXPECT_EQ(batch.outputs.get("status", 0), VOLLEY_HIT);
  EXPECT_NEAR(batch.outputs.get("time", 0), time, tolerance);
  EXPECT_LE(length(batch.outputs.point("velocity", 0) - velocity), tolerance * length(velocity));
}

template <class T>
double status_of(const Batch<T>& batch) {
  return batch.outputs.get("status", 0);
}

TEST_P(KnownAnswers, APassByEachGoal) {
  const auto expect_passes = [&]<class T>(T tolerance) {
    expect_throw(solved(pass<T>({{"flight_time", 1.2}})), 1.2, {11, 5.052666667, 2.166666667},
                 tolerance);
    expect_throw(solved(pass<T>({{"apex", 4}})), 1.912684837,
                 {7.273903452, 8.858893836, 0.6141264385}, tolerance);
    expect_throw(solved(pass<T>({{"elevation", std::numbers::pi / 3}})), 2.291889436,
                 {6.235854668, 10.80539646, 0.1816061116}, tolerance);
    EXPECT_NEAR(solved(pass<T>({})).outputs.get("speed", 0), 11.20465487, 10 * tolerance);
    EXPECT_EQ(status_of(solved(pass<T>({{"apex", 4}}, 9))), VOLLEY_MISS);
    EXPECT_EQ(status_of(solved(pass<T>({{"max_speed", 11.2}}))), VOLLEY_MISS);
  };
  expect_passes(1e-5F);
  expect_passes(1e-8);
}

TEST_P(KnownAnswers, ATopspinDriveJustOverTheNet) {
  const auto drive = [&]<class T>(T tolerance) {
    return solved(one_row<T>("launch",
                             {{"shooter_position", {-12, 1, 0}},
                              {"target_position", {9, 0, 2}},
                              {"gravity", earth},
                              {"spin", {0, 0, -250}},
                              {"over", {0, 1.3, 0}}},
                             {{"air_drag", 0.02},
                              {"spin_drag", 0.00046},
                              {"magnus", 0.00127},
                              {"magnus_saturation", 0.069}},
                             {{"tolerance", tolerance}}));
  };
  const Point velocity{41.83474741, 4.17179011, 3.98470855};
  expect_throw(drive(1e-10), 0.6485280881, velocity, 1e-6);
  expect_throw(drive(1e-4F), 0.6485280881, velocity, 2e-3);
}

TEST_P(KnownAnswers, ThrowsThatALocalSearchMisses) {
  expect_hard_searches<float>("launch", GetParam());
  expect_hard_searches<double>("launch", GetParam());
}

// The reference steps over these, so it can only confirm that each hit is real.
TEST(LaunchInAir, FindsABriefPassageThroughTheGoal) {
  const CaseFile cases = load_cases("launch/brief_passages.csv");
  ASSERT_GT(cases.rows(), 0U);
  for (std::size_t row = 0; row < cases.rows(); ++row) {
    SCOPED_TRACE(cases.text("case", row));
    const auto thrown = solved(cases.call<float>("launch", row));
    const double expected = cases.number("expected_time", row);
    EXPECT_NEAR(thrown.outputs.get("time", 0), expected, 0.01 * expected);
    EXPECT_EQ(describe(thrown, judge(thrown)), "");
  }
}

// The line to the target sinks to the point's 45 degrees only after a hundred powers of ten.
TEST(LaunchOver, FollowsATargetAcrossThePromisedRange) {
  const auto thrown = solved<double>("launch",
                                     {{"target_position", {2e-59, 1e45, 0}},
                                      {"target_velocity", {1, 0, 0}},
                                      {"gravity", {0, -1e-59, 0}},
                                      {"over", {1e-59, 1e-59, 0}}},
                                     {});
  EXPECT_NEAR(thrown.get("time", 0), 1e45, 1e33);
}

// It starts within rounding of the goal, so an instant throw is as right as the one at 1.42 s.
TEST(LaunchByElevation, MeetsATargetThatRunsDownTheLineOfTheThrow) {
  const auto row = one_row<float>(
      "launch",
      {{"target_position", {2, 2, 0}}, {"target_velocity", {-2, -2, 0}}, {"gravity", {0, -2, 0}}},
      {{"drag", 0.46582642}, {"elevation", std::numbers::pi / 4}},
      {{"integrator", VOLLEY_INTEGRATOR_UNITY_PHYSICS}, {"step", 0.03333333}});
  EXPECT_EQ(solved(row).outputs.get("status", 0), VOLLEY_HIT);
}

TEST_P(KnownAnswers, ThrowsAtTheLimitsOfTheirGoals) {
  const auto to = [&](Point target, Fields<double> goal) {
    return solved(
        one_row<double>("launch", {{"target_position", target}, {"gravity", {0, -2, 0}}}, goal));
  };
  expect_throw(to({6, 4, 0}, {{"apex", 4}}), 2, {3, 4, 0}, 1e-7);
  expect_throw(to({6, -4, 0}, {{"apex", 0}}), 2, {3, 0, 0}, 1e-12);
  expect_throw(to({0, 0, 0}, {{"apex", 4}}), 4, {0, 4, 0}, 1e-12);
  expect_throw(to({0, 4, 0}, {}), 2, {0, 4, 0}, 1e-12);
  EXPECT_EQ(status_of(to({0, 0, 0}, {})), VOLLEY_OVERLAP);
  EXPECT_EQ(status_of(to({5, 5, 0}, {{"elevation", std::numbers::pi / 4}})), VOLLEY_MISS);
  EXPECT_EQ(status_of(to({5, 0, 0}, {{"elevation", 0}})), VOLLEY_MISS);
  EXPECT_EQ(status_of(to({5, 0, 0}, {{"elevation", 2}})), VOLLEY_INVALID);
}

TEST_P(KnownAnswers, TheWallMustBeOnTheWay) {
  const auto over = [&](Point top, Point target_velocity = {}) {
    return solved(one_row<double>("launch", {{"target_position", {4, 0, 0}},
                                             {"target_velocity", target_velocity},
                                             {"gravity", {0, -2, 0}},
                                             {"over", top}}));
  };
  expect_throw(over({2, 1, 7}), 2, {2, 2, 0}, 1e-12);
  EXPECT_EQ(status_of(over({-1, 1, 0})), VOLLEY_MISS);
  EXPECT_EQ(status_of(over({6, 3, 0})), VOLLEY_MISS);
  EXPECT_EQ(status_of(over({2, -1, 0})), VOLLEY_MISS);
  // The target runs on past the wall, and is met 8 away.
  expect_throw(over({6, 3, 0}, {1, 0, 0}), 4, {2, 4, 0}, 1e-12);
}

TEST_P(KnownAnswers, OnlyAFlightTimeNeedsNoGravity) {
  const auto weightless = [&](Fields<double> goal) {
    return solved(
        one_row<float>("launch", {{"target_position", {6, 0, 0}}, {"gravity", {}}}, goal));
  };
  expect_throw(weightless({{"flight_time", 2}}), 2, {3, 0, 0}, 0);
  EXPECT_EQ(status_of(weightless({{"apex", 1}})), VOLLEY_INVALID);
  EXPECT_EQ(status_of(weightless({})), VOLLEY_INVALID);
}

VOLLEY_TEST_BOTH_SOLVERS(Launch);

TEST(Launch, TwoGoalsAreABadCallThatNamesBoth) {
  const std::string goals[] = {"flight_time", "apex", "elevation", "over"};
  for (const std::string& first : goals) {
    for (const std::string& second : goals) {
      if (first >= second) continue;
      Batch<float> batch = pass<float>({});
      batch.inputs.add(first);
      batch.inputs.add(second);
      try {
        batch.run();
        ADD_FAILURE() << first << " went with " << second;
      } catch (const std::exception& error) {
        EXPECT_NE(std::string(error.what()).find(first), std::string::npos) << error.what();
        EXPECT_NE(std::string(error.what()).find(second), std::string::npos) << error.what();
      }
    }
  }
}

template <class T>
void expect_bits_of_general_solve(const char* family) {
  for (std::uint64_t seed = 0; seed < 128; ++seed) {
    // A long batch of hard rows nearly always holds one that needs the general solve.
    Batch<T> general = make_family<T>({"launch", family}, seed % 16 == 0 ? 200 : 2, seed);
    for (std::size_t row = 0; row < general.rows(); ++row) {
      general.inputs.set("gravity", row, general.inputs.point("gravity", 0));
    }
    general.inputs.set_all("drag", 0);
    Batch<T> shared = general;
    shared.inputs.set_all("gravity", general.inputs.point("gravity", 0));
    general.run();
    shared.run();
    EXPECT_TRUE(shared.outputs == general.outputs) << family << ", seed " << seed;
  }
}

// The target crosses the net's plane long after drag has stopped the ball, so the gap is all but a
// step there.
TEST(Launch, ABallThatDropsAlongThePlaneIsAnswered) {
  const auto expect_answered = [](auto row) {
    row.run();
    EXPECT_NE(status_of(row), VOLLEY_INVALID);
    EXPECT_EQ(describe(row, judge(row)), "");
  };
  for (const double net_height : {1.0, 20.0, 300.0}) {
    const Batch<double> row = one_row<double>("launch",
                                              {{"shooter_position", {0, 0, 0}},
                                               {"target_position", {19999.9, 0, 0}},
                                               {"target_velocity", {0.01, 0, 0}},
                                               {"over", {20000, net_height, 0}},
                                               {"gravity", earth}},
                                              {{"drag", 60}});
    expect_answered(support::rounded_to<float>(row));
    expect_answered(row);
  }
}

TEST(Launch, OneGravityForAllRowsChangesNoBit) {
  for (const char* family : {"passes_apex", "fast_targets_apex", "lattice_apex", "near_ties_apex",
                             "whole_range_apex", "bad_values_apex"}) {
    expect_bits_of_general_solve<float>(family);
    expect_bits_of_general_solve<double>(family);
  }
}

TYPED_TEST(PlantedFaults, Launch) {
  const auto scaling = [this](const char* input, double factor) {
    return this->answering([=](Batch<TypeParam>& batch, std::size_t row) {
      batch.inputs.set(input, row, batch.inputs.get(input, row) * factor);
    });
  };
  const double error = 1e4 * this->eps;
  const Family lobs{"launch", "passes_apex"};
  for (const char* output : {"time", "velocity", "speed", "impact"}) {
    this->expect_caught(lobs, output, 0.9, this->shifting(output, error));
  }
  this->expect_caught(lobs, "time", 0.9, scaling("apex", 1 + 30 * error));
  this->expect_caught(lobs, "status", 0.6, this->answering_with("max_speed", 0));
  this->expect_caught({"launch", "passes_elevation"}, "time", 0.9, scaling("elevation", 0.99));
  this->expect_caught({"launch", "passes_least_speed"}, "time", 0.9,
                      this->answering_with("flight_time", 9));
  this->expect_caught({"launch", "passes_over"}, "status", 0.6,
                      this->answering_with("max_speed", 0));
}

TEST(LaunchEdges, ATargetThatTakesHoursToSinkToTheApexIsAMiss) {
  const auto lob = one_row<float>(
      "launch",
      {{"target_position", {7, 3.5}}, {"target_velocity", {1, -4e-4}}, {"gravity", {0, -9.81}}},
      {{"apex", 0.2}, {"air_drag", 1e-30}},
      {{"integrator", VOLLEY_INTEGRATOR_PHYSX}, {"step", 1.0 / 60}});
  EXPECT_EQ(solved(lob).outputs.get("status", 0), VOLLEY_MISS);
}

}  // namespace
}  // namespace volley::judging
