// A judge is worth something only if it refuses wrong answers. Each test spoils the reference's.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>

#include "support/rows.hpp"
#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

using support::Point;

/// A family's rows with right answers.
template <class T>
Batch<T> solved(std::string_view kernel, std::string_view family) {
  Batch<T> batch = make_family<T>({kernel, family}, 200, 3);
  solve(batch, Solver::reference);
  return batch;
}

template <class T>
bool has_status(const Batch<T>& batch, std::size_t row, Status status) {
  return batch.outputs.get("status", row) == static_cast<double>(status);
}

/// `plant` says whether it spoilt a row. Those rows, and no others, must be faults.
template <class T>
void expect_caught(Batch<T> batch, const std::function<bool(Batch<T>&, std::size_t)>& plant) {
  std::vector<bool> planted(batch.rows());
  std::vector<bool> caught(batch.rows());
  for (std::size_t row = 0; row < batch.rows(); ++row) planted[row] = plant(batch, row);
  ASSERT_NE(planted, caught) << "nothing was planted";
  for (const Fault& fault : judge(batch, Solver::reference).faults) caught[fault.row] = true;
  EXPECT_EQ(caught, planted);
}

template <class T>
void copy_outputs(const Batch<T>& from, Batch<T>& to, std::size_t row) {
  for (const schema::Field& field : to.outputs.table()) {
    if (field.width() == 3) {
      to.outputs.set(field.name, row, from.outputs.point(field.name, row));
    } else {
      to.outputs.set(field.name, row, from.outputs.get(field.name, row));
    }
  }
}

/// Plants the answers of a solver that misreads an input, wherever `telling` differs for it.
template <class T>
void expect_misreading_caught(const Batch<T>& right, std::string_view input, double value,
                              std::string_view telling) {
  SCOPED_TRACE(input);
  Batch<T> wrong = right;
  for (std::size_t row = 0; row < wrong.rows(); ++row) wrong.inputs.set(input, row, value);
  solve(wrong, Solver::reference);
  expect_caught<T>(right, [&](Batch<T>& batch, std::size_t row) {
    if (wrong.outputs.get(telling, row) == right.outputs.get(telling, row)) return false;
    copy_outputs(wrong, batch, row);
    return true;
  });
}

template <class T>
void expect_each_output_checked(const Batch<T>& right, double error) {
  for (const schema::Field& field : right.outputs.table()) {
    if (field.element != schema::Element::real) continue;
    for (const double change : {error, std::nan("")}) {
      SCOPED_TRACE(field.name + (" + " + std::to_string(change)));
      expect_caught<T>(right, [&](Batch<T>& batch, std::size_t row) {
        const double value = batch.outputs.get(field.name, row);
        if (std::isinf(value)) return false;
        if (field.width() == 1) {
          batch.outputs.set(field.name, row, value + change * (1 + std::abs(value)));
        } else {
          const Point point = batch.outputs.point(field.name, row);
          batch.outputs.set(field.name, row, point + Point{change * (1 + length(point)), 0, 0});
        }
        return true;
      });
    }
  }
}

/// One hit, exact in any precision, whose S is 4 at contact and whose gap closes at a rate of 1.
template <class T>
Batch<T> head_on(std::string_view kernel, bool rigid = false) {
  Batch<T> batch(kernel, 1);
  if (kernel == "intercept") {
    batch.inputs.add("shooter_position");
    batch.inputs.set("target_position", 0, Point{2, 0, 0});
    batch.inputs.set("speed", 0, 1);
    return batch;
  }
  batch.inputs.add("knob_from");
  batch.inputs.add("knob_to");
  batch.inputs.set("tip_from", 0, Point{3, 0, 0});
  batch.inputs.set("tip_to", 0, Point{3, 0, 0});
  batch.inputs.set("ball_from", 0, Point{1, 1.5, 0});
  batch.inputs.set("ball_to", 0, Point{1, 0.5, 0});
  batch.inputs.set("ball_radius", 0, 0.5);
  batch.inputs.set("bat_radius", 0, 0.5);
  batch.inputs.set("duration", 0, 1);
  batch.inputs.set_option("motion", rigid ? 1 : 0);
  return batch;
}

template <class T>
class PlantedFaults : public testing::Test {
 protected:
  static constexpr double eps = std::numeric_limits<T>::epsilon();
  static constexpr double slight = std::is_same_v<T, float> ? 0.02 : 1e-10;
};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(PlantedFaults, Precisions, );

TYPED_TEST(PlantedFaults, InEachOutput) {
  expect_each_output_checked(solved<TypeParam>("intercept", "ordinary"), this->slight);
  expect_each_output_checked(solved<TypeParam>("bat_ball", "near"), this->slight);
  expect_each_output_checked(solved<TypeParam>("bat_ball", "rigid_near"), this->slight * 10);
  expect_each_output_checked(solved<TypeParam>("select_target", "ordinary"), this->slight);
}

