// A bound on the steps of the rows that hover, where a bound on their time would depend on the CPU.
#include "support/batch/rows.hpp"
#include "support/workloads/worst_rows.hpp"
#include "tests/judge/known_answers.hpp"
#include "tests/worst_rows/step_counts.hpp"

namespace volley::worst {
namespace {

using namespace judging;

constexpr int step_bound = 200;

/// Also expects each row to keep the bound.
template <class T>
int most_steps(const Batch<T>& batch) {
  int most = 0;
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    const int steps = steps_taken(batch, row);
    EXPECT_LE(steps, step_bound) << reproduction(batch, row);
    most = std::max(most, steps);
  }
  return most;
}

bool advances(std::string_view kernel) {
  return kernel.starts_with("bat_ball") || kernel == "paddle_ball";
}

template <class T>
class Steps : public testing::Test {};
TYPED_TEST_SUITE(Steps, Precisions, );

TYPED_TEST(Steps, OfBallsThatHoverByATurningBat) {
  Batch<TypeParam> batch = load_cases("bat_ball/slow_swings.csv").batch<TypeParam>("bat_ball");
  for (const int motion : {VOLLEY_MOTION_LINEAR, VOLLEY_MOTION_RIGID}) {
    batch.inputs.set_option("motion", motion);
    most_steps(solved(batch));
  }
}

TYPED_TEST(Steps, OfTheSlowestRowsFound) {
  int most = 0;
  for (const support::WorstRow& row : support::worst_rows()) {
    if (!advances(row.kernel)) continue;
    most = std::max(most, most_steps(solved(support::rounded_to<TypeParam>(copies_of(row, 1)))));
  }
  EXPECT_GT(most, 20) << "these rows no longer linger: run scripts/worst-rows --record";
}

/// A pull that matters only a hundred powers of ten later must not keep the steps short.
TEST(Steps, OfALobDoNotGrowWithTheRangeOfItsScales) {
  for (const double drag : {0.0, 1e-20}) {
    for (const bool escapes : {false, true}) {
      const Batch<double> lob =
          solved(one_row<double>("ballistic",
                                 {{"target_position", {1e-60, 0, 0}},
                                  {"target_velocity", {escapes ? 5e59 : 0, 0, 0}},
                                  {"gravity", {1e30, -1e30, 0}}},
                                 {{"speed", 1e59}, {"drag", drag}, {"arc", VOLLEY_ARC_HIGH}}));
      EXPECT_NE(lob.outputs.get("status", 0), static_cast<int>(Status::invalid));
      EXPECT_GT(steps_taken(lob, 0), 0);
      EXPECT_LE(steps_taken(lob, 0), 40) << reproduction(lob, 0);
    }
  }
}

/// Lift turns these shots in hundreds of loops. One flight is within the limit, but not dozens.
TYPED_TEST(Steps, OfASearchInAirComeFromOneBudget) {
  const auto status_of = [](std::string_view kernel, Fields<Point> vectors, Fields<double> numbers,
                            double spin = 60) {
    Batch<TypeParam> row = one_row<TypeParam>(kernel, vectors, numbers);
    row.inputs.set_all("gravity", Point{0, -9.81, 0});
    row.inputs.set_all("spin", Point{0, 0, spin});
    row.inputs.set_all("magnus", 1);
    row.run();
    return row.outputs.get("status", 0);
  };
  EXPECT_EQ(status_of("flight", {{"velocity", {10, 10, 10}}}, {{"time", 10}}), VOLLEY_HIT);
  // Among such loops, an aim may also give up before it runs out.
  int invalid_aims = 0;
  for (int spin = 60; spin < 100; ++spin) {
    invalid_aims += status_of("ballistic", {{"target_position", {5, 0, 200}}}, {{"speed", 50}},
                              spin) == int{VOLLEY_INVALID};
  }
  EXPECT_GE(invalid_aims, 5);
  EXPECT_EQ(status_of("launch", {{"target_position", {5, 0, 200}}}, {{"flight_time", 10}}),
            VOLLEY_INVALID);
}

TYPED_TEST(Steps, OfEveryFamily) {
  for (const Family& family : families()) {
    if (advances(family.kernel)) most_steps(make_family<TypeParam>(family, 300, 1));
  }
}

}  // namespace
}  // namespace volley::worst
