// Runs the real program, in a folder of its own for each test.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "cli/console/message.hpp"

namespace volley::cli {

struct Outcome {
  int status{};  // as a shell gives it: 128 + N after signal N
  std::string output;
  std::string errors;
};

std::string read_file(const std::string& path);
std::string case_path(std::string_view name);
std::vector<std::string> split(std::string_view text, char separator);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::string repeated(std::string_view text, std::size_t times);
/// A cell of results that hold no quotes, by its column's name.
double number_in(const Outcome& outcome, std::string_view column, std::size_t row = 0);
testing::AssertionResult contains(const std::string& text, std::string_view part);

/// A still target 100 away and a shot of speed 50, in 2D, and what `intercept` makes of them.
inline constexpr std::string_view shot_header =
    "shooter_position_x,shooter_position_y,target_position_x,target_position_y,speed";
inline constexpr std::string_view shot_row = "0,0,100,0,50";
inline constexpr std::string_view aim_header =
    "status,time,direction_x,direction_y,impact_x,impact_y,aim_point_x,aim_point_y\n";
inline constexpr std::string_view aim_row = "hit,2,1,0,100,0,100,0\n";
inline constexpr std::string_view invalid_aim_row = "invalid,inf,0,0,0,0,0,0\n";

class ProgramTest : public testing::Test {
 protected:
  ProgramTest();
  ~ProgramTest() override;

  std::string path(std::string_view name) const { return concat(folder_, "/", name); }
  void write(std::string_view name, std::string_view content) const;

  /// `arguments` go through a shell, so they may redirect. `set_up` is run in it first.
  Outcome run(std::string_view arguments, std::string_view set_up = "") const;
  /// The same, with `content` in the file in.csv.
  Outcome run_on(std::string_view content, std::string_view arguments = "intercept in.csv") const;

  /// Status 2, no output, and `message` among the errors.
  void expect_refusal(std::string_view content, std::string_view arguments,
                      std::string_view message) const;

  /// For a test that talks to the program. A descriptor of -1 leaves that stream to `finish`.
  int start(std::string_view arguments, int input, int output, int errors,
            std::string_view set_up = "") const;
  Outcome finish(int process) const;

 private:
  std::string folder_;
};

}  // namespace volley::cli
