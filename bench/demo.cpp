// volley_demo: one frame of a large game, solved by Volley and checked against scalar_ref; then
// the chain of calls from a pitch to the catch.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "bench/referee/referee.hpp"
#include "examples/at_bat.hpp"
#include "support/reference/reference.hpp"
#include "support/workloads/workloads.hpp"

namespace volley::bench {
namespace {

constexpr std::size_t rows = 100'000;
constexpr double frame_ms = 1000.0 / 30;

template <class Work>
double median_ms(std::size_t repeats, Work work) {
  std::vector<double> times(repeats);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[repeats / 2];
}

std::size_t count_status(const support::Batch<float>& batch, Status status) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    count += status_of(batch.outputs, row) == status ? 1 : 0;
  }
  return count;
}

/// Prints how the answers compare with the reference's, and returns the number that are wrong.
std::size_t report_agreement(const support::Workload& workload,
                             const support::Batch<float>& batch) {
  const Referee referee(workload, batch, rows);
  const std::vector<std::size_t> wrong_rows = referee.wrong_rows(batch.outputs);
  std::size_t agree = 0;
  std::size_t borderline = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    if (std::ranges::binary_search(wrong_rows, row)) continue;
    ++(status_of(batch.outputs, row) == status_of(referee.expected(), row) ? agree : borderline);
  }
  const std::size_t wrong = wrong_rows.size();
  std::printf("  agreement  %zu of %zu rows agree with scalar_ref", agree, rows);
  if (borderline > 0) std::printf("; %zu differ in status, but are too close to call", borderline);
  if (wrong > 0) std::printf("; %zu are WRONG", wrong);
  std::puts("");
  return wrong;
}

struct Outcome {
  double volley_ms, reference_ms;
  std::size_t wrong;
};

/// Both sides compute every output, in float, on one thread.
Outcome play(const char* kernel, const char* what) {
  auto batch = support::make_workload<float>(kernel, support::usual_workload(kernel), rows, 1);
  support::Reference<float> reference(batch);
  const double volley_ms = median_ms(31, [&] { batch.run(); });
  const double reference_ms = median_ms(3, [&] { reference.solve(); });

  std::printf("\n%s: %zu %s\n", kernel, rows, what);
  std::printf("  results    %zu hit, %zu miss, %zu overlap, %zu invalid\n",
              count_status(batch, Status::hit), count_status(batch, Status::miss),
              count_status(batch, Status::overlap), count_status(batch, Status::invalid));
  const std::size_t wrong = report_agreement({kernel, support::usual_workload(kernel)}, batch);
  std::printf("  time       %.3f ms (%.1f ns a row); scalar_ref takes %.1f ms\n", volley_ms,
              volley_ms * 1e6 / rows, reference_ms);
  std::printf("  speed-up   %.1fx\n", reference_ms / volley_ms);
  return {volley_ms, reference_ms, wrong};
}

/// Fastballs, and swings that are a little off in height, timing and reach.
std::vector<game::AtBat> make_at_bats(std::size_t count) {
  std::minstd_rand random(1);
  const auto between = [&](float low, float high) { return game::uniform(random, low, high); };
  std::vector<game::AtBat> plays;
  while (plays.size() < count) {
    plays.push_back({.pitch = {{0, 1.8F, 16.8F},
                               {between(-0.4F, 0.4F), between(-2, -1), between(-44, -39)},
                               {between(150, 260), between(-100, 100), 0}},
                     .undercut = between(-0.015F, 0.04F),
                     .early = between(-0.35F, 0.35F),
                     .aim_along = between(0.6F, 0.92F)});
  }
  return plays;
}

void play_at_bats() {
  std::vector<game::AtBat> plays = make_at_bats(10'000);
  game::AtBats at_bats(plays);
  std::printf("\nFrom the pitch to the catch: %zu at-bats, on the game's own structs\n",
              plays.size());
  double total_ms = 0;
  const auto time = [&](const char* kernel, const char* what, void (game::AtBats::*stage)()) {
    const double ms = median_ms(5, [&] { (at_bats.*stage)(); });
    std::printf("  %-9s %6.2f ms  %s\n", kernel, ms, what);
    total_ms += ms;
  };
  time("crossing", "a spinning pitch flies to the plate", &game::AtBats::pitch);
  time("bat_ball", "a rigid swing meets it", &game::AtBats::swing);
  time("bounce", "it leaves the bat", &game::AtBats::bounce);
  time("crossing", "it flies to the ground, with drag and lift", &game::AtBats::fly);
  time("reach", "each of nine fielders runs for it", &game::AtBats::field);

  std::size_t hits = 0;
  std::size_t catches = 0;
  float longest = 0;
  for (const game::AtBat& play : plays) {
    if (play.contact != Status::hit) continue;
    ++hits;
    catches += play.caught_by != nullptr ? 1 : 0;
    longest = std::max(longest, length(play.landing));
  }
  std::printf("  in all    %6.2f ms  %zu hits, of which %zu are caught; the longest flies %.0f m\n",
              total_ms, hits, catches, longest);
}

}  // namespace
}  // namespace volley::bench

int main() {
  using namespace volley::bench;
  std::printf("Volley %s, ISA %s, float, one thread\n", volley::version(),
              volley::isa_name(volley::best_isa()));
  const Outcome shots = play("intercept", "shooters, each leading a moving target");
  const Outcome swings = play("bat_ball", "swings, each with a ball passing close");

  const double used_ms = shots.volley_ms + swings.volley_ms;
  std::printf("\nTogether %.2f ms, or %.1f%% of a %.1f ms frame; scalar_ref would use %.0f%%.\n",
              used_ms, 100 * used_ms / frame_ms, frame_ms,
              100 * (shots.reference_ms + swings.reference_ms) / frame_ms);
  std::puts(
      "A row agrees if its status, time and direction or normal are those of scalar_ref in\n"
      "double, allowing 0.01% of a shot's speed and 0.02 mm of a ball's radius.\n"
      "scalar_ref is written to be plain, not fast; scripts/bench compares with tuned peers.");
  play_at_bats();
  if (shots.wrong + swings.wrong == 0) return 0;
  std::fprintf(stderr, "volley_demo: %zu rows disagree with scalar_ref\n",
               shots.wrong + swings.wrong);
  return 1;
}
