// Commands with quaternions, angles, rules between inputs, or a second query of the targets.
#include <cmath>

#include "tests/cli/program.hpp"

namespace volley::cli {
namespace {

using CliShapes = ProgramTest;

constexpr std::string_view gun = "shooter_position_x,shooter_position_y,speed";
constexpr std::string_view pick = "select-target in.csv targets.csv --outputs target ";
constexpr std::string_view crowd =
    "target_position_x,target_position_y,target_bias,target_radius\n10,0,5,1\n0,20,0,2\n";

TEST_F(CliShapes, TacticsAreReadOnlyWhenNamed) {
  write("targets.csv", crowd);
  const std::string file = concat(gun, ",max_elevation\n0,0,10,2500\n");
  const Outcome old = run_on(file, pick);
  EXPECT_EQ(old.output, "target\n0\n");
  EXPECT_TRUE(contains(old.errors, "(max_elevation): ignored; give --with tactics"));
  EXPECT_TRUE(contains(old.errors, "(target_bias): ignored; give --with tactics"));
  EXPECT_EQ(run_on(concat(gun, "\n0,0,10\n"), concat(pick, "--with tactics")).output,
            "target\n1\n");
}

TEST_F(CliShapes, AnglesMayBeInDegrees) {
  write("targets.csv", "target_position_x,target_position_y\n10,0\n0,20\n");
  const Outcome outcome =
      run_on(concat(replaced(gun, ",", ";"), ";half_arc\n0;0;9;89,5deg\n0;0;9;90,5 \xC2\xB0\n",
                    "0;0;9;180\xB0\n0;0;9;1,5\n0;0;9;60\n"),
             concat(pick, "--set facing=0,1"));
  EXPECT_EQ(outcome.output, "target\n1\n0\n0\n1\n-1\n");
  EXPECT_TRUE(contains(outcome.errors, "60 must be from 0 to pi; for degrees write such as 30deg"));
  for (const char* precision : {"f32", "f64"}) {
    EXPECT_EQ(
        run_on(concat(gun, "\n0,0,9\n"),
               concat(pick, "--set facing=-1,0 --set half_arc=360/2deg --precision ", precision))
            .output,
        "target\n0\n");
  }
}

TEST_F(CliShapes, ALimitNeedsItsVector) {
  write("targets.csv", crowd);
  const std::string file = concat(gun, "\n0,0,10\n");
  expect_refusal(file, concat(pick, "--set half_arc=1"), "line 1: half_arc needs facing");
  expect_refusal(file, concat(pick, "--set time_spread=1"), "time_spread needs spread_seed");
}

TEST_F(CliShapes, EachQueryReadsItsOwnColumnsOfTheTargets) {
  write("targets.csv", replaced(crowd, ",5,", ",high,"));
  const Outcome outcome =
      run_on("position_x,position_y,velocity_x,velocity_y\n0,0,3,0\n0,0,0,6\n0,0,-1,0\n",
             "sweep in.csv targets.csv --outputs target,status,time,normal");
  EXPECT_EQ(outcome.output,
            "target,status,time,normal_x,normal_y\n0,hit,3,-1,0\n1,hit,3,0,-1\n-1,miss,inf,0,0\n");
  EXPECT_EQ(outcome.errors, "");
  write("targets.csv", "target_position_x,target_position_y,target_radius\n10,0,-1\n");
  const Outcome picked = run_on(concat(gun, "\n0,0,10\n"), concat(pick, "--with tactics"));
  EXPECT_EQ(picked.output, "target\n0\n");
  EXPECT_EQ(picked.errors, "");
}

/// A 2D box, 2 by 0.2 and turned upright, that a ball meets 0.9 of the way from x = 1 to 0.
TEST_F(CliShapes, AQuaternionIn2dIsZAndW) {
  const std::string call =
      "paddle-ball in.csv --set paddle_from=0,0 --set paddle_to=0,0 --set half_size=1,0.1 "
      "--set ball_radius=0 --set duration=1 --set ball_to=0,0.5 ";
  const std::string balls = "ball_from_x,ball_from_y,z,w\n1,0.5,1,1\n1,0.5,0,0\n";
  const Outcome outcome =
      run_on(balls, call + "--column rotation_from=z,w --set rotation_to=0,0,-2,-2");
  EXPECT_NEAR(number_in(outcome, "time"), 0.9, 1e-12);
  EXPECT_FALSE(contains(outcome.output, "_z"));
  EXPECT_TRUE(contains(outcome.errors, "rotation_from must not be the zero quaternion"));

  const std::string still = call + "--set rotation_to=1,1 --set rotation_from";
  EXPECT_TRUE(contains(run_on(balls, still + "=0.1,0,1,1").output, "normal_z"));
  EXPECT_TRUE(contains(run_on(balls, still + "=1,1 --set corner_radius=0.5").errors,
                       "corner_radius: it must be at most 0.1"));
  expect_refusal(balls, still + "=0,0,1", "a quaternion takes Z,W or X,Y,Z,W");
  expect_refusal(balls, still + "_z=1", "no column rotation_from_w");
}

TEST_F(CliShapes, BounceWritesOnlyTheSpinsZIn2d) {
  const Outcome outcome = run_on(
      "velocity_x,velocity_y\n7,-10\n",
      "bounce in.csv --set normal=0,1 --set restitution=4/5 --set friction=1 --ball football");
  EXPECT_EQ(split(outcome.output, '\n').at(0), "status,velocity_x,velocity_y,spin_z");
  EXPECT_NEAR(number_in(outcome, "spin_z"), -5 / 0.11, 1e-12);
}

TEST_F(CliShapes, LaunchTakesOneGoalAndReadsAirUnasked) {
  const std::string call =
      "launch in.csv --set shooter_position=0,0 --set gravity=0,-10 --tolerance 1e-8";
  const std::string place = "target_position_x,target_position_y,elevation";
  const Outcome outcome = run_on(place + "\n10,0,45deg\n", call + " --angles y");
  EXPECT_NEAR(number_in(outcome, "speed"), 10, 1e-9);
  EXPECT_NEAR(number_in(outcome, "elevation_degrees"), 45, 1e-9);
  EXPECT_GT(number_in(run_on(place + ",air_drag\n10,0,45deg,0.05\n", call), "speed"), 11);
  expect_refusal(place + ",apex\n10,0,1,1\n", call, "elevation cannot be given together with apex");
  EXPECT_TRUE(contains(run_on(place + "\n10,0,1\n", replaced(call, "-10", "0")).errors,
                       "gravity must not be 0"));
}

}  // namespace
}  // namespace volley::cli
