// Searches for each kernel's slowest row, and can record it as a benchmark's workload.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>
#include <tuple>

#include "tests/worst_rows/arguments.hpp"
#include "tests/worst_rows/search.hpp"

namespace volley::worst {
namespace {

constexpr const char* usage =
    R"(usage: volley_worst_rows [--kernel NAME] [--against NAME] [--scope plain|at-large]
                         [--from ROW] [--seconds S] [--seed N] [--record]

Climbs from the hard families towards the row whose copies take longest, for each kernel, medium,
scope and precision, and prints its cost in rows of an ordinary workload.

  --kernel NAME   only this one, named as in the benchmarks
  --against NAME  only the searches that are measured against this workload, such as lobs_air
  --scope SCOPE   only one of these:
                    plain     no row that denormals slow down; in air, exact at the default tolerance
                    at-large  in a vacuum, any row; in air, any integrator and tolerance
  --from ROW      start from this row alone, written as the search prints it; needs --kernel
  --seconds S     of CPU time for each search; 0 only measures the starting rows [10]
  --seed N        [1]
  --record        keep the rows in support/workloads/worst_rows.inc, for scripts/bench
)";

using support::Scope;

struct Request {
  std::string kernel;
  std::string against;
  std::vector<Scope> scopes{Scope::plain, Scope::at_large};
  Plan plan;
  bool record{};
};

Scope scope_named(const std::string& name) {
  if (name != "plain" && name != "at-large")
    throw std::invalid_argument("--scope needs plain or at-large");
  return name == "plain" ? Scope::plain : Scope::at_large;
}

Request read_request(const std::vector<std::string>& arguments) {
  Request request;
  each_flag(arguments, [&](const std::string& flag, const auto& value) {
    if (flag == "--record") {
      request.record = true;
    } else if (flag == "--kernel") {
      request.kernel = value();
    } else if (flag == "--against") {
      request.against = value();
    } else if (flag == "--scope") {
      request.scopes = {scope_named(value())};
    } else if (flag == "--from") {
      request.plan.from = value();
    } else if (flag == "--seconds") {
      request.plan.seconds = number_after(flag, value());
    } else if (flag == "--seed") {
      request.plan.seed = static_cast<std::uint64_t>(number_after(flag, value()));
    } else {
      throw std::invalid_argument("unknown argument " + flag);
    }
  });
  if (!request.plan.from.empty() && request.kernel.empty())
    throw std::invalid_argument("--from needs --kernel");
  return request;
}

/// The new rows take the place of those recorded for the same workloads.
void record(std::vector<support::WorstRow> rows) {
  const auto key = [](const support::WorstRow& row) {
    return std::tie(row.kernel, row.baseline, row.precision, row.scope);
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
         << "\", Scope::" << (row.scope == Scope::plain ? "plain" : "at_large") << ", "
         << row.copies << ",\n \"" << row.inputs << "\"},\n";
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void print(const Finding& found) {
  const support::WorstRow& row = found.row;
  std::printf("%s %s%s: %.0f ns, %.0f rows of %s%s\n  %s\n", row.kernel.c_str(),
              row.precision.c_str(), row.scope == Scope::plain ? "" : " at large", found.ns,
              found.ns / found.baseline_ns, row.baseline.c_str(), found.invalid ? ", invalid" : "",
              row.inputs.c_str());
  std::fflush(stdout);
}

void search(const Request& request) {
  std::vector<support::WorstRow> rows;
  for (const support::Workload& baseline : baselines()) {
    if (!request.kernel.empty() && baseline.kernel != request.kernel) continue;
    if (!request.against.empty() && baseline.name != request.against) continue;
    for (const Scope scope : request.scopes) {
      for (const auto find : {find_slowest_row<float>, find_slowest_row<double>}) {
        const std::optional<Finding> found = find(baseline, scope, request.plan);
        if (!found) continue;
        print(*found);
        rows.push_back(found->row);
      }
    }
  }
  if (rows.empty()) throw std::invalid_argument("no search fits these arguments");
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
