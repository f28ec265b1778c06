// Rows with known answers, and rare rows that defeat a plausible short cut.
#include "support/kernels/ballistic.hpp"
#include "tests/judge/known_answers.hpp"
#include "tests/kernels/flight/literal_terms.hpp"

namespace volley::judging {
namespace {

TEST(Cases, Ballistic) { expect_cases("ballistic", "cases.csv", 14, 2e-5); }

// The judge sees one arc at a time, so their order is checked here.
TEST_P(KnownAnswers, TheHighArcNeverComesBeforeTheLow) {
  for (const char* name : {"edge_of_reach", "touches", "triple_zeros", "hugging", "vertical"}) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      Batch<float> low = make_family<float>({"ballistic", name}, 500, seed);
      Batch<float> high = low;
      for (std::size_t row = 0; row < low.rows(); ++row) {
        low.inputs.set("arc", row, VOLLEY_ARC_LOW);
        high.inputs.set("arc", row, VOLLEY_ARC_HIGH);
      }
      solve(low, GetParam());
      solve(high, GetParam());
      for (std::size_t row = 0; row < low.rows(); ++row) {
        ASSERT_LE(low.outputs.get("time", row), high.outputs.get("time", row))
            << reproduction(high, row);
      }
    }
  }
}

VOLLEY_TEST_BOTH_SOLVERS(Ballistic);

template <class T>
class BallisticEdges : public testing::Test {};
TYPED_TEST_SUITE(BallisticEdges, Precisions, );

TYPED_TEST(BallisticEdges, TheExactEdgeOfReachIsOneHitOnBothArcs) {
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

TYPED_TEST(BallisticEdges, ATargetFleeingAtTheShotsSpeedIsAMiss) {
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
TYPED_TEST(BallisticEdges, AHighArcLongAfterDragHasFadedIsFound) {
  const auto shot =
      solved<TypeParam>("ballistic", {{"target_position", {600, 0}}, {"gravity", {0, -2e-6}}},
                        {{"speed", 500}, {"drag", 0.5}, {"arc", VOLLEY_ARC_HIGH}});
  EXPECT_NEAR(shot.get("time", 0), 2e8 + 2, 1e4);
}

// S grows 1e26-fold on the way, so at launch gravity is too faint to square.
TYPED_TEST(BallisticEdges, AHighArcFromAlmostNoDistanceIsFound) {
  const auto shot = solved<TypeParam>(
      "ballistic",
      {{"target_position", {1, 1e-18}}, {"target_velocity", {-1, 0}}, {"gravity", {0, -10}}},
      {{"speed", 1e9}, {"drag", 10}, {"delay", 1}, {"arc", VOLLEY_ARC_HIGH}});
  EXPECT_NEAR(shot.get("time", 0), 1e8 / std::sqrt(2), 1e4);
}

// The inherited velocity cancels the speed, so the sphere of shots stays on the shooter, and the
// target leaves along its tangent. That is lost in the rounding of terms that drag then cancels.
TYPED_TEST(BallisticEdges, ATargetOnATangentIsNotFollowedTooFar) {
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
TYPED_TEST(BallisticEdges, AShotThatComesToRestOnItsTargetIsValid) {
  const auto shot =
      solved<TypeParam>("ballistic",
                        {{"shooter_velocity", {0, -3e8}},
                         {"target_position", {2.980303e-9, -893197.6}},
                         {"gravity", {}}},
                        {{"speed", 1.001e-6}, {"drag", 335.87192}, {"arc", VOLLEY_ARC_HIGH}});
  EXPECT_NE(shot.get("status", 0), double{VOLLEY_INVALID});
}

TYPED_TEST(BallisticEdges, AGapThatOnlyLevelsOffIsAMiss) {
  const auto status = [](Point target, double drag, double arc) {
    return solved<TypeParam>("ballistic", {{"target_position", target}, {"gravity", {0, -9.81}}},
                             {{"speed", 40}, {"thrust", 9.81}, {"drag", drag}, {"arc", arc}})
        .get("status", 0);
  };
  for (const double drag : {0.0, 0.01, 0.1, 0.5}) {
    EXPECT_EQ(status({30, 5}, drag, VOLLEY_ARC_LOW), VOLLEY_HIT) << drag;
    EXPECT_EQ(status({30, 5}, drag, VOLLEY_ARC_HIGH), VOLLEY_MISS) << drag;
  }
  // With its weight cancelled, the shot coasts no higher than speed / drag.
  EXPECT_EQ(status({30, 500}, 0.1, VOLLEY_ARC_LOW), VOLLEY_MISS);
}

/// The ballistic gap over S, coded literally.
double literal_gap(const scalar_ref::BallisticRow<double>& row, double t) {
  const auto [a, b] = literal_terms<double>(row, t);
  const double elapsed = row.delay + t;
  const auto target = row.target_position + row.target_velocity * elapsed +
                      row.target_acceleration * (elapsed * elapsed / 2);
  const auto unaimed =
      row.shooter_position + row.shooter_velocity * (row.delay + row.inherit * a) + row.gravity * b;
  const double reach = row.barrel + row.speed * a + row.thrust * b;
  const double scale = length(row.target_position - row.shooter_position) + reach +
                       length(row.target_velocity) * elapsed + length(row.gravity) * b +
                       length(row.shooter_velocity) * (row.delay + std::abs(row.inherit) * a) +
                       length(row.target_acceleration) * elapsed * elapsed / 2;
  // Under `euler`, B has the term -lag·A, which S counts by its size.
  const double loss = row.drag * row.step;
  const double lag = row.step * (loss == 0 ? 0.5 : 1 / loss + 1 / std::log1p(-loss));
  const double uncancelled = row.integrator == scalar_ref::Integrator::euler
                                 ? 2 * lag * a * (length(row.gravity) + row.thrust)
                                 : 0;
  const double searched_scale = row.gap().at(t).scale;
  EXPECT_NEAR(searched_scale / (scale + uncancelled), 1, 1e-7);
  return (length(target - unaimed) - reach) / (scale + uncancelled);
}

// The search claims a proof. Dense samples of the literal gap must never contradict it.
TEST(BallisticSearch, AgreesWithDenseSampling) {
  constexpr double depth = 1e-6;
  constexpr double window = 25;
  std::size_t closings = 0;
  std::size_t openings = 0;
  for (const char* name : {"every_option", "touches", "triple_zeros", "diving", "heavy_drag"}) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const Batch<double> batch = make_family<double>({"ballistic", name}, 25, seed);
      for (auto row : support::read_ballistic_rows<double>(batch.inputs)) {
        if (row.drag < 0.02) row.drag = 0;  // else the literal formulas lose too many digits
        const scalar_ref::BallisticGap<double> gap = row.gap();
        scalar_ref::GapSample<double> from = gap.at(0);
        if (!gap.model.is_valid() || from.gap <= 0) continue;
        for (const int side : {1, -1}) {
          const auto found = gap.search(from, {side, depth, 1.01 * depth, window, 1e60}).passage;
          const double span = (found ? found->time : window) - from.time;
          for (int sample = 1; sample <= 200; ++sample) {
            ASSERT_GE(side * literal_gap(row, from.time + span * sample / 200), -1.1 * depth);
          }
          if (!found) break;
          ASSERT_NEAR(side * literal_gap(row, found->time), -depth, 0.1 * depth);
          ++(side > 0 ? closings : openings);
          from = *found;
        }
      }
    }
  }
  EXPECT_GT(closings, 500U);
  EXPECT_GT(openings, 300U);
}

}  // namespace
}  // namespace volley::judging
