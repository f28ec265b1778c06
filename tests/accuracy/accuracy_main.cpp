// volley_accuracy: judges seeded rows of every family, for as long as asked.
#include <fnmatch.h>
#include <getopt.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "tests/judge/judge.hpp"

namespace {

using namespace volley::judging;
using Clock = std::chrono::steady_clock;

constexpr const char* usage = R"(usage: volley_accuracy [OPTION]...
Solves seeded rows on every instruction set and judges them in higher precision.

  --kernel NAME     only this kernel; NAME may hold * and ?
  --family NAME     only this family; likewise
  --precision P     only f32 or f64 [both, with a tenth of the rows in f64]
  --rows N          at least this many rows in all [1e6]
  --seed N          [1]
  --jobs N          threads [one for each core]
  --show N          faulty rows to print for each family and precision [1]
  --reference       judge scalar_ref instead of the kernels
  --by-family       a line for each family instead of each kernel
  --list            print the families

Exit status: 0 without faults, 1 with, 2 for a bad call.
)";

struct Request {
  std::string kernel = "*";
  std::string family = "*";
  std::string precision = "*";
  std::uint64_t rows = 1000000;
  std::uint64_t seed = 1;
  std::uint64_t jobs = std::max(1U, std::thread::hardware_concurrency());
  std::uint64_t show = 1;
  Solver solver = Solver::kernel;
  bool by_family = false;
  bool list = false;
  bool help = false;
};

std::uint64_t whole_number(const char* text, double least, double most) {
  char* end = nullptr;
  const double value = std::strtod(text, &end);
  if (end == text || *end != '\0' || !(value >= least && value <= most) ||
      value != std::floor(value)) {
    throw std::invalid_argument(std::string(text) + " is not a whole number in range");
  }
  return static_cast<std::uint64_t>(value);
}

Request parse(int argc, char** argv) {
  const option options[] = {
      {"kernel", 1, nullptr, 'k'}, {"family", 1, nullptr, 'f'},    {"precision", 1, nullptr, 'p'},
      {"rows", 1, nullptr, 'n'},   {"seed", 1, nullptr, 's'},      {"jobs", 1, nullptr, 'j'},
      {"show", 1, nullptr, 'w'},   {"reference", 0, nullptr, 'r'}, {"by-family", 0, nullptr, 'b'},
      {"list", 0, nullptr, 'l'},   {"help", 0, nullptr, 'h'},      {}};
  Request request;
  for (int letter = 0; (letter = getopt_long(argc, argv, "h", options, nullptr)) != -1;) {
    if (letter == '?') throw std::invalid_argument("see --help");
    if (letter == 'k') request.kernel = optarg;
    if (letter == 'f') request.family = optarg;
    if (letter == 'p') request.precision = optarg;
    if (letter == 'n') request.rows = whole_number(optarg, 1, 1e15);
    if (letter == 's') request.seed = whole_number(optarg, 0, 1e15);
    if (letter == 'j') request.jobs = whole_number(optarg, 1, 1024);
    if (letter == 'w') request.show = whole_number(optarg, 0, 1e6);
    if (letter == 'r') request.solver = Solver::reference;
    request.by_family |= letter == 'b';
    request.list |= letter == 'l';
    request.help |= letter == 'h';
  }
  if (optind < argc) throw std::invalid_argument(std::string("unexpected ") + argv[optind]);
  std::replace(request.kernel.begin(), request.kernel.end(), '-', '_');
  return request;
}

struct Tally {
  std::uint64_t rows{};
  std::uint64_t faults{};
  std::array<std::uint64_t, 4> statuses{};
  std::array<double, 2> worst{};
  double worst_in_air{};

  void add(const Verdict& verdict, std::size_t judged) {
    rows += judged;
    worst_in_air = std::max(worst_in_air, verdict.worst_in_air);
    faults += verdict.faults.size();
    for (std::size_t i = 0; i < statuses.size(); ++i) statuses[i] += verdict.statuses[i];
    for (std::size_t i = 0; i < worst.size(); ++i) {
      worst[i] = std::max(worst[i], verdict.worst_by_tolerance[i]);
    }
  }
};

/// One family in one precision.
struct Part {
  Family family;
  std::string_view precision;
  double share{};
  std::uint64_t rows{};
  std::uint64_t shown{};
};

std::vector<Part> plan(const Request& request) {
  const auto matches = [](const std::string& pattern, std::string_view name) {
    return fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
  };
  std::vector<Part> parts;
  double shares = 0;
  for (const Family& family : families()) {
    for (const Part& part :
         {Part{family, "f32", family.share * 9}, Part{family, "f64", family.share}}) {
      if (matches(request.kernel, family.kernel) && matches(request.family, family.name) &&
          matches(request.precision, part.precision)) {
        parts.push_back(part);
        shares += part.share;
      }
    }
  }
  if (parts.empty()) throw std::invalid_argument("no such kernel, family or precision; see --list");
  for (Part& part : parts) {
    part.rows = static_cast<std::uint64_t>(
        std::ceil(static_cast<double>(request.rows) * part.share / shares));
  }
  return parts;
}

