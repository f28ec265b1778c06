// The group `air`: --with, --ball and --tolerance, and the columns of old files.
#include <cmath>

#include <volley/volley.hpp>

#include "tests/cli/program.hpp"

namespace volley::cli {
namespace {

using CliAir = ProgramTest;

constexpr std::string_view ball_header = "position_x,position_y,velocity_x,velocity_y,time";
constexpr std::string_view fly_closely = "flight in.csv --set gravity=0,0 --tolerance 1e-10 ";

/// Against quadratic drag alone, a body goes ln(1 + k v t) / k.
const double distance_in_air = std::log(1 + 0.1 * 10 * 2) / 0.1;

TEST_F(CliAir, AnOldCommandLineGivesItsOldOutput) {
  const Outcome outcome = run_on(concat(ball_header, ",air_drag,spin_x,spin_x,spin_axis,magnis\n",
                                        "0,0,10,0,2,0.1,top,,7,1\n"),
                                 fly_closely);
  EXPECT_EQ(outcome.output, "status,position_x,position_y,velocity_x,velocity_y\nhit,20,0,10,0\n");
  EXPECT_TRUE(contains(outcome.errors, "column 6 (air_drag): ignored; give --with air to read it"));
  EXPECT_TRUE(contains(outcome.errors, "column 7 (spin_x): ignored; give --with air"));
  EXPECT_FALSE(contains(outcome.errors, "spin_axis"));
  EXPECT_FALSE(contains(outcome.errors, "magnis"));
}

TEST_F(CliAir, NamingTheGroupOrOneOfItsInputsReadsItsColumns) {
  for (const char* flags : {"--with air", "--set wind=0,0", "--column magnus=position_x"}) {
    const Outcome outcome =
        run_on(concat(ball_header, ",air_drag\n0,0,10,0,2,0.1\n"), concat(fly_closely, flags));
    EXPECT_NEAR(number_in(outcome, "position_x"), distance_in_air, 1e-8) << flags;
    EXPECT_EQ(outcome.errors, "");
  }
}

TEST_F(CliAir, BallGivesItsValuesUnlessSetDoes) {
  const AirCoefficients air = air_of(balls::table_tennis);
  double time = 0;
  ASSERT_TRUE(crossing<double>(1,
                               with_air(CrossingInputs<double>{.position = {0, 1},
                                                               .velocity = {9, 2},
                                                               .gravity = {0, -9.81},
                                                               .plane_point = {0, 0},
                                                               .plane_normal = {0, 1},
                                                               .radius = 0.02,
                                                               .spin = {0, 0, -300}},
                                        air),
                               {.time = &time}));
  const std::string file =
      "position_x,position_y,velocity_x,velocity_y,spin_z,radius\n0,1,9,2,-300,0.5\n";
  const std::string land =
      "crossing in.csv --set gravity=0,-9.81 --set plane_point=0,0 --set plane_normal=0,1 "
      "--ball table-tennis";
  const Outcome outcome = run_on(file, land);
  EXPECT_EQ(number_in(outcome, "time"), time);
  EXPECT_TRUE(contains(outcome.errors, "(radius): ignored, as --ball gives the value"));
  EXPECT_NEAR(number_in(run_on(file, land + " --set radius=0.25"), "position_y"), 0.25, 1e-3);
}

TEST_F(CliAir, In2dOnlyTheSpinsZCounts) {
  const std::string call = "flight in.csv --ball tennis --set gravity=0,-9.81,0 ";
  const std::string plain = concat(ball_header, "\n0,0,30,5,1\n");
  const Outcome expected = run_on(plain, call + "--set spin=200");
  EXPECT_EQ(split(expected.output, '\n').at(0),
            "status,position_x,position_y,velocity_x,velocity_y");
  EXPECT_GT(number_in(expected, "position_y"), number_in(run_on(plain, call), "position_y") + 1);
  EXPECT_EQ(run_on(plain, call + "--set spin=70,-90,200").output, expected.output);
  EXPECT_EQ(run_on(concat(ball_header, ",spin_z\n0,0,30,5,1,200\n"), call).output, expected.output);
  EXPECT_EQ(
      run_on(concat(ball_header, ",spin_x,spin_y,spin_z\n0,0,30,5,1,70,-90,200\n"), call).output,
      expected.output);
}

TEST_F(CliAir, InvalidRowsAreExplained) {
  const auto cause = [&](const char* row, const char* flags = "") {
    return run_on(concat(ball_header, ",air_drag\n", row),
                  concat(fly_closely, "--with air ", flags))
        .errors;
  };
  EXPECT_TRUE(contains(cause("0,0,10,0,2,-1"), "(air_drag): -1 is negative"));
  EXPECT_TRUE(contains(cause("0,0,10,0,-2,0.1"), "(time): rewound this far in air"));
  const char* stepped = "--integrator euler --step 0.01";
  EXPECT_TRUE(contains(cause("0,0,10,0,-0.1,0.1", stepped), "cannot be rewound"));
  EXPECT_TRUE(contains(cause("0,0,10,0,1000,0.1", stepped), "needs over 65,536 ticks"));
}

TEST_F(CliAir, BadFlagsAreRefusedByName) {
  const std::pair<const char*, const char*> calls[] = {
      {"--with tactics", "--with: \"tactics\" is no group of this command, which has air"},
      {"--ball cricket", "--ball: \"cricket\" is not one of baseball, tennis, golf"},
      {"--tolerance 0", "--tolerance: must not be 0"},
      {"--tolerance 0.1", "--tolerance: must be from 1e-10 to 0.01 in double, not 0.1"},
      {"--tolerance 1e-6 --precision f32", "--tolerance: must be from 1e-05 to 0.01 in float"},
      {"--set spin=1,2", "a spin takes Z or X,Y,Z"},
      {"--set spin_x=1", "spin lacks its component spin_y"},
      {"--set wind_x=1", "wind lacks its component wind_y"},
  };
  const std::string file = concat(ball_header, "\n0,0,10,0,2\n");
  for (const auto& [flags, message] : calls) {
    expect_refusal(file, concat("flight in.csv --set gravity=0,0 ", flags), message);
  }
  EXPECT_EQ(run_on(file, "flight in.csv --set gravity=0,0 --tolerance 1e-5 --precision f32").status,
            0);
}

}  // namespace
}  // namespace volley::cli
