// Searches for the rows in air whose errors come nearest to their tolerance.
#include <cstdio>
#include <vector>

#include "tests/worst_rows/arguments.hpp"
#include "tests/worst_rows/error_search.hpp"

namespace volley::worst {
namespace {

constexpr const char* usage =
    R"(usage: volley_worst_errors [--kernel flight|crossing] [--trials N] [--seed N] [--show]

Climbs from the families in air towards the row whose error is the largest share of its tolerance,
at several tolerances in both precisions. The judges of volley_accuracy rate each row.

  --kernel NAME  only this one
  --trials N     rows to try in each search [20000]
  --seed N       [1]
  --show         print each worst row, and not only a faulty one

Exit status: 0 without faults, 1 with, 2 for a bad call.
)";

struct Request {
  std::vector<std::string> kernels{"flight", "crossing"};
  std::uint64_t trials = 20000;
  std::uint64_t seed = 1;
  bool show{};
  bool help{};
};

Request read_request(const std::vector<std::string>& arguments) {
  Request request;
  each_flag(arguments, [&](const std::string& flag, const auto& value) {
    if (flag == "--help" || flag == "-h") {
      request.help = true;
    } else if (flag == "--show") {
      request.show = true;
    } else if (flag == "--kernel") {
      request.kernels = {value()};
      if (request.kernels[0] != "flight" && request.kernels[0] != "crossing")
        throw std::invalid_argument("--kernel needs flight or crossing");
    } else if (flag == "--trials") {
      request.trials = static_cast<std::uint64_t>(number_after(flag, value()));
    } else if (flag == "--seed") {
      request.seed = static_cast<std::uint64_t>(number_after(flag, value()));
    } else {
      throw std::invalid_argument("unknown argument " + flag);
    }
  });
  return request;
}

/// Returns whether it found a fault.
template <class T>
bool search(const Request& request, const std::string& kernel, double tolerance) {
  const WorstError worst = find_worst_error<T>({kernel, tolerance, request.trials, request.seed});
  std::printf("%s f%zu, tolerance %g: %.2f of it as drawn, %.2f climbed%s\n", kernel.c_str(),
              8 * sizeof(T), tolerance, worst.drawn, worst.climbed,
              worst.is_fault ? ", FAULT" : "");
  if (worst.is_fault || request.show) std::puts(worst.report.c_str());
  std::fflush(stdout);
  return worst.is_fault;
}

int run(const Request& request) {
  if (request.help) {
    std::fputs(usage, stdout);
    return 0;
  }
  bool has_fault = false;
  for (const std::string& kernel : request.kernels) {
    for (const double tolerance : {1e-2, 1e-3, 1e-4, 1e-5})
      has_fault |= search<float>(request, kernel, tolerance);
    for (const double tolerance : {1e-7, 1e-10})
      has_fault |= search<double>(request, kernel, tolerance);
  }
  return has_fault ? 1 : 0;
}

}  // namespace
}  // namespace volley::worst

int main(int argc, char** argv) {
  try {
    return volley::worst::run(volley::worst::read_request({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "volley_worst_errors: %s\n", error.what());
    return 2;
  }
}
