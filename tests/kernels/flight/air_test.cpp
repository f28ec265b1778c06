// Flights through air with known answers: from SciPy's DOP853, tick loops and closed forms.
#include "tests/judge/air_answers.hpp"
#include "tests/judge/air_draw.hpp"
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

Batch<double> ball(Point velocity, Point gravity, double time, Fields<double> options = {}) {
  return one_row<double>("flight", {{"velocity", velocity}, {"gravity", gravity}}, {{"time", time}},
                         options);
}

TEST_P(KnownAnswers, AShuttlecockNearItsTerminalVelocity) {
  expect_outputs(
      in_air(ball({50, 45}, earth, 4), {0.21}), GetParam(),
      {{"position", {13.18599461, -12.06165109}}, {"velocity", {0.07179812786, -6.831847758}}});
}

TEST_P(KnownAnswers, DroppedFromRestWithSpin) {
  Batch<double> drop = in_air(ball({}, earth, 3), rounded_baseball);
  drop.inputs.set("spin", 0, Point{100, 0, 0});
  expect_outputs(drop, GetParam(), {{"position", {0, -40.43308259, -2.204281814}}});
}

// Lift that saturates early changes fastest where the ball all but stops.
TEST(Air, AThrowAlmostStraightUpKeepsToTheTolerance) {
  Batch<double> toss =
      in_air(ball({1.365, -0.2186, 0.1873}, {-3.325, 0.54, -0.5888}, 2.001, {{"tolerance", 1e-5}}),
             {0, 2.627e-4, 1, 0.01763});
  toss.inputs.set("drag", 0, 3.727e-4);
  toss.inputs.set("wind", 0, Point{-0.08298, 0.0115, -0.08669});
  toss.inputs.set("spin", 0, Point{0.01181, 0.05826, -0.01056});
  EXPECT_EQ(solved(toss).outputs.get("status", 0), VOLLEY_HIT);
}

TEST_P(KnownAnswers, AirAsAForceInAnEngine) {
  Batch<double> hit =
      in_air(ball({30, 20}, earth, 3, {{"integrator", VOLLEY_INTEGRATOR_PHYSX}, {"step", 0.02}}),
             rounded_baseball);
  hit.inputs.set("drag", 0, 0.05);
  hit.inputs.set("spin", 0, Point{0, 0, 200});
  expect_outputs(
      hit, GetParam(),
      {{"position", {61.41787489, 16.83479628}}, {"velocity", {15.20048422, -6.827807041}}});
}

TEST_P(KnownAnswers, AnEngineThatMovesFirst) {
  Batch<double> arrow =
      ball({3, 1}, {0, -0.05}, 40, {{"integrator", VOLLEY_INTEGRATOR_EULER}, {"step", 1}});
  arrow.inputs.set("drag", 0, 0.01);
  expect_outputs(
      arrow, GetParam(),
      {{"position", {99.30847243, -1.383055142}}, {"velocity", {2.006915276, -0.9861694486}}});
}

TEST_P(KnownAnswers, AnEngineThatDampsLast) {
  Batch<double> lob =
      ball({10, 10}, earth, 2, {{"integrator", VOLLEY_INTEGRATOR_UNITY_PHYSICS}, {"step", 0.02}});
  lob.inputs.set("drag", 0, 0.5);
  expect_outputs(
      lob, GetParam(),
      {{"position", {12.67935317, -1.932524806}}, {"velocity", {3.660323413, -8.653737597}}});
}

// Straight up, the speed falls as a tangent; from the top it grows as a hyperbolic one.
TEST_P(KnownAnswers, StraightUpAndDownInClosedForm) {
  constexpr double k = 0.02;
  const double terminal = std::sqrt(9.81 / k);
  const double climb = std::atan(30 / terminal);
  for (const double fall : {0.5, 3.0, 300.0}) {
    const double height = -(std::log(std::cos(climb)) + std::log(std::cosh(fall))) / k;
    expect_outputs(in_air(ball({0, 30}, earth, (climb + fall) / (k * terminal)), {k}), GetParam(),
                   {{"position", {0, height}}, {"velocity", {0, -terminal * std::tanh(fall)}}});
  }
}

