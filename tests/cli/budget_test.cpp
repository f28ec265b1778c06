// The frame budget's method and report, on a made-up machine whose times are known.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "cli/budget/report.hpp"

namespace volley::cli {
namespace {

struct ModelClock final : Clock {
  double now() override { return time; }
  void pass_time_until(double end) override {
    is_cold = end > time;
    time = std::max(time, end);
  }

  double time = 0;
  bool is_cold = false;
};

struct ModelSubject final : Subject {
  ModelSubject(ModelClock& model_clock, double row_seconds)
      : clock(model_clock), seconds_per_row(row_seconds) {}

  void prepare(std::size_t count) override {
    rows = static_cast<double>(count);
    clock.time += rows * 100e-9;
  }
  void call() override {
    double seconds = seconds_per_row * std::pow(rows, power);
    if (clock.is_cold) {
      cold_calls.push_back(clock.time);
      seconds *= cold_factor * (cold_calls.size() % hitch_interval == 0 ? 2 : 1);
    }
    clock.time += seconds;
    clock.is_cold = false;
  }
  double growth() const override { return power; }

  ModelClock& clock;
  double seconds_per_row;
  double power = 1;
  double cold_factor = 1;
  std::size_t hitch_interval = SIZE_MAX;
  double rows = 0;
  std::vector<double> cold_calls;
};

class CliBudget : public testing::Test {
 protected:
  double rows_that_fit(Frame frame = {1.0 / 30, 0.003}, double deadline = 6) {
    Subject* const subjects[] = {&subject, &other};
    fit = measure(subjects, frame, deadline, clock)[0];
    return static_cast<double>(fit.rows);
  }

  ModelClock clock;
  ModelSubject subject{clock, 10e-9};
  ModelSubject other{clock, 500e-9};
  Fit fit{};
};

TEST_F(CliBudget, TimesTheSizeThatFitsOnOverAHundredFrames) {
  EXPECT_NEAR(rows_that_fit(), 300'000, 2);
  EXPECT_NEAR(static_cast<double>(fit.timed_rows), 300'000, 2);
  EXPECT_GT(fit.frames, 100U);
  EXPECT_LE(clock.time, 6.01);
}

TEST_F(CliBudget, CallsOnceAFrame) {
  rows_that_fit();
  const std::vector<double>& starts = subject.cold_calls;
  ASSERT_GT(starts.size(), fit.frames);
  for (std::size_t call = starts.size() - fit.frames + 1; call < starts.size(); ++call) {
    EXPECT_NEAR(starts[call] - starts[call - 1], 1.0 / 30, 1e-9);
  }
}

TEST_F(CliBudget, CountsColdCaches) {
  subject.cold_factor = 3;
  EXPECT_NEAR(rows_that_fit(), 100'000, 2);
}

TEST_F(CliBudget, CountsAHitchInEveryTwentiethFrame) {
  subject.hitch_interval = 20;
  EXPECT_NEAR(rows_that_fit(), 150'000, 2);
  EXPECT_NEAR(fit.p99, 2 * fit.median, 1e-9);
}

TEST_F(CliBudget, PassesOverASingleHitch) {
  subject.hitch_interval = 100;
  EXPECT_NEAR(rows_that_fit(), 300'000, 2);
}

TEST_F(CliBudget, FollowsQuadraticGrowth) {
  subject.power = 2;
  EXPECT_EQ(rows_that_fit(), 547);
}

TEST_F(CliBudget, IsZeroIfNoRowFits) {
  subject.seconds_per_row = 0.004;
  EXPECT_EQ(rows_that_fit(), 0);
}

TEST_F(CliBudget, KeepsItsDeadlineWithAHugeBudget) {
  EXPECT_NEAR(rows_that_fit({1, 1}, 0.5), 1e8, 1e3);
  EXPECT_LE(clock.time, 0.6);
}

TEST(CliBudgetReport, GivesTheSameFiguresAsTableAndJson) {
  const BudgetRequest request{.kernels = {}, .machine = {Precision::f32, VOLLEY_ISA_PORTABLE, 2}};
  const std::vector<KernelBudget> budgets = {
      {"roots", "near", {1234567, 1200000, 140, 0.003, 0.00324}, {1000, 300, 140, 0.0002, 0.001}}};
  EXPECT_EQ(
      budget_table(request, budgets),
      R"(Rows that fit into 3.33 ms, 10% of a frame at 30 Hz, at the 99th percentile of call time
f32, portable, 2 threads; scalar_ref on one

kernel          workload          volley    scalar_ref     ratio  frames
roots           near           1,234,567        ~1,000   1234.6x     140

~ Scaled from a batch of under half or over twice that size.
Some calls took over three times the median. Is the machine busy?
)");
  EXPECT_EQ(budget_json(request, budgets), R"({
  "hz": 30,
  "share": 0.1,
  "budget_ms": 3.33333,
  "precision": "f32",
  "isa": "portable",
  "threads": 2,
  "kernels": [
    {"kernel": "roots", "workload": "near",
     "volley": {"rows": 1234567, "timed_rows": 1200000, "frames": 140, "median_ms": 3, "p99_ms": 3.24},
     "scalar_ref": {"rows": 1000, "timed_rows": 300, "frames": 140, "median_ms": 0.2, "p99_ms": 1}}
  ]
}
)");
}

}  // namespace
}  // namespace volley::cli
