// Searches for each kernel's slowest row, and can record it as a benchmark's workload.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>
#include <tuple>

#include "tests/worst_rows/search.hpp"

namespace volley::worst {
namespace {

constexpr const char* usage =
    R"(usage: volley_worst_rows [--kernel NAME] [--seconds S] [--seed N] [--record]

Climbs from the hard families towards the row whose copies take longest, for each kernel and
precision, and prints its cost in rows of the kernel's usual workload.

  --kernel NAME  only this one, named as in the benchmarks
  --seconds S    for each kernel and precision [20]
  --seed N       [1]
  --record       keep the rows in support/workloads/worst_rows.inc, for scripts/bench
)";

struct Request {
  std::string kernel;
  double seconds = 20;
  std::uint64_t seed = 1;
  bool record{};
};

double number_after(const std::string& flag, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !(value >= 0 && value < 1e15))
    throw std::invalid_argument(flag + " needs a number that is 0 or more");
  return value;
}

Request read_request(const std::vector<std::string>& arguments) {
  Request request;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    const auto value = [&] {
      if (++i == arguments.size()) throw std::invalid_argument(flag + " needs a value");
      return arguments[i];
    };
    if (flag == "--record") {
      request.record = true;
    } else if (flag == "--kernel") {
      request.kernel = value();
    } else if (flag == "--seconds") {
      request.seconds = number_after(flag, value());
    } else if (flag == "--seed") {
      request.seed = static_cast<std::uint64_t>(number_after(flag, value()));
    } else {
      throw std::invalid_argument("unknown argument " + flag);
    }
  }
  return request;
}

/// The new rows take the place of those recorded for the same workloads.
void record(std::vector<support::WorstRow> rows) {
  const auto key = [](const support::WorstRow& row) {
    return std::tie(row.kernel, row.baseline, row.precision);
  };
  rows.insert(rows.end(), support::worst_rows().begin(), support::worst_rows().end());
  std::ranges::stable_sort(rows, {}, key);
  const auto same = [&](const auto& a, const auto& b) { return key(a) == key(b); };
  rows.erase(std::unique(rows.begin(), rows.end(), same), rows.end());

  const std::string path = VOLLEY_SOURCE_DIR "/support/workloads/worst_rows.inc";
  std::ofstream file(path);
  file << "// Written by scripts/worst-rows --record.\n";
  for (const support::WorstRow& row : rows) {
    file << "{\"" << row.kernel << "\", \"" << row.baseline << "\", \"" << row.precision
         << "\",\n \"" << row.inputs << "\"},\n";
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void search(const Request& request) {
  std::vector<support::WorstRow> rows;
  for (const support::Workload& baseline : baselines()) {
    if (!request.kernel.empty() && baseline.kernel != request.kernel) continue;
    for (const auto find : {find_slowest_row<float>, find_slowest_row<double>}) {
      const Finding found = find(baseline, request.seconds, request.seed);
      std::printf("%s %s: %.0f ns, %.0f rows of %s%s\n  %s\n", found.row.kernel.c_str(),
                  found.row.precision.c_str(), found.ns, found.ns / found.baseline_ns,
                  found.row.baseline.c_str(), found.invalid ? ", invalid" : "",
                  found.row.inputs.c_str());
      std::fflush(stdout);
      rows.push_back(found.row);
    }
  }
  if (rows.empty()) throw std::invalid_argument("no kernel " + request.kernel);
  if (request.record) record(rows);
}

}  // namespace
}  // namespace volley::worst

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (std::ranges::count(arguments, "--help") > 0) {
    std::fputs(volley::worst::usage, stdout);
    return 0;
  }
  try {
    volley::worst::search(volley::worst::read_request(arguments));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "volley_worst_rows: %s; see --help\n", error.what());
    return 2;
  }
}