TEST_P(KnownAnswers, WithoutGravityInClosedForm) {
  for (const double time : {-0.5, 2.0, 1e6}) {
    const double slowing = 1 + 0.01 * 50 * time;
    expect_outputs(in_air(ball({30, 40}, {}, time), {0.01}), GetParam(),
                   {{"position", Point{0.6, 0.8} * (std::log(slowing) / 0.01)}});
  }
  // Lift alone turns the ball on a circle, here by 2 radians.
  Batch<double> circling = in_air(ball({10, 0}, {}, 4), {.magnus = 0.005});
  circling.inputs.set("spin", 0, Point{0, 0, 100});
  expect_outputs(circling, GetParam(),
                 {{"position", Point{std::sin(2.0), 1 - std::cos(2.0)} * 20}});
}

// Linear drag holds the ball to a drift far slower than the wind. Over a long time, the distance
// is only as exact as that drift is.
TEST(Air, ADriftInTheWindKeepsItsDigits) {
  constexpr double drag = 0.25;
  constexpr double wind = 1.25;
  for (const double k : {0x1p-10, 0x1p-16}) {
    for (const double speed : {1.0, 400.0}) {
      const double pull = 2 * k * wind;
      const double drift = pull * wind / (pull + drag + std::sqrt(drag * (drag + 2 * pull)));
      const auto blown = one_row<float>(
          "flight", {{"velocity", {0, 0, speed}}, {"gravity", {}}, {"wind", {wind, 0, 0}}},
          {{"time", 1e9}, {"drag", drag}, {"air_drag", k}}, {{"tolerance", 1e-5}});
      EXPECT_NEAR(solved(blown).outputs.point("velocity", 0).x / drift, 1, 2e-6)
          << k << ' ' << speed;
    }
  }
}

// To first order in so faint a lift, it adds the integral of the lift along the vacuum's path.
TEST_P(KnownAnswers, AFaintLiftOverTheTopOfAThrow) {
  Batch<double> toss = in_air(ball({0, 4}, earth, 6), {0, 0, 1e-10, 0.5});
  toss.inputs.set("spin", 0, Point{0, 0, 60});
  toss.inputs.set_option("tolerance", 1e-10);
  const auto area = [](double speed) {  // under s^2 / (s + 30)
    return speed * speed / 2 - 30 * speed + 900 * std::log(1 + speed / 30);
  };
  const double last_speed = 9.81 * 6 - 4;
  EXPECT_NEAR(solved(toss).outputs.get("velocity", 0, 0),
              60e-10 * (area(last_speed) - area(4)) / 9.81, 1e-10 * last_speed);
}

TEST_P(KnownAnswers, ErrorsDoNotPileUpOverManyLoops) {
  Batch<float> loops = one_row<float>("flight",
                                      {{"velocity", {50.44494, -25.93426, 9.150592}},
                                       {"gravity", {-0.07472152, -0.1548716, -0.16795377}},
                                       {"wind", {-7.2785797, 6.4810686, 7.669904}},
                                       {"spin", {36.891644, 50.480793, 78.042915}}},
                                      {{"time", 29.534605},
                                       {"air_drag", 2.2161958e-05},
                                       {"magnus", 0.022536108},
                                       {"magnus_saturation", 0.43221375}},
                                      {{"tolerance", 1e-3}});
  EXPECT_EQ(solved(loops).outputs.get("status", 0), VOLLEY_HIT);  // and the judge finds no fault
}

// Lift that saturates turns a slower ball less, so an error in the speed grows with each loop.
TEST(Air, LoopsUnderSaturatedLiftKeepToTheTolerance) {
  const auto loops = one_row<float>(
      "flight",
      {{"velocity", {-0.1089, -64.03, 0.1983}},
       {"gravity", {1.162, 10.95, 0.2138}},
       {"spin", {-322.6, 137.8, -138.9}}},
      {{"time", 8.5}, {"air_drag", 3.033e-4}, {"magnus", 0.1312}, {"magnus_saturation", 0.06728}});
  EXPECT_EQ(solved(loops).outputs.get("status", 0), VOLLEY_HIT);
}

