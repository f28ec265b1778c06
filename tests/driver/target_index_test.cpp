// Aiming through `target_index` is aiming at gathered targets.
#include <cmath>

#include "tests/driver/fixture.hpp"

namespace volley::harness {

class IndexedKernel : public EveryKernel {};

namespace {

INSTANTIATE_TEST_SUITE_P(Driver, IndexedKernel, testing::Values("intercept", "ballistic"),
                         [](const auto& test) { return std::string(test.param); });

bool is_of_target(const Column& column) { return column.field->role == schema::Role::target; }

/// Shooters with an index each, and targets in arrays of their own.
struct Army {
  Army(const Sample& sample, std::size_t target_count, support::Random& random)
      : shooters(sample.pick(draw_rows(block_and_more, sample.inputs.count, random))),
        targets(sample.inputs.pick(draw_rows(target_count, sample.inputs.count, random))) {
    index().omitted = false;
    index().fill(0);
    for (std::size_t row = 0; target_count > 0 && row < block_and_more; ++row) {
      index().set(row, static_cast<double>(random.below(target_count)));
    }
  }

  Column& index() { return shooters.inputs.column("target_index"); }

  Rows gathered_answer() {
    Sample gathered = shooters;
    gathered.inputs.column("target_index").omitted = true;
    for (std::size_t slot = 0; slot < targets.columns.size(); ++slot) {
      if (!is_of_target(targets.columns[slot])) continue;
      for (std::size_t row = 0; row < block_and_more; ++row) {
        const auto target = static_cast<std::size_t>(index().get(row));
        gathered.inputs.columns[slot].set(row, targets.columns[slot].get(target));
      }
    }
    return plain_answer(gathered);
  }

  /// Valid until the next one.
  Call call(Isa isa = Isa::automatic, const Layout& layout = contiguous) {
    Call indexed(shooters, isa, layout);
    placed_targets = std::make_unique<Placement>(targets, layout);
    for (std::size_t slot = 0; slot < targets.columns.size(); ++slot) {
      if (is_of_target(targets.columns[slot])) {
        indexed.inputs.column(slot) = placed_targets->column(slot);
      }
    }
    return indexed;
  }

  Sample shooters;
  Rows targets;
  std::unique_ptr<Placement> placed_targets;
};

/// Makes every shooter a plain valid one, at 1, 1, 1.
void make_shooters_valid(Army& army) {
  for (Column& column : army.shooters.inputs.columns) {
    column.fill(column.field->required ? 1 : column.field->fallback);
  }
}

}  // namespace

TEST_P(IndexedKernel, EqualsAGather) {
  for (const Sample& sample : samples) {
    for (const std::size_t target_count : {1, 7, 1000}) {
      Army army(sample, target_count, random);
      const Rows expected = army.gathered_answer();
      for (const Isa isa : available_isas()) {
        for (const Layout& layout : {contiguous, structs, layouts[std::size(layouts) - 1]}) {
          Call call = army.call(isa, layout);
          ASSERT_TRUE(gives(call, army.shooters, expected)) << layout.name;
        }
      }
    }
  }
}

TEST_P(IndexedKernel, OneIndexServesAllRows) {
  for (const Sample& sample : samples) {
    for (const double index : {0, 4}) {
      Army army(sample, 5, random);
      army.index().fill(index);
      Call call = army.call();
      call.inputs.column("target_index") = volley_value(index);
      ASSERT_TRUE(gives(call, army.shooters, army.gathered_answer()));
    }
  }
}

TEST_P(IndexedKernel, MinusOneMissesAndOtherStraysAreInvalid) {
  for (const Sample& sample : samples) {
    for (const std::size_t target_count : {0, 1, 50}) {
      Army army(sample, target_count, random);
      make_shooters_valid(army);
      // A row without a target must not be spoiled by whichever target the driver reads for it.
      army.targets.column("target_position").fill(NAN);
      const double strays[] = {-1, -2, static_cast<double>(target_count), INT32_MAX, INT32_MIN};
      for (std::size_t row = 0; row < block_and_more; ++row) army.index().set(row, strays[row % 5]);

      const Layout guarded{.name = "guarded", .guard = Layout::Guard::after};
      const Rows answer = army.call(Isa::automatic, guarded).solve();
      for (std::size_t row = 0; row < answer.count; ++row) {
        const bool none = army.index().get(row) == -1;
        SCOPED_TRACE(sample.name + answer.describe(row));
        ASSERT_EQ(answer.column("status").get(row), none ? VOLLEY_MISS : VOLLEY_INVALID);
        ASSERT_EQ(answer.column("time").get(row), INFINITY);
        ASSERT_EQ(answer.column("direction").get(row), none ? 1 : 0);
        ASSERT_EQ(answer.column("impact").get(row), 0);
        ASSERT_EQ(answer.column("aim_point").get(row), 0);
      }
    }
  }
}

TEST_P(IndexedKernel, TargetsNeedOneKnownLength) {
  for (const std::uint64_t length : {std::uint64_t{4}, VOLLEY_UNKNOWN_LENGTH}) {
    Army army(samples.front(), 5, random);
    Call call = army.call();
    call.inputs.column("target_velocity").length = length;
    EXPECT_EQ(call.run(), VOLLEY_ERROR_LENGTH_MISMATCH);
    EXPECT_STREQ(call.error.field, "target_velocity");
  }
}

TEST_P(IndexedKernel, AnOutputMayNotReplaceAnIndexedInput) {
  Army army(samples.front(), block_and_more, random);
  Call call = army.call();
  call.outputs.column("time") = call.inputs.column("target_position");
  EXPECT_EQ(call.run(), VOLLEY_ERROR_SHARED_BYTES);
  EXPECT_STREQ(call.error.field, "time");
}

}  // namespace volley::harness
