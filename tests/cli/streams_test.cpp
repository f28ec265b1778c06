// Pipes, terminals, full disks and memory.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "cli/solve/solve.hpp"
#include "tests/cli/program.hpp"

namespace volley::cli {
namespace {

std::string shots(std::size_t rows) {
  return concat(shot_header, "\n", repeated(concat(shot_row, "\n"), rows));
}

/// A pipe or a terminal. The program gets only the end that it is started with.
class Channel {
 public:
  enum class Kind { pipe, terminal };

  explicit Channel(Kind kind = Kind::pipe) {
    if (kind == Kind::pipe) {
      EXPECT_EQ(pipe(ends_), 0);
    } else if (ends_[0] = posix_openpt(O_RDWR | O_NOCTTY);
               ends_[0] >= 0 && grantpt(ends_[0]) == 0 && unlockpt(ends_[0]) == 0) {
      ends_[1] = open(ptsname(ends_[0]), O_RDWR | O_NOCTTY);
    }
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() {
    close_reading_end();
    close_writing_end();
  }

  int reading_end() const { return ends_[0]; }
  int writing_end() const { return ends_[1]; }
  void close_reading_end() { close(std::exchange(ends_[0], -1)); }
  void close_writing_end() { close(std::exchange(ends_[1], -1)); }

  /// False once the reader has gone.
  bool send(std::string_view text) const {
    const auto before = std::signal(SIGPIPE, SIG_IGN);
    const bool is_sent = write(ends_[1], text.data(), text.size()) == std::ssize(text);
    std::signal(SIGPIPE, before);
    return is_sent;
  }

  /// At least that many bytes, unless the writer goes first.
  std::string receive(std::size_t bytes = std::string::npos) const {
    std::string text;
    char piece[1 << 16];
    for (ssize_t count = 0;
         text.size() < bytes && (count = read(ends_[0], piece, sizeof piece)) > 0;) {
      text.append(piece, static_cast<std::size_t>(count));
    }
    return text;
  }

 private:
  int ends_[2] = {-1, -1};
};

class CliStreams : public ProgramTest {
 protected:
  /// What the program shows on a terminal that is its standard error.
  std::string run_on_terminal(std::string_view arguments) {
    Channel terminal(Channel::Kind::terminal);
    EXPECT_GE(terminal.writing_end(), 0);
    const int process = start(arguments, -1, -1, terminal.writing_end());
    terminal.close_writing_end();
    std::string shown = terminal.receive();
    EXPECT_EQ(finish(process).status, 0);
    return shown;
  }
};

TEST_F(CliStreams, AnswerEachRowAsItArrives) {
  Channel input;
  Channel output;
  const int process = start("intercept -", input.reading_end(), output.writing_end(), -1);
  output.close_writing_end();
  input.send(shots(1));
  EXPECT_EQ(output.receive(aim_header.size() + aim_row.size()), concat(aim_header, aim_row));
  input.send(concat(shot_row, "\r\n"));
  EXPECT_EQ(output.receive(aim_row.size()), aim_row);
  input.close_writing_end();
  EXPECT_EQ(finish(process).status, 0);
}

TEST_F(CliStreams, RefuseAnEndlessLineAtOnce) {
  for (const std::string& top : {std::string(), shots(1)}) {
    Channel input;
    const int process = start("intercept -", input.reading_end(), -1, -1);
    input.close_reading_end();
    input.send(top);
    const std::string piece(1 << 16, '1');
    std::size_t sent = 0;
    while (sent < 8 * max_record_bytes && input.send(piece)) sent += piece.size();
    input.close_writing_end();
    EXPECT_LT(sent, 3 * max_record_bytes);
    const Outcome outcome = finish(process);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.errors, top.empty() ? "input: line 1," : "input: line 3,"));
    EXPECT_TRUE(contains(outcome.errors, "the line is longer than the limit of 1 MiB"));
  }
}

TEST_F(CliStreams, ReportAFullDisk) {
  if (access("/dev/full", W_OK) != 0) GTEST_SKIP() << "no /dev/full";
  for (const std::string command : {"intercept in.csv", "info", "--help"}) {
    expect_refusal(shots(1), command + " >/dev/full", "cannot write the output: No space left");
  }
}

TEST_F(CliStreams, ReportADiskThatFillsPartWay) {
  write("in.csv", shots(2 * chunk_rows));
  const Outcome outcome = run("intercept in.csv", "trap '' XFSZ; ulimit -f 100");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.errors, "cannot write the output"));
}

TEST_F(CliStreams, EndAtAClosedPipeAsFiltersDo) {
  write("in.csv", shots(1));
  Channel output;
  output.close_reading_end();
  const Outcome quiet = finish(start("intercept in.csv", -1, output.writing_end(), -1));
  EXPECT_EQ(quiet.status, 128 + SIGPIPE);
  EXPECT_EQ(quiet.errors, "");
  const Outcome told =
      finish(start("intercept in.csv", -1, output.writing_end(), -1, "trap '' PIPE"));
  EXPECT_EQ(told.status, 2);
  EXPECT_TRUE(contains(told.errors, "cannot write the output: Broken pipe"));
}

TEST_F(CliStreams, ShowProgressOnlyOnATerminal) {
  write("in.csv", shots(2 * chunk_rows));
  const std::string shown = run_on_terminal("intercept in.csv");
  EXPECT_TRUE(shown.starts_with(concat("\r", chunk_rows, " rows, "))) << shown;
  EXPECT_TRUE(shown.ends_with("     \r")) << "it is erased at the end: " << shown;
  EXPECT_EQ(run("intercept in.csv").errors, "");
  EXPECT_TRUE(contains(run_on_terminal("budget --seconds 0.1 --kernel intercept"),
                       "\rmeasuring intercept"));
}

TEST_F(CliStreams, KeepMemoryFlat) {
  if (access("/proc/self/status", R_OK) != 0) GTEST_SKIP() << "no /proc";
  // Half of the rows are invalid, since those are tracked too.
  write("in.csv", shots(0) + repeated(concat(shot_row, "\n0,0,NA,0,1\n"), 12 * chunk_rows));
  Channel output;
  const int process = start("intercept in.csv", -1, output.writing_end(), -1);
  output.close_writing_end();
  // The program waits on the pipe while it is measured.
  const auto peak_kib_after = [&](std::size_t chunks) {
    output.receive(chunks * chunk_rows * aim_row.size());
    const std::string status = read_file(concat("/proc/", process, "/status"));
    return std::stol(status.substr(status.find("VmHWM:") + 6));
  };
  const long early = peak_kib_after(3);
  const long late = peak_kib_after(18);
  output.receive();
  EXPECT_EQ(finish(process).status, 0);
  EXPECT_LT(late - early, 1024) << "under 4 bytes a row";
}

}  // namespace
}  // namespace volley::cli