TYPED_TEST(PlantedFaults, InTheStatus) {
  const auto shots = solved<TypeParam>("intercept", "gun_options");
  expect_misreading_caught(shots, "max_time", 0, "status");
  expect_misreading_caught(shots, "max_time", schema::infinity, "status");
  expect_misreading_caught(shots, "barrel", 0, "status");
  expect_misreading_caught(shots, "barrel", 1e4, "status");
  expect_misreading_caught(shots, "speed", -1, "status");
  for (const char* family : {"near", "rigid_near"}) {
    const auto swings = solved<TypeParam>("bat_ball", family);
    expect_misreading_caught(swings, "ball_radius", 0, "status");
    expect_misreading_caught(swings, "ball_radius", 0.1, "status");
    expect_misreading_caught(swings, "duration", 0, "status");
  }
}

TYPED_TEST(PlantedFaults, InABadRow) {
  for (const char* kernel : {"intercept", "bat_ball", "select_target"}) {
    const bool is_swing = kernel == std::string_view("bat_ball");
    expect_caught<TypeParam>(solved<TypeParam>(kernel, is_swing ? "near" : "ordinary"),
                             [&](auto& batch, std::size_t row) {
                               batch.inputs.set(is_swing ? "bat_radius" : "delay", row, -1e-30);
                               return true;
                             });
  }
}

TYPED_TEST(PlantedFaults, InTheChoiceOfTarget) {
  const auto battle = solved<TypeParam>("select_target", "teams_and_ranges");
  expect_misreading_caught(battle, "target_mask", 1, "target");
  expect_misreading_caught(battle, "min_range", 0, "target");
  expect_misreading_caught(battle, "max_range", schema::infinity, "target");
  expect_misreading_caught(battle, "exclude", -1, "target");

  // The second best, which in this family often ties with the best.
  const auto right = solved<TypeParam>("select_target", "ties");
  auto wrong = right;
  support::write_input(wrong.inputs, "exclude", {support::read_column(right.outputs, "target")});
  solve(wrong, Solver::reference);
  expect_caught<TypeParam>(right, [&](auto& batch, std::size_t row) {
    copy_outputs(wrong, batch, row);
    return !has_status(right, row, Status::miss);
  });
}

TYPED_TEST(PlantedFaults, InTheSignOfZero) {
  auto batch = head_on<TypeParam>("intercept");
  solve(batch, Solver::reference);
  batch.outputs.set("direction", 0, Point{1, -0.0, 0});
  EXPECT_EQ(judge(batch).faults.at(0).cause, "direction is NaN or -0");
}

TYPED_TEST(PlantedFaults, AtTheLaterRoot) {
  auto batch = head_on<TypeParam>("intercept");
  batch.inputs.set("target_velocity", 0, Point{-3, 0, 0});
  solve(batch, Solver::reference);
  batch.outputs.set("time", 0, 1);
  for (const char* output : {"direction", "impact", "aim_point"}) {
    batch.outputs.set(output, 0, Point{-1, 0, 0});
  }
  EXPECT_TRUE(judge(batch).faults.at(0).cause.starts_with("missed an earlier hit"));
}

TYPED_TEST(PlantedFaults, JustPastTheToleranceAndNotBefore) {
  for (const auto& [right, allowed] : {std::pair{head_on<TypeParam>("intercept"), 32.0},
                                       std::pair{head_on<TypeParam>("bat_ball"), 32.0},
                                       std::pair{head_on<TypeParam>("bat_ball", true), 256.0}}) {
    for (const double share : {-1.125, -0.875, 0.875, 1.125}) {
      auto batch = right;
      solve(batch, Solver::reference);
      const double error = share * allowed * this->eps * 4;
      batch.outputs.set("time", 0, batch.outputs.get("time", 0) + error);
      const Verdict verdict = judge(batch);
      EXPECT_EQ(verdict.faults.empty(), std::abs(share) < 1) << describe(batch, verdict);
      EXPECT_NEAR(verdict.worst_eps, std::abs(share) * allowed, allowed / 16);
    }
  }
}

TYPED_TEST(PlantedFaults, InAGrazeJustDeeperThanTheTolerance) {
  for (const bool rigid : {false, true}) {
    for (const double share : {0.875, 1.125}) {
      const double depth = share * (rigid ? 256 : 32) * this->eps * 4;
      auto batch = head_on<TypeParam>("bat_ball", rigid);
      batch.inputs.set("tip_to", 0, Point{0, 3, 0});
      batch.inputs.set("ball_from", 0, Point{1, 0.5, 2});
      batch.inputs.set("ball_to", 0, Point{1, 0.5, 2});
      solve(batch, Solver::reference);
      ASSERT_TRUE(has_status(batch, 0, Status::miss));
      for (const char* ball : {"ball_from", "ball_to"}) {
        batch.inputs.set(ball, 0, Point{1, 0.5, 1 - depth});
      }
      EXPECT_EQ(judge(batch).faults.empty(), share < 1);
    }
  }
}

}  // namespace
}  // namespace volley::judging