class Run {
 public:
  explicit Run(const Request& request) : request_(request), parts_(plan(request)) {
    for (const Part& part : parts_) {
      total_rows_ += part.rows;
      const auto batch = static_cast<std::uint64_t>(largest_batch * part.family.share);
      rounds_ = std::max(rounds_, (part.rows + batch - 1) / batch);
    }
  }

  /// Each round takes a slice of every part, so that progress is even and faults show early.
  void work() {
    for (std::uint64_t task = next_task_++; task < rounds_ * parts_.size(); task = next_task_++) {
      Part& part = parts_[task % parts_.size()];
      const std::uint64_t round = task / parts_.size();
      const std::size_t rows = part.rows / rounds_ + (round < part.rows % rounds_ ? 1 : 0);
      const std::uint64_t seed = volley::support::Random(request_.seed).bits() + round;
      if (rows == 0) continue;
      part.precision == "f32" ? judge_batch<float>(part, rows, seed)
                              : judge_batch<double>(part, rows, seed);
    }
  }

  /// True if there was no fault.
  bool report() const {
    clear_progress();
    std::printf("%-40s %11s %5s %8s %8s %7s %9s %9s %9s\n", "", "rows", "hit", "overlap", "invalid",
                "faults", "worst/32", "worst/256", "in air/1");
    for (const auto& [name, tally] : tallies_) {
      const auto percent = [&counts = tally](int status) {
        return 100 * static_cast<double>(counts.statuses[status]) /
               static_cast<double>(counts.rows);
      };
      std::printf("%-40s %11llu %4.0f%% %7.0f%% %7.0f%% %7llu %9.3g %9.3g %9.3g\n", name.c_str(),
                  static_cast<unsigned long long>(tally.rows), percent(VOLLEY_HIT),
                  percent(VOLLEY_OVERLAP), percent(VOLLEY_INVALID),
                  static_cast<unsigned long long>(tally.faults), tally.worst[0], tally.worst[1],
                  tally.worst_in_air);
    }
    std::printf(
        "The worst errors are in eps*S, among rows that are allowed 32 and 256; in air, in "
        "tolerance*L.\n%s\n",
        summary().c_str());
    return all_.faults == 0;
  }

 private:
  // Per-call options and target sets change with each batch.
  static constexpr std::uint64_t largest_batch = 2048;

  template <class T>
  void judge_batch(Part& part, std::size_t rows, std::uint64_t seed) {
    Batch<T> batch = make_family<T>(part.family, rows, seed);
    const Verdict verdict = solve_and_judge(batch, request_.solver);
    const std::string kernel(part.family.kernel);
    const std::string family = kernel + '/' + std::string(part.family.name);
    const std::string precision = ' ' + std::string(part.precision);

    const std::lock_guard lock(mutex_);
    tallies_[(request_.by_family ? family : kernel) + precision].add(verdict, rows);
    all_.add(verdict, rows);
    if (!verdict.faults.empty() && part.shown < request_.show) {
      clear_progress();
      std::printf("# %s\n%s\n", (family + precision).c_str(),
                  describe(batch, verdict, request_.show - part.shown).c_str());
      std::fflush(stdout);
      part.shown += verdict.faults.size();
    }
    show_progress();
  }

  std::string summary() const {
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start_);
    return std::to_string(all_.rows) + " rows, " + std::to_string(all_.faults) + " faults, " +
           std::to_string(seconds.count()) + " s";
  }

  /// One line that keeps changing on a terminal; in a log, a line now and then.
  void show_progress() {
    if (Clock::now() - last_shown_ < std::chrono::milliseconds(on_terminal_ ? 200 : 30000)) return;
    last_shown_ = Clock::now();
    clear_progress();
    std::fprintf(stderr, "%d%%: %s%s", static_cast<int>(100 * all_.rows / total_rows_),
                 summary().c_str(), on_terminal_ ? "" : "\n");
  }
  void clear_progress() const {
    if (on_terminal_) std::fputs("\r\x1b[K", stderr);
  }

  const Request& request_;
  std::vector<Part> parts_;
  std::uint64_t total_rows_{};
  std::uint64_t rounds_{};
  std::atomic<std::uint64_t> next_task_{};
  std::mutex mutex_;
  std::map<std::string, Tally> tallies_;
  Tally all_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
};

}  // namespace

int main(int argc, char** argv) try {
  const Request request = parse(argc, argv);
  if (request.help) return std::fputs(usage, stdout) < 0 ? 2 : 0;
  if (request.list) {
    for (const Family& family : families()) {
      std::printf("%s %s\n", std::string(family.kernel).c_str(), std::string(family.name).c_str());
    }
    return 0;
  }
  Run run(request);
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < request.jobs) helpers.emplace_back([&] { run.work(); });
  run.work();
  for (std::thread& helper : helpers) helper.join();
  return run.report() ? 0 : 1;
} catch (const std::invalid_argument& error) {
  std::fprintf(stderr, "volley_accuracy: %s\n", error.what());
  return 2;
}
