// volley_bench: every case as a Google Benchmark. A case's rows are made when it first runs.
#include <charconv>
#include <chrono>
#include <cstdio>
#include <exception>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include <benchmark/benchmark.h>

#include "bench/frame/benchmarks.hpp"
#include "bench/timing/pool.hpp"

namespace volley::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// Kept for repeats and for the other implementations, up to about a gigabyte in each precision.
template <class T>
Pool<T>& pool_for(const Case<T>& timed) {
  constexpr std::size_t most_rows = 8'000'000;
  static std::map<std::tuple<std::string_view, std::string_view, std::size_t>, Pool<T>> pools;
  const std::size_t rows = batch_rows(timed.workload, timed.rows);
  const std::tuple key{timed.workload.kernel, timed.workload.name, rows};
  if (!pools.contains(key)) {
    std::size_t held = rows;
    for (auto& [other, pool] : pools) held += pool.batches().size() * pool.batches().front().rows();
    if (held > most_rows) pools.clear();
  }
  return pools.try_emplace(key, timed.workload, rows).first->second;
}

template <class T>
benchmark::UserCounters count_wrong_answers(const Case<T>& timed, std::size_t limit) {
  benchmark::UserCounters counters;
  const Tally tally = pool_for(timed).check(timed, limit);
  if (tally.checked == 0) return counters;
  counters["checked"] = static_cast<double>(tally.checked);
  counters["wrong"] = static_cast<double>(tally.wrong);
  if (timed.implementation.is_compared) {
    const Disagreements found = pool_for(timed).compare_with_volley(timed, limit);
    counters["disagree"] = static_cast<double>(found.count);
    counters["settled_for_volley"] = static_cast<double>(found.for_volley);
    counters["settled_for_peer"] = static_cast<double>(found.for_peer);
  }
  return counters;
}

/// Brings the batches back into the cache, from which another benchmark's have pushed them. A
/// shared last-level cache takes several rounds to keep them, so go on for a fixed time.
template <class T>
void warm_up(Contender& contender, Batches<T> batches) {
  if (batches.size() == 1) return;
  const auto deadline = Clock::now() + std::chrono::milliseconds(10);
  for (std::size_t batch = 0; Clock::now() < deadline; batch = (batch + 1) % batches.size()) {
    contender.solve(batch, 0, batches[batch].rows());
  }
}

/// The rate is taken here because `UseRealTime` would add a suffix to the benchmark's name.
template <class T>
void time_calls(benchmark::State& state, const Case<T>& timed) {
  const Batches<T> batches = pool_for(timed).batches();
  const auto contender = timed.implementation.make(batches);
  const std::size_t rows = timed.rows;
  const std::size_t end = batches.front().rows();
  std::size_t batch = 0;
  std::size_t first = 0;

  if (!timed.implementation.name.starts_with("scalar_ref")) warm_up(*contender, batches);
  const auto start = Clock::now();
  for ([[maybe_unused]] const auto iteration : state) {
    contender->solve(batch, first, rows);
    first += rows;
    if (first + rows > end) {
      first = 0;
      batch = batch + 1 == batches.size() ? 0 : batch + 1;
    }
  }
  const std::chrono::duration<double> elapsed = Clock::now() - start;

  const double rate =
      static_cast<double>(state.iterations()) * static_cast<double>(rows) / elapsed.count();
  state.counters["items_per_second"] = rate;
  state.counters["ns_per_row"] = 1e9 / rate;
}

template <class T>
void register_cases(const std::vector<Case<T>>& cases, std::size_t check_rows) {
  for (const Case<T>& timed : cases) {
    std::optional<benchmark::UserCounters> wrong_answers;
    benchmark::RegisterBenchmark(timed.name().c_str(), [=](benchmark::State& state) mutable {
      try {
        if (!wrong_answers) wrong_answers = count_wrong_answers(timed, check_rows);
        state.counters = *wrong_answers;
        time_calls(state, timed);
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
      }
    });
  }
}

/// Takes what Google Benchmark left of the arguments. Empty after printing an error.
std::optional<std::size_t> parse_check_rows(std::span<char*> arguments) {
  constexpr std::string_view flag = "--check_rows=";
  std::size_t rows = usual_rows;
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) {
      const char* end = argument.data() + argument.size();
      const auto parsed = std::from_chars(argument.data() + flag.size(), end, rows);
      if (parsed.ec == std::errc{} && parsed.ptr == end) continue;
    }
    std::fprintf(stderr,
                 "volley_bench: cannot use '%s'. Besides the flags of --help there is "
                 "--check_rows=N,\nthe number of answers to check in each benchmark [%zu].\n",
                 argument.data(), usual_rows);
    return {};
  }
  return rows;
}

void describe_build() {
  std::string isas;
  for (const Isa isa : available_isas()) isas += std::string(" ") + isa_name(isa);
  benchmark::AddCustomContext("volley_isas", isas.substr(1));
  benchmark::AddCustomContext("volley_threads", std::to_string(max_threads()));
  benchmark::AddCustomContext("volley_compiler", VOLLEY_COMPILER);
  if (!skipped_peers().empty()) benchmark::AddCustomContext("skipped_peers", skipped_peers());
}

}  // namespace
}  // namespace volley::bench

int main(int argc, char** argv) {
  using namespace volley::bench;
  benchmark::Initialize(&argc, argv);
  const auto check_rows = parse_check_rows({argv + 1, argv + argc});
  if (!check_rows) return 2;
  describe_build();
  for (const volley::support::Workload& workload : volley::support::workloads()) {
    register_cases(cases_of<float>(workload), *check_rows);
    register_cases(cases_of<double>(workload), *check_rows);
  }
  register_cases(worst_row_cases<float>(), 0);
  register_cases(worst_row_cases<double>(), 0);
  register_frames();
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return matched > 0 ? 0 : 1;
}
