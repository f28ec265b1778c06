// Every kernel through the program: known answers, and the same bits as the API.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "cli/command/help.hpp"
#include "cli/input/groups.hpp"
#include "cli/solve/library.hpp"
#include "cli/solve/rows.hpp"
#include "cli/solve/solve.hpp"
#include "support/workloads/workloads.hpp"
#include "tests/cli/program.hpp"
#include "tests/judge/case_file.hpp"

namespace volley::cli {
namespace {

using support::Batch;
using support::Columns;

template <class T>
constexpr const char* precision_flag = sizeof(T) == 4 ? " --precision f32" : " --precision f64";

template <class T>
std::string as_csv(const Columns<T>& columns) {
  std::vector<Component> components = components_of(columns.table());
  std::erase_if(components, [&](Component each) { return !columns.has(each.field->name); });
  std::string text;
  for (const Component component : components) text += component.name() + ',';
  for (std::size_t row = 0; row < columns.rows(); ++row) {
    text.back() = '\n';
    for (const auto [field, axis] : components) {
      char cell[40];
      std::snprintf(cell, sizeof cell, "%.*g,", std::numeric_limits<T>::max_digits10,
                    columns.get(field->name, row, axis));
      text += cell;
    }
  }
  text.back() = '\n';
  return text;
}

/// By the C library, which shares nothing with the program's writer.
template <class T>
double read_back(const std::string& cell, const schema::Field& field) {
  for (std::size_t word = 0; word < field.words.size(); ++word) {
    if (cell == field.words[word]) return static_cast<double>(word);
  }
  char* end = nullptr;
  const double value =
      sizeof(T) == 4 ? std::strtof(cell.c_str(), &end) : std::strtod(cell.c_str(), &end);
  return *end == '\0' && !cell.empty() && field.words.empty() ? value : std::nan("");
}

class CliKernels : public ProgramTest {
 protected:
  /// `batch` has been solved by the API, and `arguments` ask the program for the same.
  template <class T>
  void expect_same_bits(const Batch<T>& batch, const std::string& arguments) {
    SCOPED_TRACE(arguments + precision_flag<T>);
    const Outcome outcome = run(arguments + precision_flag<T>);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_EQ(outcome.errors, "");
    const std::vector<std::string> lines = split(outcome.output, '\n');
    ASSERT_EQ(lines.size(), batch.rows() + 1);
    const std::vector<Component> components = components_of(batch.kernel().outputs);
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::vector<std::string> cells = split(lines[line], ',');
      ASSERT_EQ(cells.size(), components.size());
      for (std::size_t column = 0; column < cells.size(); ++column) {
        const auto [field, axis] = components[column];
        if (line == 0) {
          ASSERT_EQ(cells[column], components[column].name());
        } else {
          ASSERT_EQ(read_back<T>(cells[column], *field),
                    batch.outputs.get(field->name, line - 1, axis))
              << field->name << " in " << lines[line];
        }
      }
    }
  }

  /// Writes the batch's files and returns the command that solves them, with its per-call options.
  template <class T>
  std::string command_for(const Batch<T>& batch) {
    write("in.csv", as_csv(batch.inputs));
    std::string command = command_name(batch.kernel().name) + " in.csv";
    if (batch.kernel().queries_set) {
      write("targets.csv", as_csv(batch.targets));
      command += " targets.csv";
    }
    for (const std::string& group : group_names(batch.kernel())) command += " --with " + group;
    for (const schema::Field& field : batch.kernel().inputs) {
      const double value = field.width() == 0 ? batch.inputs.option(field.name) : 0;
      if (value == 0) continue;
      command +=
          concat(" --", field.name, " ",
                 field.words.empty() ? rounded(value) : field.words[static_cast<int>(value)]);
    }
    return command;
  }

  template <class T>
  void expect_workloads_to_match() {
    for (const support::Workload& workload : support::workloads()) {
      Batch<T> batch = support::make_workload<T>(workload.kernel, workload.name, 100, 7);
      // Indexed targets come in a second file, which has a test of its own.
      if (batch.kernel().inputs.find("target_index") != nullptr && batch.inputs.has("target_index"))
        continue;
      if (!workload.usual && batch.kernel().inputs.find("integrator") != nullptr) {
        batch.inputs.set_option("integrator", VOLLEY_INTEGRATOR_BOX2D_2);
        batch.inputs.set_option("step", 0.02);
      }
      batch.run();
      expect_same_bits(batch, command_for(batch));
    }
  }

