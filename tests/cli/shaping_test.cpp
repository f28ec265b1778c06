// Flags that shape the input and the output: --keep, --outputs, --angles, --header, --velocity-at,
// and fractions.
#include <cmath>

#include "tests/cli/program.hpp"

namespace volley::cli {
namespace {

using CliShaping = ProgramTest;

TEST_F(CliShaping, KeepCopiesCellsAsText) {
  const Outcome outcome =
      run_on(concat("Id,", shot_header, ",name\n007,", shot_row, ",\"Smith, \"\"J\"\"\"\n1e3,",
                    "0,0,100,0,-1,say \"\"hi\"\"\n8,", shot_row, ",\"two\nlines\"\n9,", shot_row),
             "intercept in.csv --keep name,id --keep speed --outputs status");
  EXPECT_EQ(outcome.output,
            "name,Id,speed,status\n\"Smith, \"\"J\"\"\",007,50,hit\n"
            "\"say \"\"\"\"hi\"\"\"\"\",1e3,-1,invalid\n\"two\nlines\",8,50,hit\n,9,50,hit\n");
}

TEST_F(CliShaping, KeepDisarmsFormulasButNotNumbers) {
  const std::pair<const char*, const char*> cells[] = {
      {"=1+1", "'=1+1"},         {"+A1", "'+A1"},     {"-2+3", "'-2+3"}, {"@SUM(A1)", "'@SUM(A1)"},
      {"-2.5", "-2.5"},          {"+1e-3", "+1e-3"},  {"a=b", "a=b"},    {"\"-2,5\"", "\"-2,5\""},
      {"\"\n=1\"", "\"'\n=1\""}, {"a;=1", "\"a;=1\""}};
  std::string file = "=id,c1\n";
  std::string expected = "'=id,count\n";
  for (const auto& [cell, kept] : cells) {
    file += concat(cell, ",1\n");
    expected += concat(kept, ",1\n");
  }
  EXPECT_EQ(run_on(file, "roots in.csv --keep =id --outputs count").output, expected);
}

TEST_F(CliShaping, KeptCellsStayWithTheirRowsAcrossChunks) {
  std::string file = "id,c1,c0\n";
  std::string expected = "id,root_0\n";
  for (int row = 1; row < 20000; ++row) {
    file += concat("r", row, ",1,-", row, ".5\n");
    expected += concat("r", row, ",", row, ".5\n");
  }
  EXPECT_TRUE(run_on(file, "roots in.csv --keep id --outputs root_0").output == expected);
}

TEST_F(CliShaping, OutputsPicksAndOrders) {
  const Outcome outcome = run_on(concat(shot_header, "\n", shot_row, "\n0,0,1,0,-1\n"),
                                 "intercept in.csv --outputs impact_x,Direction,time");
  EXPECT_EQ(outcome.output, "impact_x,direction_x,direction_y,time\n100,1,0,2\n0,0,0,inf\n");
  EXPECT_TRUE(contains(outcome.errors, "1 invalid row of 2"));
}

TEST_F(CliShaping, AnglesAreOfTheDirectionOrElseTheVelocity) {
  const char* balls = "velocity_x,velocity_y,velocity_z\n0,5,5\n-3,0,0\n0,0,-2\n0,0,0\n";
  const std::string fly = "flight in.csv --set position=0,0,0 --set gravity=0,0,0 --set time=0 ";
  EXPECT_EQ(run_on(balls, fly + "--angles y --outputs status").output,
            "status,elevation_degrees,bearing_degrees\nhit,45,90\nhit,0,180\nhit,0,-90\nhit,0,0\n");
  EXPECT_EQ(run_on(balls, fly + "--angles z --outputs bearing_degrees,elevation_degrees").output,
            "bearing_degrees,elevation_degrees\n90,45\n180,0\n0,-90\n0,0\n");
  // In 2D, with a velocity that differs from the direction.
  const Outcome lob = run_on(concat(shot_header, "\n0,0,0,20,20\n"),
                             "ballistic in.csv --set gravity=0,0 --set shooter_velocity=10,0 "
                             "--angles y --outputs time");
  EXPECT_NEAR(number_in(lob, "elevation_degrees"), 60, 1e-9);
  EXPECT_EQ(number_in(lob, "bearing_degrees"), 180);
}

TEST_F(CliShaping, HeaderNamesTheColumnsOfAFileWithoutOne) {
  const std::string call = concat("intercept in.csv --header ,", shot_header);
  for (const char* file : {"a,0,0,100,0,50\n", "\n\na;0;0;100,0;0;50,0\n", "a\t0\t0\t100\t0\t50"}) {
    const Outcome outcome = run_on(file, call);
    EXPECT_EQ(outcome.output, concat(aim_header, aim_row)) << file;
    EXPECT_EQ(outcome.errors, "");
  }
  EXPECT_EQ(run_on("", call).output, aim_header);
  EXPECT_EQ(run_on("2;-0,5\n", "roots in.csv --header c1,c0 --outputs root_0").output,
            "root_0\n0.25\n");
  expect_refusal(shot_row, "intercept in.csv", "name its columns with --header");
  expect_refusal("a,0,0,100,0\n", call, "line 1, column 6 (speed): the row has 5 cells");
}

TEST_F(CliShaping, ASecondHeaderIsThatOfTheTargets) {
  write("targets.csv", "50,0\n10,0\n");
  EXPECT_EQ(run_on("0,0,5\n",
                   "select-target in.csv targets.csv --outputs target,time "
                   "--header shooter_position_x,shooter_position_y,speed "
                   "--header target_position_x,target_position_y")
                .output,
            "target,time\n1,2\n");
}

TEST_F(CliShaping, SetTakesFractions) {
  EXPECT_EQ(run_on("c1\n1\n", "roots in.csv --set c0=-17/8 --outputs root_0").output,
            "root_0\n2.125\n");
  EXPECT_EQ(run_on("time\n0\n",
                   "flight in.csv --set position=1/3,-1/4 --set velocity=0,0 --set gravity=0,0 "
                   "--precision f32 --outputs position")
                .output,
            "position_x,position_y\n0.33333334,-0.25\n");
}

/// A pitch released at (1, 54, 6) with velocity (2, -130, -4), whose velocity is given 0.04 s
/// later.
TEST_F(CliShaping, AVelocityMayHoldOnAPlaneFurtherAlong) {
  const Outcome outcome = run_on(
      "px,py,pz,vx,vy,vz\n1,54,6,2.4,-129,-5.2\n1,54,6,0,-1,0\n1,-1000,6,0,-129,0\n",
      "flight in.csv --column position=px,py,pz --column velocity=vx,vy,vz --set gravity=10,25,-30 "
      "--set time=0.4 --velocity-at y=48.82");
  EXPECT_NEAR(number_in(outcome, "position_x"), 1 + 0.8 + 0.8, 1e-12);
  EXPECT_NEAR(number_in(outcome, "position_y"), 54 - 52 + 2, 1e-12);
  EXPECT_NEAR(number_in(outcome, "position_z"), 6 - 1.6 - 2.4, 1e-12);
  EXPECT_TRUE(
      contains(outcome.errors,
               "1 invalid row of 3; the first is in in.csv: line 4, column 5 (vy): no path joins"));
}

TEST_F(CliShaping, StatcastPitchesReachThePlateWhereTheyWereSeen) {
  const char* folder = std::getenv("VOLLEY_OUTSIDE_DATA");
  if (folder == nullptr || *folder == '\0') GTEST_SKIP() << "VOLLEY_OUTSIDE_DATA is not set";
  const Outcome outcome =
      run_on(read_file(concat(folder, "/statcast_pitches.csv")),
             "crossing in.csv --keep plate_x,plate_z --outputs position "
             "--column position=release_pos_x,release_pos_y,release_pos_z "
             "--column velocity=vx0,vy0,vz0 --column gravity=ax,ay,az --velocity-at y=50 "
             "--set plane_point=0,17/12,0 --set plane_normal=0,1,0");
  ASSERT_EQ(outcome.errors, "");
  for (std::size_t row = 0; row < 336; ++row) {
    EXPECT_NEAR(number_in(outcome, "position_x", row), number_in(outcome, "plate_x", row), 0.015);
    EXPECT_NEAR(number_in(outcome, "position_z", row), number_in(outcome, "plate_z", row), 0.015);
  }
}

TEST_F(CliShaping, BadFlagsAreRefusedByName) {
  const std::string file = concat(shot_header, ",id,ID\n", shot_row, ",1,2\n");
  const std::pair<const char*, const char*> calls[] = {
      {"--keep name", "line 1: the header has no column \"name\" for --keep"},
      {"--keep Id", "so --keep Id is ambiguous"},
      {"--keep id,,ID", "--keep: \"id,,ID\" lacks a name"},
      {"--outputs aim", "--outputs: \"aim\" is not one of status, time, direction_x"},
      {"--outputs direction_z", "--outputs: \"direction_z\" is not one of"},
      {"--outputs bearing_degrees", "angles need --angles"},
      {"--angles x", "--angles: \"x\" is not y or z"},
      {"--header a --header b", "--header: give it at most once for each file"},
      {"--set speed=1/0", "--set speed: \"1/0\" is not a number or a fraction"},
      {"--set speed=1/2/3", "is not a number or a fraction"},
      {"--set speed=1e30/1e-30 --precision f32", "too large for f32"},
      {"--set speed=30deg", "--set speed: \"30deg\" is not a number"},
  };
  for (const auto& [flags, message] : calls) {
    expect_refusal(file, concat("intercept in.csv ", flags), message);
  }
  const std::string fly =
      "flight in.csv --set position=0,0 --set velocity=1,1 --set gravity=0,-1 --velocity-at ";
  expect_refusal("time\n1\n", fly + "50", "expected a plane such as y=50");
  expect_refusal("time\n1\n", fly + "z=1", "needs velocity_z");
  expect_refusal("time,drag\n1,1\n", fly + "y=1", "so it takes no drag");
  expect_refusal("time\n1\n", fly + "y=1 --integrator physx --step 1",
                 "needs the exact integrator");
}

}  // namespace
}  // namespace volley::cli
