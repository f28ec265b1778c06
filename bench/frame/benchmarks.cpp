#include "bench/frame/benchmarks.hpp"

#include <chrono>
#include <string>

#include <benchmark/benchmark.h>

#include "bench/frame/battle.hpp"

namespace volley::bench {
namespace {

constexpr std::size_t units = 5000;

template <class Index, class... Style>
void add(const std::string& implementation, Style... style) {
  const std::string name = "frame/battle/" + implementation + "/" + std::to_string(units);
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    Battle battle(units);
    Index index;
    // Until every stray shot of the start has been replaced by an aimed one.
    for (int frame = 0; frame < Battle::frames_of_flight; ++frame)
      battle.play_frame(index, style...);
    const auto start = std::chrono::steady_clock::now();
    for ([[maybe_unused]] const auto iteration : state) battle.play_frame(index, style...);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const double rate = static_cast<double>(state.iterations()) * units / elapsed.count();
    state.counters["items_per_second"] = rate;
    state.counters["ns_per_row"] = 1e9 / rate;
  });
}

}  // namespace

void register_frames() {
  add<TargetSet<float>>("volley_f32", Isa::automatic);
  for (const Isa isa : available_isas())
    add<TargetSet<float>>(std::string("volley_f32_") + isa_name(isa), isa);
  add<peers::Grid>("scalar");
}

}  // namespace volley::bench