  void expect_known_answers(const char* name, const char* command) {
    const judging::CaseFile cases(case_path(name));
    for (const auto& [precision, tolerance] : {std::pair{"f64", 1e-9}, std::pair{"f32", 2e-4}}) {
      SCOPED_TRACE(precision);
      const Outcome outcome =
          run(concat(command, " '", case_path(name), "' --precision ", precision));
      ASSERT_EQ(outcome.status, 0) << outcome.errors;
      EXPECT_EQ(outcome.errors, "");
      const judging::CaseFile results(path("output"));
      ASSERT_EQ(results.rows(), cases.rows());
      for (const std::string& column : split(split(outcome.output, '\n')[0], ',')) {
        const std::string expected = concat("expected_", column);
        for (std::size_t row = 0; row < cases.rows() && cases.has(expected); ++row) {
          const std::string& text = cases.text(expected, row);
          if (text.empty()) continue;
          SCOPED_TRACE(concat(cases.text("case", row), ": ", column));
          if (column == "status" || text == "inf") {
            EXPECT_EQ(results.text(column, row), text);
          } else {
            const double value = cases.number(expected, row);
            EXPECT_NEAR(results.number(column, row), value,
                        tolerance * std::max(1.0, std::abs(value)));
          }
        }
      }
    }
  }
};

TEST_F(CliKernels, InterceptCases) { expect_known_answers("intercept", "intercept"); }
TEST_F(CliKernels, BallisticCases) { expect_known_answers("ballistic", "ballistic"); }
TEST_F(CliKernels, BatBallCases) { expect_known_answers("bat_ball", "bat-ball"); }
TEST_F(CliKernels, RigidCases) {
  expect_known_answers("bat_ball_rigid", "bat-ball --motion rigid");
}
TEST_F(CliKernels, CrossingCases) { expect_known_answers("crossing", "crossing"); }

TEST_F(CliKernels, GiveTheBitsOfTheApiInFloat) { expect_workloads_to_match<float>(); }
TEST_F(CliKernels, GiveTheBitsOfTheApiInDouble) { expect_workloads_to_match<double>(); }

TEST_F(CliKernels, GiveTheSameBitsAcrossChunksThreadsAndIsas) {
  Batch<float> batch = support::make_workload<float>("intercept", "shots", chunk_rows + 3, 7);
  batch.run();
  const std::string command = command_for(batch);
  expect_same_bits(batch, command + " --threads 2");
  const std::string expected = read_file(path("output"));
  for (const std::string& isa : usable_isa_names()) {
    EXPECT_TRUE(run(concat(command, " --precision f32 --threads all --isa ", isa)).output ==
                expected)
        << isa;
  }
}

TEST_F(CliKernels, AimAtTheTargetsThatIndicesPick) {
  write("targets.csv", "target_position_x,target_position_y\n0,50\n\n100,0\nNA,0\n");
  const std::string shooters = "shooter_position_x,shooter_position_y,target_index\n";
  const std::string command = "intercept in.csv targets.csv --set speed=50";
  const Outcome outcome = run_on(shooters + "0,0,1\n0,0,0\n0,0,-1\n0,0,3\n0,0,2\n0,0,\n", command);
  EXPECT_EQ(outcome.output, concat(aim_header, aim_row, "hit,1,0,1,0,50,0,50\n",
                                   "miss,inf,1,0,0,0,0,0\n", repeated(invalid_aim_row, 3)));
  EXPECT_TRUE(contains(outcome.errors,
                       "line 5, column 3 (target_index): 3 is out of range: targets.csv has 3"));
  EXPECT_TRUE(contains(run_on(shooters + "0,0,2", command).errors,
                       "target 2 is invalid: targets.csv: line 5, column 1 (target_position_x)"));
  expect_refusal("shooter_position_x,shooter_position_y\n", command, "no column target_index");
}

TEST_F(CliKernels, NeverIgnoreATargetIndexUnasked) {
  const std::string file = concat(shot_header, ",target_index\n0,0,0,50,50,1\n", shot_row, ",1\n");
  expect_refusal(file, "intercept in.csv", "line 1, column 6 (target_index): target_index picks");
  EXPECT_EQ(run_on(file, "intercept in.csv in.csv").output, concat(aim_header, aim_row, aim_row));
  EXPECT_EQ(run_on(file, "intercept in.csv --ignore target_index").output,
            concat(aim_header, "hit,1,0,1,0,50,0,50\n", aim_row));
}

TEST_F(CliKernels, SelectTargetReadsMasksAndPassesOverInvalidTargets) {
  const std::string header = "target_position_x,target_position_y,target_layers\n";
  write("targets.csv", header + "1,0,NA\n0,50,0b01\n100,0,0x2\n");
  const std::string command = "select-target - targets.csv --set speed=50 <in.csv";
  const Outcome outcome =
      run_on("shooter_position_x,shooter_position_y,target_mask\n0,0,-1\n0,0,2\n", command);
  EXPECT_EQ(outcome.output, concat("target,", aim_header, "1,hit,1,0,1,0,50,0,50\n2,", aim_row));
  EXPECT_EQ(outcome.errors,
            "volley: 1 invalid target of 3, passed over; the first is in targets.csv: line 2, "
            "column 3 (target_layers): the value is empty or missing\n");
  write("targets.csv", header);
  EXPECT_TRUE(contains(run(command).output, "\n-1,miss,inf,"));
}

TEST_F(CliKernels, ExplainTheFirstInvalidRow) {
  const char* ball = "--set position=0,2 --set velocity=1,0 --set gravity=0,-10";
  const std::string crossing = concat("crossing --set plane_point=0,0 ", ball);
  const std::string flight = concat("flight --set time=1 ", ball);
  const std::string swing =
      "bat-ball --motion rigid --set knob_from=0,0 --set knob_to=0,0 --set tip_from=1,0 "
      "--set ball_from=5,5 --set ball_to=5,6 --set ball_radius=0.1 --set bat_radius=0.1";
  const std::string shot = "intercept --set shooter_position=0,0 --set target_position=9,0";
  const struct {
    std::string command;
    const char* file;
    const char* cause;
  } cases[] = {
      {shot, "speed\n-2", "column 1 (speed): -2 is negative"},
      {shot, "speed\nNaN", "column 1 (speed): the value is NaN"},
      {shot, "speed,delay\ninf,inf", "column 2 (delay): the value must be finite"},
      {shot + " --precision f32", "speed\n1e39",
       "column 1 (speed): the value is too large for f32"},
      {shot + " --set barrel=-1", "speed\n1", "--set barrel: -1 is negative"},
      {replaced(shot, "intercept", "ballistic --set gravity=0,-1"), "speed,arc\n9,2",
       "column 2 (arc): the value must be one of low, high"},
      {crossing, "plane_normal_x,plane_normal_y\n0,0",
       "column 1 (plane_normal_x): plane_normal must not be the zero vector"},
      {flight + " --integrator physx --step 1/10", "drag\n9.95",
       "column 1 (drag): a drag of 9.95 takes over 99% of the velocity in one physx step of 0.1"},
      {flight + " --integrator bullet_physics --step 0.1", "drag\n1",
       "column 1 (drag): bullet_physics needs a drag below 1"},
      {concat("flight ", ball), "time\n1e200", "column 1 (time): the row's distances"},
      {swing, "duration,tip_to_x,tip_to_y\n0,0,1", "column 1 (duration): 0 must be above 0"},
      {swing, "duration,tip_to_x,tip_to_y\n1,-1,0.01",
       "column 2 (tip_to_x): the bat turns by 179.4"},
      {swing, "duration,tip_to_x,tip_to_y\n1,0,0", "column 2 (tip_to_x): tip_to equals knob_to"},
      {"roots", "c1,c0,upper\n0,0,5", "column 1 (c1): all coefficients are zero"},
      {"roots", "c1,lower,upper\n1,2,1", "column 2 (lower): lower is above upper"},
  };
  for (const auto& [command, file, cause] : cases) {
    SCOPED_TRACE(command);
    const Outcome outcome = run_on(file, command + " in.csv");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(contains(outcome.output, "\ninvalid,"));
    EXPECT_TRUE(contains(outcome.errors,
                         concat("1 invalid row of 1; the first is in in.csv: line 2, ", cause)));
  }
}

}  // namespace
}  // namespace volley::cli
