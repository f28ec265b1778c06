// Crossings in air with known answers, from SciPy's DOP853 and from measured balls.
#include <numbers>

#include "tests/judge/air_answers.hpp"
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

template <class T = double>
Batch<T> to_the_ground(Point position, Point velocity, Point spin, Point wind = {}) {
  return one_row<T>("crossing",
                    {{"position", position},
                     {"velocity", velocity},
                     {"gravity", earth},
                     {"spin", spin},
                     {"wind", wind},
                     {"plane_point", {}},
                     {"plane_normal", {0, 1, 0}}},
                    {}, {{"sense", VOLLEY_SENSE_AGAINST}});
}

TEST_P(KnownAnswers, AFlyBallWithBackspin) {
  expect_outputs(in_air(to_the_ground({0, 1}, {39.5, 21}, {0, 0, 230}), rounded_baseball),
                 GetParam(), {{"position", {124.2574901, 0}}}, {{"time", 5.401712667}});
}

TEST_P(KnownAnswers, AFlyBallWithSidespinInACrosswind) {
  expect_outputs(
      in_air(to_the_ground({0, 1}, {39.5, 21}, {0, 90, 230}, {-2, 0, 5}), rounded_baseball),
      GetParam(), {{"position", {114.2385181, 0, -4.103578299}}}, {{"time", 5.376298102}});
}

// 103 mph, 27.5 degrees and 2,500 rpm of backspin, from 3 ft.
TEST_P(KnownAnswers, TheBaseballCarries421Feet) {
  constexpr double foot = 0.3048;
  const Point velocity = support::turned({1, 0}, {0, 1}, 27.5) * (103 * 5280 * foot / 3600);
  const Point spin{0, 0, 2500 * std::numbers::pi / 30};
  const auto landing =
      solved(in_air(to_the_ground<float>({0, 3 * foot}, velocity, spin), air_of(balls::baseball)));
  EXPECT_NEAR(landing.outputs.get("position", 0) / foot, 421, 4.21);
}

// The promise alone would allow a hit once tolerance·L has grown to the wall's distance.
TEST_P(KnownAnswers, AShuttlecockNeverReachesAWallBeyondItsRange) {
  for (const int integrator : {VOLLEY_INTEGRATOR_EXACT, VOLLEY_INTEGRATOR_PHYSX}) {
    const auto pass = [&](auto precision, double distance) {
      const Batch<decltype(precision)> clear = one_row<decltype(precision)>(
          "crossing",
          {{"velocity", {50, 45}},
           {"gravity", earth},
           {"plane_point", {distance, 0}},
           {"plane_normal", {1, 0}}},
          {}, {{"integrator", integrator}, {"step", integrator == 0 ? 0 : 0.002}});
      return solved(in_air(clear, {0.21})).outputs.get("status", 0);
    };
    EXPECT_EQ(pass(0.0F, 13), VOLLEY_HIT);
    for (const double distance : {13.4, 20.0, 1000.0}) {
      EXPECT_EQ(pass(0.0F, distance), VOLLEY_MISS) << distance;
      EXPECT_EQ(pass(0.0, distance), VOLLEY_MISS) << distance;
    }
  }
}

TEST_P(KnownAnswers, LiftTakesADroppedPointOffAWallAndBackThroughIt) {
  for (const double tolerance : {1e-2, 1e-3, 1e-4, 1e-8}) {
    const auto drop = one_row<double>("crossing",
                                      {{"velocity", {}},
                                       {"gravity", {0, 9.81, 0}},
                                       {"plane_point", {}},
                                       {"plane_normal", {-0.12263232, 0, -0.99245214}},
                                       {"spin", {-101.18852, -270.98633, -175.00192}}},
                                      {{"air_drag", 0.005316854},
                                       {"spin_drag", 0.00014991409},
                                       {"magnus", 0.0012521085},
                                       {"magnus_saturation", 0.1476738}},
                                      {{"tolerance", tolerance}});
    EXPECT_NEAR(solved(drop).outputs.get("time", 0), 20.25, 0.01 + 100 * tolerance) << tolerance;
  }
}

