// What the published ratios rest on: the workloads, the peers and the count of wrong answers.
#include <map>
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>

#include "bench/pool.hpp"
#include "support/reference/reference.hpp"

namespace volley::bench {
namespace {

using support::Batch;
using support::make_workload;

Batch<float> solved(std::string_view kernel, std::string_view workload, std::size_t rows) {
  Batch<float> batch = make_workload<float>(kernel, workload, rows, 1);
  batch.run();
  return batch;
}

double share(const Batch<float>& batch, Status status) {
  double count = 0;
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    count += status_of(batch.outputs, row) == status ? 1 : 0;
  }
  return count / static_cast<double>(batch.rows());
}

TEST(Workloads, AreSeededAndValid) {
  for (const support::Workload& workload : support::workloads()) {
    SCOPED_TRACE(std::string(workload.kernel) + "/" + std::string(workload.name));
    const Batch<float> batch = solved(workload.kernel, workload.name, 2000);
    EXPECT_EQ(share(batch, Status::invalid), 0);
    EXPECT_EQ(share(batch, Status::hit) > 0.1, workload.name != "far");
    EXPECT_TRUE(batch.inputs ==
                make_workload<float>(workload.kernel, workload.name, 2000, 1).inputs);
    EXPECT_FALSE(batch.inputs ==
                 make_workload<float>(workload.kernel, workload.name, 2000, 2).inputs);
  }
  EXPECT_THROW(make_workload<float>("intercept", "lobs", 1, 1), std::invalid_argument);
}

TEST(Workloads, SwingsTouchAsOftenAsDocumented) {
  EXPECT_NEAR(1 - share(solved("bat_ball", "near", 20'000), Status::miss), 0.58, 0.02);
  EXPECT_NEAR(1 - share(solved("bat_ball", "far", 50'000), Status::miss), 0.0023, 0.0007);
}

TEST(Workloads, QuarticsHaveARootWhereTheBallMeetsTheSideOfTheBat) {
  const Batch<float> swings = solved("bat_ball", "near", 1000);
  const Batch<float> quartics = make_workload<float>("roots", "near", 1000, 1);
  int contacts = 0;
  for (std::size_t row = 0; row < swings.rows(); ++row) {
    const double along = swings.outputs.get("along", row);
    if (status_of(swings.outputs, row) != Status::hit || along == 0 || along == 1) continue;
    const double time = swings.outputs.get("time", row) / swings.inputs.get("duration", row);
    double value = 0;
    for (const char* name : {"c4", "c3", "c2", "c1", "c0"}) {
      value = value * time + quartics.inputs.get(name, row);
    }
    EXPECT_NEAR(value, 0, 2e-6) << row;
    ++contacts;
  }
  EXPECT_GT(contacts, 300);
}

TEST(Workloads, ABattleHasAboutAHundredTargetsInReach) {
  const Batch<float> battle = make_workload<float>("select_target", "battle", 20'000, 1);
  constexpr std::size_t shooters = 50;
  double in_reach = 0;
  for (std::size_t target = 0; target < battle.targets.rows(); ++target) {
    const support::Point position = battle.targets.point("target_position", target);
    for (std::size_t row = 0; row < shooters; ++row) {
      in_reach += length(position - battle.inputs.point("shooter_position", row)) <= 100 ? 1 : 0;
    }
  }
  EXPECT_NEAR(in_reach / shooters, 100, 8);
}

/// Spoils one output of every hit, and expects most of them, and no other row, to be called wrong.
void expect_caught(std::string_view kernel, const char* field, double factor) {
  SCOPED_TRACE(std::string(kernel) + " " + field);
  Batch<float> batch = solved(kernel, support::usual_workload(kernel), 200);
  const Referee referee(batch, batch.rows());
  ASSERT_EQ(referee.count_wrong(batch.outputs), 0U);
  std::size_t spoilt = 0;
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    if (status_of(batch.outputs, row) != Status::hit) continue;
    if (batch.outputs.table().find(field)->width() == 3) {
      batch.outputs.set(field, row, batch.outputs.point(field, row) * factor);
    } else {
      batch.outputs.set(field, row, batch.outputs.get(field, row) * factor);
    }
    ++spoilt;
  }
  EXPECT_GT(referee.count_wrong(batch.outputs), spoilt * 9 / 10);
  EXPECT_LE(referee.count_wrong(batch.outputs), spoilt);
}

TEST(Referee, CatchesWrongAnswers) {
  for (const char* kernel : {"intercept", "ballistic", "select_target"}) {
    expect_caught(kernel, "time", 1.001);
    expect_caught(kernel, "direction", 0.99);
    expect_caught(kernel, "status", 0);
  }
  for (const char* kernel : {"bat_ball", "bat_ball_rigid"}) {
    expect_caught(kernel, "time", 0.98);
    expect_caught(kernel, "normal", -1);
    expect_caught(kernel, "status", 2);
  }
  expect_caught("roots", "root_0", 1.1);
  expect_caught("roots", "count", 0);
}

/// The share of wrong answers above which a peer is broken, rather than merely inexact.
double tolerated_share(const Case<float>& timed) {
  const std::string& name = timed.implementation.name;
  // Bullet has no linear motion, and its rigid bat is up to 2 cm from the linear one.
  if (name == "bullet") return timed.workload.kernel == "bat_ball" ? 0.25 : 0.01;
  if (name == "boost") return 0.05;
  return name == "textbook" ? 0.001 : 0;
}

TEST(Cases, EveryImplementationGivesTheReferencesAnswers) {
  std::map<std::string, int> seen;
  for (const support::Workload& workload : support::workloads()) {
    if (!workload.usual) continue;
    Pool<float> pool(workload, usual_rows, 1);
    for (const Case<float>& timed : cases_of<float>(workload)) {
      if (batch_rows(workload, timed.rows) != usual_rows) continue;
      // The reference is slow, and its own tests are elsewhere.
      if (timed.implementation.name == "scalar_ref" && workload.kernel != "intercept") continue;
      const Tally tally = pool.check(timed, 512);
      EXPECT_LE(static_cast<double>(tally.wrong),
                tolerated_share(timed) * static_cast<double>(tally.checked))
          << timed.name();
      seen[timed.implementation.name] += tally.checked > 0 ? 1 : 0;
    }
  }
  for (const char* name : {"volley_f32", "volley_f32_strided", "volley_f32_threads", "scalar_ref",
                           "textbook", "advancement", "bullet", "boost"}) {
    EXPECT_EQ(seen[name] > 0, skipped_peers().find(name) == std::string::npos) << name;
  }
}

TEST(Cases, StreamMovesTheColumnsOfAnInterceptCall) {
  Pool<float> pool({"intercept", "shots"}, usual_rows, 1);
  make_stream(pool.batches())->solve(0, 0, usual_rows);
  const Batch<float>& batch = pool.batches().front();
  const std::size_t last = usual_rows - 1;
  const support::Point velocity = batch.inputs.point("target_velocity", last);
  EXPECT_NEAR(batch.outputs.get("direction", last, 2), velocity.x + velocity.y + velocity.z, 1e-4);
  EXPECT_EQ(share(batch, Status::hit), 1);
}

}  // namespace
}  // namespace volley::bench
