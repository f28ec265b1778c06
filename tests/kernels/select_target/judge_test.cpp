// Planted faults must be caught.
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

TYPED_TEST(PlantedFaults, SelectTarget) {
  const auto battle = rightly_solved<TypeParam>("select_target", "ordinary");
  expect_each_output_checked(battle, this->slight);
  expect_bad_rows_caught(battle, "delay");
}

TYPED_TEST(PlantedFaults, InTheChoiceOfTarget) {
  const auto battle = rightly_solved<TypeParam>("select_target", "teams_and_ranges");
  expect_misreading_caught(battle, "target_mask", 1, "target");
  expect_misreading_caught(battle, "min_range", 0, "target");
  expect_misreading_caught(battle, "max_range", schema::infinity, "target");
  expect_misreading_caught(battle, "exclude", -1, "target");

  // The second best, which in this family often ties with the best.
  const auto right = rightly_solved<TypeParam>("select_target", "ties");
  auto wrong = right;
  support::write_input(wrong.inputs, "exclude", {support::read_column(right.outputs, "target")});
  solve(wrong, Solver::reference);
  expect_each_caught<TypeParam>(right, [&](auto& batch, std::size_t row) {
    copy_outputs(wrong, batch, row);
    return !has_status(right, row, Status::miss);
  });
}

TYPED_TEST(PlantedFaults, InTactics) {
  const auto turrets = rightly_solved<TypeParam>("select_target", "limits");
  expect_misreading_caught(turrets, "half_arc", 3, "target");
  const auto choosy = rightly_solved<TypeParam>("select_target", "preferences");
  expect_misreading_caught(choosy, "switch_cost", 0, "target");
  expect_misreading_caught(choosy, "spread_seed", 5, "target");
}

}  // namespace
}  // namespace volley::judging
