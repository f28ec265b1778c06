#include "tests/cli/program.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace volley::cli {

std::string read_file(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string case_path(std::string_view name) {
  if (name == "bat_ball_rigid") return VOLLEY_SOURCE_DIR "/tests/kernels/bat_ball/cases_rigid.csv";
  return concat(VOLLEY_SOURCE_DIR "/tests/kernels/", name, "/cases.csv");
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

double number_in(const Outcome& outcome, std::string_view column, std::size_t row) {
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  const std::vector<std::string> lines = split(outcome.output, '\n');
  const std::vector<std::string> names = split(lines.at(0), ',');
  const auto index = std::find(names.begin(), names.end(), column) - names.begin();
  return std::stod(split(lines.at(row + 1), ',').at(static_cast<std::size_t>(index)));
}

testing::AssertionResult contains(const std::string& text, std::string_view part) {
  if (text.find(part) != text.npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "expected\n  " << part << "\nin\n  " << text;
}

ProgramTest::ProgramTest() : folder_(testing::TempDir() + "volley_cli_XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
}

ProgramTest::~ProgramTest() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void ProgramTest::write(std::string_view name, std::string_view content) const {
  std::ofstream(path(name), std::ios::binary) << content;
}

int ProgramTest::start(std::string_view arguments, int input, int output, int errors,
                       std::string_view set_up) const {
  const std::string script = concat("cd '", folder_, "'\n", set_up, "\nexec '" VOLLEY_PROGRAM "' ",
                                    input < 0 ? "</dev/null " : "", output < 0 ? ">output " : "",
                                    errors < 0 ? "2>errors " : "", arguments);
  const pid_t process = fork();
  if (process < 0) throw std::runtime_error("cannot fork");
  if (process > 0) return process;
  if (input >= 0) dup2(input, STDIN_FILENO);
  if (output >= 0) dup2(output, STDOUT_FILENO);
  if (errors >= 0) dup2(errors, STDERR_FILENO);
  std::signal(SIGPIPE, SIG_DFL);
  alarm(120);  // a program that hangs fails its test
  execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
  _exit(127);
}

Outcome ProgramTest::finish(int process) const {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(path("output")), read_file(path("errors"))};
}

Outcome ProgramTest::run(std::string_view arguments, std::string_view set_up) const {
  return finish(start(arguments, -1, -1, -1, set_up));
}

Outcome ProgramTest::run_on(std::string_view content, std::string_view arguments) const {
  write("in.csv", content);
  return run(arguments);
}

void ProgramTest::expect_refusal(std::string_view content, std::string_view arguments,
                                 std::string_view message) const {
  SCOPED_TRACE(concat(arguments, " on ", printable(content)));
  const Outcome outcome = run_on(content, arguments);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.output, "");
  EXPECT_TRUE(contains(outcome.errors, message));
}

}  // namespace volley::cli