// The drag at launch is soon gone, and does not damp the errors of the later loops.
TEST(Air, LoopsAfterAFastLaunchKeepToTheTolerance) {
  const auto loops = one_row<float>(
      "flight",
      {{"velocity", {932.4, 56.35, -111.9}},
       {"gravity", {-8.205, -0.1882, -2.467}},
       {"wind", {-657.5, -57.25, 935.2}},
       {"spin", {-428, -327.6, -99.97}}},
      {{"time", 5.669}, {"air_drag", 0.007664}, {"magnus", 0.2366}, {"magnus_saturation", 0.04029}},
      {{"tolerance", 1e-2}});
  EXPECT_EQ(solved(loops).outputs.get("status", 0), VOLLEY_HIT);
}

// The rounding of so great an airspeed is no reason to take the ball for settled.
TEST_P(KnownAnswers, ADampedBallTakesItsTimeToDriftWithAGale) {
  constexpr double drag = 2;
  constexpr double grip = 0x1p-20;
  constexpr double wind = 0x1p14;
  constexpr double rate = drag + grip;
  for (const double time : {0.5, 2.0, 6.0, 40.0}) {
    const auto blown = one_row<float>(
        "flight", {{"velocity", {}}, {"gravity", {}}, {"wind", {wind, 0, 0}}, {"spin", {1, 0, 0}}},
        {{"time", time}, {"drag", drag}, {"spin_drag", grip}}, {{"tolerance", 1e-5}});
    const double distance = grip * wind / rate * (time + std::expm1(-rate * time) / rate);
    EXPECT_NEAR(solved(blown).outputs.get("position", 0), distance, 1e-5 * distance) << time;
  }
}

// It settles while still far faster than its drift, at which lift is much weaker.
TEST(Air, ADriftUnderSaturatedLiftIsSolvedInFull) {
  const auto stopped = one_row<float>(
      "flight",
      {{"velocity", {-3766, -626, -2718}},
       {"gravity", {-21, -8.4, 261}},
       {"spin", {346917, -445, -1138}}},
      {{"time", 50}, {"spin_drag", 0.0696}, {"magnus", 0.055}, {"magnus_saturation", 1.09e-7}},
      {{"tolerance", 1e-2}});
  EXPECT_EQ(solved(stopped).outputs.get("status", 0), VOLLEY_HIT);
}

TEST_P(KnownAnswers, ARewindPastTheBlowUpIsInvalid) {
  const auto rewind = solved(in_air(ball({30, 40}, {}, -2.5), {0.01}));
  EXPECT_EQ(rewind.outputs.get("status", 0), VOLLEY_INVALID);
}

TEST(Air, ThePresetsHaveTheManualsCoefficients) {
  for (const auto& [preset, stated] : {std::pair{balls::baseball, baseball},
                                       {balls::tennis, tennis},
                                       {balls::golf, golf},
                                       {balls::football, football},
                                       {balls::table_tennis, table_tennis}}) {
    const AirCoefficients air = air_of(preset);
    EXPECT_DOUBLE_EQ(air.air_drag, stated.air_drag);
    EXPECT_DOUBLE_EQ(air.spin_drag, stated.spin_drag);
    EXPECT_DOUBLE_EQ(air.magnus, stated.magnus);
    EXPECT_DOUBLE_EQ(air.magnus_saturation, stated.magnus_saturation);
  }
}

TEST(Air, RowsWithoutItKeepTheirBitsInFlight) {
  expect_closed_form_bits<float>("flight");
  expect_closed_form_bits<double>("flight");
}

TYPED_TEST(PlantedFaults, FlightInAir) {
  const Family family{"flight", "air_baseball", 0.25};
  this->expect_caught(family, "position", 0.8, this->shifting("position", 0.05));
  this->expect_caught(family, "velocity", 0.8, this->shifting("velocity", 0.05));
  this->expect_caught(family, "position", 0.6, this->answering_with("magnus", 0));
  this->expect_caught(family, "status", 1, this->answering_with("spin_drag", -1));
}

}  // namespace
}  // namespace volley::judging
