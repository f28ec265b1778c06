// What the published ratios rest on: the workloads, the peers and the count of wrong answers.
#include <map>
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>

#include "bench/timing/pool.hpp"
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
    EXPECT_EQ(share(batch, Status::hit) > 0.1,
              workload.name != "far" && workload.name != "volleys");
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
  const Referee referee({kernel, support::usual_workload(kernel)}, batch, batch.rows());
  ASSERT_EQ(referee.wrong_rows(batch.outputs).size(), 0U);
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
  EXPECT_GT(referee.wrong_rows(batch.outputs).size(), spoilt * 9 / 10);
  EXPECT_LE(referee.wrong_rows(batch.outputs).size(), spoilt);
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

TEST(Cases, EveryImplementationGivesTheReferencesAnswers) {
  std::map<std::string, int> seen;
  for (const support::Workload& workload : support::workloads()) {
    Pool<float> pool(workload, usual_rows, 1);
    for (const Case<float>& timed : cases_of<float>(workload)) {
      const bool is_volley = timed.implementation.name.starts_with("volley");
      const bool is_plain = timed.implementation.name == "volley_f32" && timed.rows == usual_rows;
      if (is_volley && !workload.usual && !is_plain) continue;
      if (batch_rows(workload, timed.rows) != usual_rows) continue;
      // The reference is slow, and its own tests are elsewhere.
      if (timed.implementation.name == "scalar_ref" && workload.kernel != "intercept") continue;
      const Tally tally = pool.check(timed, 512);
      EXPECT_LE(static_cast<double>(tally.wrong),
                timed.implementation.tolerated_share * static_cast<double>(tally.checked))
          << timed.name();
      seen[timed.implementation.name] += tally.checked > 0 ? 1 : 0;
    }
  }
  for (const char* name : {"volley_f32", "volley_f32_strided", "scalar_ref", "textbook",
                           "vectorised", "advancement", "bullet", "boost"}) {
    EXPECT_EQ(seen[name] > 0, skipped_peers().find(name) == std::string::npos) << name;
  }
}

TEST(Cases, IndexedRowsThreadsAndABusyCoreAreChecked) {
  int found = 0;
  for (const support::Workload workload :
       {support::Workload{"intercept", "flat"}, {"intercept", "shots"}}) {
    for (const Case<float>& timed : cases_of<float>(workload)) {
      const bool is_threaded = timed.implementation.name.starts_with("volley_f32_threads");
      if (timed.rows != (is_threaded ? 65'536U : 300U)) continue;
      const Tally tally = Pool<float>(workload, timed.rows, 1).check(timed, 300);
      EXPECT_EQ(tally.checked, 300U) << timed.name();
      EXPECT_LE(static_cast<double>(tally.wrong), timed.implementation.tolerated_share * 300)
          << timed.name();
      ++found;
    }
  }
  EXPECT_GE(found, 4);
}

TEST(Cases, StreamMovesTheColumnsOfAnInterceptCall) {
  Pool<float> pool({"intercept", "shots"}, usual_rows, 1);
  for (const Case<float>& timed : cases_of<float>({"intercept", "shots"})) {
    if (timed.name() == "intercept/shots/stream/4096")
      timed.implementation.make(pool.batches())->solve(0, 0, usual_rows);
  }
  const Batch<float>& batch = pool.batches().front();
  const std::size_t last = usual_rows - 1;
  const support::Point velocity = batch.inputs.point("target_velocity", last);
  EXPECT_NEAR(batch.outputs.get("direction", last, 2), velocity.x + velocity.y + velocity.z, 1e-4);
  EXPECT_EQ(share(batch, Status::hit), 1);
}

}  // namespace
}  // namespace volley::bench
