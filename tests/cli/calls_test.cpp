// Commands, flags and help.
#include "cli/command/help.hpp"
#include "schema/catalog.hpp"
#include "tests/cli/program.hpp"
#include "volley/call.hpp"

namespace volley::cli {
namespace {

using CliCalls = ProgramTest;

TEST_F(CliCalls, InfoListsTheUsableIsas) {
  std::string expected = concat("volley ", version(), "\nisas:");
  for (const Isa isa : available_isas()) expected += concat(" ", isa_name(isa));
  const Outcome outcome = run("info");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.output, expected + "\n"));
  EXPECT_EQ(run("--version").output, concat("volley ", version(), "\n"));
}

TEST_F(CliCalls, HelpNamesEveryKernelAndField) {
  const std::string overview = run("--help").output;
  for (const schema::CatalogEntry& entry : schema::catalog) {
    const std::string command = command_name(entry.kernel->name);
    EXPECT_TRUE(contains(overview, concat("\n  ", command, " ")));
    const Outcome help = run(command + " --help");
    EXPECT_EQ(help.status, 0);
    for (const schema::Table& table : {entry.kernel->inputs, entry.kernel->outputs}) {
      for (const schema::Field& field : table) {
        EXPECT_TRUE(contains(help.output, concat(field.width() == 0 ? "--" : "\n  ", field.name)));
      }
    }
  }
  EXPECT_TRUE(contains(replaced(run("bat_ball -h").output, " ", ""), "knob_radius[bat_radius]"));
  EXPECT_TRUE(contains(run("select-target -h").output, "target_layers"));
}

TEST_F(CliCalls, SetOverridesAColumnAndSaysSo) {
  const Outcome outcome =
      run_on(concat(shot_header, "\n0,0,100,0,fast\n"), "intercept --set speed=50 in.csv");
  EXPECT_EQ(outcome.output, concat(aim_header, aim_row));
  EXPECT_EQ(outcome.errors,
            "volley: in.csv: line 1, column 5 (speed): ignored, as --set gives the value\n");
}

TEST_F(CliCalls, SetTakesWords) {
  const Outcome outcome = run_on(concat(shot_header, "\n0,0,0,15,20\n"),
                                 "ballistic in.csv --set gravity=0,-10 --set arc=high");
  EXPECT_NEAR(std::stod(split(split(outcome.output, '\n').at(1), ',').at(1)), 3, 1e-12);
}

TEST_F(CliCalls, ColumnReadsOtherNames) {
  const Outcome outcome =
      run_on("speed,v,V,zero,Far X,far_y\n1,2,50,0,100,0\n",
             "intercept in.csv --column speed=V --column shooter_position=zero,zero "
             "--column target_position_x=far_x --column=target_position_y=far_y");
  EXPECT_EQ(outcome.output, concat(aim_header, aim_row));
  EXPECT_EQ(outcome.errors, "");
}

TEST_F(CliCalls, ResultsAre2dUnlessAnInputHasAZ) {
  const auto header_with = [&](std::string_view content, const char* sets) {
    return split(run_on(content, concat("intercept in.csv --set ", sets)).output, '\n').at(0);
  };
  EXPECT_EQ(header_with(shot_header, "target_velocity=0,1,0") + '\n', aim_header);
  EXPECT_TRUE(contains(header_with(shot_header, "target_velocity=0,0,1"), "direction_z"));
  EXPECT_TRUE(contains(header_with("speed", "shooter_position=0,0,0 --set target_position=1,0,0"),
                       "direction_z"));
}

TEST_F(CliCalls, BadOnesAreRefusedByName) {
  const std::pair<const char*, const char*> calls[] = {
      {"", "no command is given; choose from intercept, ballistic, bat-ball"},
      {"aim in.csv", "\"aim\" is no command"},
      {"intercept", "FILE is required"},
      {"select-target in.csv", "TARGETS is required"},
      {"select-target - -", "only one of the two files can be standard input"},
      {"roots in.csv extra.csv", "extra.csv"},
      {"intercept in.csv --motion rigid", "--motion"},
      {"intercept in.csv --precision f16", "--precision: \"f16\" is not f32 or f64"},
      {"intercept in.csv --isa mmx", "--isa: \"mmx\" is not one of those usable here: portable"},
      {"intercept in.csv --threads -2", "--threads: must be a count"},
      {"intercept in.csv --threads 1.5", "--threads: the value must be a whole number"},
      {"intercept in.csv --set speed", "--set \"speed\": expected NAME=VALUE"},
      {"intercept in.csv --set sped=1", "--set sped: there is no such input"},
      {"intercept in.csv --set speed=", "--set speed: the value is empty"},
      {"intercept in.csv --set speed=fast", "--set speed: \"fast\" is not a number"},
      {"intercept in.csv --set speed=1,234", "--set speed: \"1,234\" is not one value"},
      {"intercept in.csv --set speed=1e999", "--set speed: the value is too large for f64"},
      {"intercept in.csv --set target_velocity=1", "a vector takes X,Y or X,Y,Z"},
      {"intercept in.csv --set target_velocity=1,2", "lacks its component target_velocity_z"},
      {"intercept in.csv --set speed=1 --column speed=case", "speed is given twice"},
      {"intercept in.csv --set target_index=0", "--set target_index: target_index picks a row"},
      {"intercept in.csv --column delay=wait",
       "line 1: the header has no column \"wait\" for delay"},
      {"ballistic in.csv", "no column gravity_x, gravity_y"},
      {"ballistic in.csv --set arc=flat", "--set arc: \"flat\" is not one of low, high"},
      {"ballistic in.csv --set step=0.1", "give it as --step"},
      {"ballistic in.csv --integrator verlet",
       "--integrator: \"verlet\" is not one of exact, physx"},
      {"ballistic in.csv --integrator godot", "--step: the godot integrator needs"},
      {"ballistic in.csv --step 0.02", "--step: the exact integrator takes no step"},
      {"bat-ball in.csv --motion rigid --pivot -1.5", "--pivot: must be from -1 to 2"},
      {"budget --hz 0", "--hz: must be from 1 to 1000"},
      {"budget --share 10", "--share: must be from 0.0001 to 1"},
      {"budget --kernel aim", "--kernel: \"aim\" is not one of intercept"},
  };
  const std::string file = read_file(case_path("ballistic"));
  for (const auto& [arguments, message] : calls) {
    expect_refusal(replaced(file, "gravity", "pull"), arguments, message);
  }
}

TEST_F(CliCalls, BudgetMeasuresEveryKernelAndTheRigidSwing) {
  const Outcome outcome = run("budget --seconds 0.5 --hz 240 --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors, "");
  for (const schema::CatalogEntry& entry : schema::catalog) {
    EXPECT_TRUE(contains(outcome.output, concat("\"kernel\": \"", entry.kernel->name, "\"")));
  }
  EXPECT_TRUE(contains(outcome.output, "\"kernel\": \"bat_ball_rigid\""));
}

TEST_F(CliCalls, BudgetTakesOneKernel) {
  const std::string table =
      run("budget --seconds 0.1 --kernel intercept --precision f64 --isa portable --threads 9999")
          .output;
  EXPECT_TRUE(contains(table, concat("\nf64, portable, ", max_threads(), " thread")));
  EXPECT_TRUE(contains(table, "\nintercept "));
  EXPECT_FALSE(contains(table, "ballistic"));
}

}  // namespace
}  // namespace volley::cli