// The ball dips 1.2 mm through the plane, and is out again at 0.7951 s.
TEST_P(KnownAnswers, AGrazeIsMetGoingInThoughTheWindowEndsAsItLeaves) {
  for (int i = 0; i < 100; ++i) {
    const double max_time = 0.795 + 2e-6 * i;
    const Batch<float> graze =
        one_row<float>("crossing",
                       {{"velocity", {3.319542, 7.3943696, 14.592453}},
                        {"gravity", {-3.269311, -3.8169987, -8.424858}},
                        {"plane_point", {0.7201692, 4.130849, 8.249251}},
                        {"plane_normal", {0.7366063, 0.6240871, -0.19461618}},
                        {"wind", {-1.5002639, -0.5015437, 1.3801174}},
                        {"spin", {3.188871, -46.605667, 4.0444937}}},
                       {{"radius", 0.043296553}, {"max_time", max_time}}, {{"tolerance", 1e-5}});
    const auto pass = solved(in_air(graze, {0.008698851, 0.002363011, 0.014586488, 0.638}));
    EXPECT_NEAR(pass.outputs.get("time", 0), 0.74665, 1e-3) << max_time;
  }
}

// Its top speed and its path so far, which the error is held to, are small beside its step's.
TEST(Air, ABallThatTurnsBackInItsFirstStepKeepsToTheTolerance) {
  const Batch<double> turning = one_row<double>("crossing",
                                                {{"velocity", {0.37, -1.682, -0.09765}},
                                                 {"gravity", {-0.209, 1.392, -0.01036}},
                                                 {"wind", {4.434, -0.3515, 11.81}},
                                                 {"spin", {1.014e-05, -2.423e-06, 2.374e-05}},
                                                 {"plane_normal", {-0.1204, 0.593, -0.003859}},
                                                 {"plane_point", {0.01503, 0.01279, 0.05251}}},
                                                {{"drag", 0.01601}}, {{"tolerance", 1e-6}});
  EXPECT_NEAR(solved(in_air(turning, {0, 0.0799, 1, 6.022e-4})).outputs.get("time", 0), 2.4385,
              1e-4);
}

TEST(Air, ATickThatStartsARoundingBehindThePlaneIsFlown) {
  const auto drop =
      one_row<float>("crossing",
                     {{"velocity", {}},
                      {"gravity", {9.605407, -1.9930457, -0.0048352233}},
                      {"plane_point", {}},
                      {"plane_normal", {-0.09746182, -0.46758205, -0.8785603}},
                      {"spin", {-24.714165, -33.48356, -3.9201252}}},
                     {{"max_time", 0.057088923},
                      {"air_drag", 0.008698851},
                      {"spin_drag", 0.002363011},
                      {"magnus", 0.014586488},
                      {"magnus_saturation", 0.638}},
                     {{"integrator", VOLLEY_INTEGRATOR_BULLET_PHYSICS}, {"step", 0.008333206}});
  EXPECT_EQ(solved(drop).outputs.get("status", 0), VOLLEY_MISS);
}

TEST(Air, ABallADenormalFromThePlaneCrossesItAfterTimeZero) {
  for (const double sense : {VOLLEY_SENSE_ANY, VOLLEY_SENSE_ALONG}) {
    auto shot = one_row<float>("crossing",
                               {{"velocity", {726, 349, 22}},
                                {"gravity", earth},
                                {"plane_point", {0x1p-149, 64, 4}},
                                {"plane_normal", {1, 0, 0}}},
                               {{"air_drag", 9e-4}}, {{"sense", sense}});
    EXPECT_EQ(solved(shot).outputs.get("time", 0), 0x1p-85);
    shot.inputs.set("max_time", 0, 0.0);
    EXPECT_EQ(solved(shot).outputs.get("status", 0), VOLLEY_MISS);
  }
}

TEST(Air, ADriftMeetsAPlaneAfterTwoWeeks) {
  const auto drifting =
      one_row<float>("crossing",
                     {{"position", {-33.320316, -10.199069, 22.29407}},
                      {"velocity", {-122.512085, -154.00914, 394.60474}},
                      {"gravity", {}},
                      {"plane_point", {0, -16.92554, 0}},
                      {"plane_normal", {0, -1, 0}},
                      {"wind", {-0.8481615, 0.06252624, 0.9354242}}},
                     {{"drag", 0.2573126}, {"radius", 0.01867579}, {"air_drag", 9e-4}},
                     {{"sense", VOLLEY_SENSE_AGAINST}, {"tolerance", 1e-5}});
  EXPECT_NEAR(solved(drifting).outputs.get("time", 0), 1.2986e6, 300);
}

