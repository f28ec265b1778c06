// Rows at which the tolerance allows several answers and users expect one, and rare rows that
// defeat a plausible short cut.
#include <gtest/gtest.h>

#include <cmath>
#include <initializer_list>
#include <utility>

#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

using support::Point;

template <class Value>
using Fields = std::initializer_list<std::pair<std::string_view, Value>>;

/// Solves one row, and holds it to the accuracy promise.
template <class T>
support::Columns<T> solved(std::string_view kernel, Fields<Point> vectors, Fields<double> numbers) {
  Batch<T> batch(kernel, 1);
  batch.inputs.add(kernel == "ballistic" ? "shooter_position" : "position");
  for (const auto& [name, value] : vectors) batch.inputs.set(name, 0, value);
  for (const auto& [name, value] : numbers) batch.inputs.set(name, 0, value);
  EXPECT_EQ(describe(batch, solve_and_judge(batch)), "");
  return batch.outputs;
}

template <class T>
class EdgeRows : public testing::Test {};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(EdgeRows, Precisions, );

TYPED_TEST(EdgeRows, TheExactEdgeOfReachIsOneHitOnBothArcs) {
  for (int speed = 1; speed <= 60; ++speed) {
    // The farthest points at 45 degrees, straight up, and on a 3-4-5 slope, in a gravity of 8.
    const double range = speed * speed / 8.0;
    for (const Point target :
         {Point{range, 0}, Point{0, range / 2}, Point{range / 2, range * 3 / 8}}) {
      const auto time = [&](double arc) {
        return solved<TypeParam>("ballistic", {{"target_position", target}, {"gravity", {0, -8}}},
                                 {{"speed", speed}, {"arc", arc}})
            .get("time", 0);
      };
      const double expected = std::sqrt(length(target) / 4);
      EXPECT_NEAR(time(VOLLEY_ARC_LOW), expected, expected * 2e-3) << speed;
      EXPECT_EQ(time(VOLLEY_ARC_HIGH), time(VOLLEY_ARC_LOW)) << speed;
    }
  }
}

TYPED_TEST(EdgeRows, ATargetFleeingAtTheShotsSpeedIsAMiss) {
  for (const Point fall : {Point{}, Point{0, -10}}) {
    const auto shot = solved<TypeParam>("ballistic",
                                        {{"target_position", {30, 40}},
                                         {"target_velocity", {15, 20}},
                                         {"target_acceleration", fall},
                                         {"gravity", fall}},
                                        {{"speed", 25}});
    EXPECT_EQ(shot.get("status", 0), VOLLEY_MISS);
  }
}

// The shot stops at 1000, and then sinks at gravity / drag until the target is out of reach.
TYPED_TEST(EdgeRows, AHighArcLongAfterDragHasFadedIsFound) {
  const auto shot =
      solved<TypeParam>("ballistic", {{"target_position", {600, 0}}, {"gravity", {0, -2e-6}}},
                        {{"speed", 500}, {"drag", 0.5}, {"arc", VOLLEY_ARC_HIGH}});
  EXPECT_NEAR(shot.get("time", 0), 2e8 + 2, 1e4);
}

// S grows 1e26-fold on the way, so at launch gravity is too faint to square.
TYPED_TEST(EdgeRows, AHighArcFromAlmostNoDistanceIsFound) {
  const auto shot = solved<TypeParam>(
      "ballistic",
      {{"target_position", {1, 1e-18}}, {"target_velocity", {-1, 0}}, {"gravity", {0, -10}}},
      {{"speed", 1e9}, {"drag", 10}, {"delay", 1}, {"arc", VOLLEY_ARC_HIGH}});
  EXPECT_NEAR(shot.get("time", 0), 1e8 / std::sqrt(2), 1e4);
}

// The inherited velocity cancels the speed, so the sphere of shots stays on the shooter, and the
// target leaves along its tangent. That is lost in the rounding of terms that drag then cancels.
TYPED_TEST(EdgeRows, ATargetOnATangentIsNotFollowedTooFar) {
  const auto shot =
      solved<TypeParam>("ballistic",
                        {{"shooter_velocity", {0, -3e8}},
                         {"target_position", {0, 0, 0.00015030015}},
                         {"target_acceleration", {0, 0, -3e8}},
                         {"gravity", {-5.043024, -2.7609096, 1.3225716}}},
                        {{"speed", 3e8}, {"drag", 14378.247}, {"arc", VOLLEY_ARC_HIGH}});
  const double time = shot.get("time", 0);
  EXPECT_TRUE(time < 0.01 || std::isinf(time)) << time;
}

// The inherited velocity alone coasts to the target, so the gap stays within rounding for ever.
TYPED_TEST(EdgeRows, AShotThatComesToRestOnItsTargetIsValid) {
  const auto shot =
      solved<TypeParam>("ballistic",
                        {{"shooter_velocity", {0, -3e8}},
                         {"target_position", {2.980303e-9, -893197.6}},
                         {"gravity", {}}},
                        {{"speed", 1.001e-6}, {"drag", 335.87192}, {"arc", VOLLEY_ARC_HIGH}});
  EXPECT_NE(shot.get("status", 0), double{VOLLEY_INVALID});
}

TYPED_TEST(EdgeRows, ABallExactlyOnASlopeGetsItsNextCrossing) {
  const auto roll = [](Point velocity, Point gravity) {
    return solved<TypeParam>("crossing",
                             {{"position", {-1, 2}},
                              {"velocity", velocity},
                              {"gravity", gravity},
                              {"plane_point", {}},
                              {"plane_normal", {3, 4}}},
                             {{"radius", 1}});
  };
  EXPECT_EQ(roll({0, 10}, {0, -10}).get("time", 0), 2);
  EXPECT_EQ(roll({4, -3}, {8, -6}).get("status", 0), VOLLEY_MISS);
}

TYPED_TEST(EdgeRows, ABallThatDragHasAllButStoppedIsValid) {
  const Fields<Point> ball = {{"position", {1, 2}}, {"velocity", {1e-40, 0}}, {"gravity", {}}};
  EXPECT_EQ(solved<TypeParam>("flight", ball, {{"drag", 0.5}, {"time", 1}}).get("position", 0), 1);
  const auto pass = solved<TypeParam>("crossing",
                                      {{"velocity", {1e-40, 0}},
                                       {"gravity", {}},
                                       {"plane_point", {1, 0}},
                                       {"plane_normal", {1, 0}}},
                                      {{"drag", 0.5}});
  EXPECT_EQ(pass.get("status", 0), VOLLEY_MISS);
}

}  // namespace
}  // namespace volley::judging