// Its lift is saturated, so the airspeed dies away as slowly as without spin.
TEST_P(KnownAnswers, ASpinningBallDriftsToAPlaneInTheWind) {
  auto drifting = one_row<double>(
      "crossing",
      {{"position", {-0.21341497, -2.5631523, 1.1454674}},
       {"velocity", {-0.8399927, -1.3775592, -3.4899352}},
       {"gravity", {}},
       {"plane_point", {8.365351, 7.006553, 0.96977746}},
       {"plane_normal", {0.020023223, 0.022336122, -0.00041006834}},
       {"wind", {-0.54342395, 0.44731945, -2.4903743}},
       {"spin", {48.183247, 535.77765, 607.1866}}},
      {{"air_drag", 0.13962634}, {"magnus", 0.0056911698}, {"magnus_saturation", 0.04122}},
      {{"tolerance", 1e-3}});
  EXPECT_NEAR(solved(drifting).outputs.get("time", 0), 9416.04, 1);
}

// It slows for ever, on a helix that leads away from the plane.
TEST_P(KnownAnswers, AWeightlessBallThatCirclesNeverComesBack) {
  const auto circling = one_row<double>(
      "crossing",
      {{"position", {}},
       {"velocity", {-6.614, 2.1464, 6.7982}},
       {"gravity", {}},
       {"plane_point", {-0.28268, 0.52937, -0.89963}},
       {"plane_normal", {0.2614, -0.48951, 0.83189}},
       {"spin", {62.023, -823.31, 248.04}}},
      {{"air_drag", 0.13963}, {"magnus", 0.0056912}, {"magnus_saturation", 0.04122}},
      {{"sense", VOLLEY_SENSE_ALONG}});
  EXPECT_EQ(solved(circling).outputs.get("status", 0), VOLLEY_MISS);
}

TEST(Air, TicksThatCircleForLongStillSettle) {
  const auto circling = one_row<float>(
      "crossing",
      {{"position", {9.5805025, 0, 0}},
       {"velocity", {0.03367845, -0.11298701, -0.17439656}},
       {"gravity", {-0.6078192, 0, 0}},
       {"plane_point", {-47.95056, 0, 0}},
       {"plane_normal", {1, 0, 0}},
       {"wind", {0.010999468, 0.043513604, 0.04912494}},
       {"spin", {0, 0, -100}}},
      {{"air_drag", 0.019377489}, {"magnus", 0.027061528}, {"magnus_saturation", 0.018847376}},
      {{"integrator", VOLLEY_INTEGRATOR_BOX2D_3}, {"step", 0.03125}, {"tolerance", 1e-2}});
  // It is at x = 1.33 after 2,000 s, and then sinks at 0.003697.
  EXPECT_NEAR(solved(circling).outputs.get("time", 0), 2000 + 49.28 / 0.003697, 150);
}

TEST(Air, RowsWithoutItKeepTheirBitsInCrossing) {
  expect_closed_form_bits<float>("crossing");
  expect_closed_form_bits<double>("crossing");
}

TYPED_TEST(PlantedFaults, CrossingInAir) {
  const auto family = [](const char* name) { return Family{"crossing", name, 0.25}; };
  for (const char* output : {"time", "position", "velocity"}) {
    this->expect_caught(family("air_window_ends"), output, 0.8, this->shifting(output, -0.05));
  }
  this->expect_caught(family("air_tennis"), "time", 0.95, this->answering_with("max_time", 0));
  this->expect_caught(family("air_tennis"), "time", 0.95,
                      this->answering_with_option("sense", VOLLEY_SENSE_ALONG));
  // Many of these dip less than tol, and may be missed.
  this->expect_caught(family("air_grazes"), "time", 0.6, this->answering_with("max_time", 0));
  this->expect_caught(family("air_touching"), "time", 0.6, this->answering_with("radius", 0));
}

}  // namespace
}  // namespace volley::judging
