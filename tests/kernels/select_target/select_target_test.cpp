#include <gtest/gtest.h>

#include <cstring>
#include <string>
#include <thread>

#include "battles.hpp"

namespace volley::battles {
namespace {

template <class T>
std::vector<Choice<T>> choices_of(const Battle<T>& battle, const TargetSet<T>& set,
                                  const Options& options = {}) {
  std::vector<Choice<T>> choices(battle.shooters.size(), {.target = -7});
  const Result result = battle.select(set, choices, options);
  EXPECT_TRUE(result) << result.message();
  return choices;
}

/// Returns how many shooters have a target.
template <class T>
std::size_t expect_every_pair_agrees(Battle<T> battle, TargetSet<T>& set) {
  std::vector<Choice<T>> expected;
  std::size_t chosen = 0;
  for (std::size_t row = 0; row < battle.shooters.size(); ++row) {
    expected.push_back(battle.try_every_pair(row));
    chosen += expected.back().target >= 0 ? 1 : 0;
  }
  for (const T radius : {0, 1}) {
    battle.radius = radius;
    EXPECT_TRUE(battle.build(set));
    for (const Isa isa : available_isas()) {
      const std::vector<Choice<T>> choices = choices_of(battle, set, {.isa = isa});
      for (std::size_t row = 0; row < choices.size(); ++row) {
        if (choices[row] == expected[row]) continue;
        ADD_FAILURE() << isa_name(isa) << ", " << 8 * sizeof(T) << " bits, "
                      << battle.targets.size() << " targets: shooter " << row << " chose "
                      << choices[row].target << " at " << choices[row].time << ", not "
                      << expected[row].target << " at " << expected[row].time;
        break;
      }
    }
  }
  return chosen;
}

/// --gtest_shuffle --gtest_repeat=N fights other battles on each repeat.
std::uint64_t seed() {
  const int shuffled = testing::UnitTest::GetInstance()->random_seed();
  return testing::GTEST_FLAG(shuffle) ? static_cast<std::uint64_t>(shuffled) : 1;
}

template <class T>
void check_kind(const char* kind) {
  TargetSet<T> set;  // one for all sizes, so that it grows and shrinks
  const auto large = Battle<T>::make(kind, 150, 3500, seed());
  EXPECT_GT(expect_every_pair_agrees(large, set), 10U);
  EXPECT_GT(expect_every_pair_agrees(large.with_tactics(seed() + std::strlen(kind)), set), 2U);
  for (const std::size_t targets : {17, 300, 0, 1, 16}) {
    const auto small = Battle<T>::make(kind, 41, targets, seed() + targets);
    expect_every_pair_agrees(small, set);
    expect_every_pair_agrees(small.with_tactics(seed() + targets), set);
  }
}

using SelectTargetBattle = testing::TestWithParam<const char*>;

TEST_P(SelectTargetBattle, EqualsTryingEveryPair) {
  check_kind<float>(GetParam());
  check_kind<double>(GetParam());
}

INSTANTIATE_TEST_SUITE_P(Kinds, SelectTargetBattle, testing::ValuesIn(kinds),
                         [](const auto& kind) { return std::string(kind.param); });

TEST(SelectTarget, HandlesEverySmallSizeOfEitherSide) {
  TargetSet<float> set;
  for (std::size_t size = 0; size <= 70; ++size) {
    expect_every_pair_agrees(Battle<float>::make("every_gun", size, 70 - size, size), set);
  }
}

TEST(SelectTarget, PrefersTheSoonerThenTheNearerThenTheFirst) {
  // Targets 1 to 3 are all hit after 2 seconds, and target 0 flees.
  Battle<double> battle{
      {{.speed = 10}},
      {{{5, 0, 0}, {9, 0, 0}}, {{30, 0, 0}, {-5, 0, 0}}, {{0, 20, 0}}, {{0, 0, 20}}}};
  TargetSet<double> set;
  ASSERT_TRUE(battle.build(set));
  const Choice<double> expected{2, Status::hit, 2, {0, 1, 0}, {0, 20, 0}, {0, 20, 0}};
  EXPECT_TRUE(choices_of(battle, set)[0] == expected);

  Gunner<double>& gun = battle.shooters[0];
  gun.exclude = 2;
  EXPECT_EQ(choices_of(battle, set)[0].target, 3);
  gun.min_range = gun.max_range = 30;
  EXPECT_EQ(choices_of(battle, set)[0].target, 1);
  gun = {.speed = unlimited<double>};
  EXPECT_EQ(choices_of(battle, set)[0].target, 0);
}

TEST(SelectTarget, ThreadsShareOneSet) {
  const auto battle = Battle<float>::make("every_gun", 4000, 40000, 5);
  TargetSet<float> set;
  ASSERT_TRUE(battle.build(set));
  const std::vector<Choice<float>> expected = choices_of(battle, set);
  for (std::size_t row = 0; row < expected.size(); row += 200)
    EXPECT_TRUE(expected[row] == battle.try_every_pair(row));

  ASSERT_TRUE(battle.build(set, {.threads = 2}));
  EXPECT_TRUE(choices_of(battle, set, {.threads = 2}) == expected);

  std::vector<Choice<float>> choices(expected.size());
  std::vector<std::thread> jobs;
  for (std::size_t first = 0; first < expected.size(); first += 1000) {
    jobs.emplace_back([&, first] {
      EXPECT_TRUE(battle.select(set, choices, {.rows = {first, first + 1000}}));
    });
  }
  for (std::thread& job : jobs) job.join();
  EXPECT_TRUE(choices == expected);
}

TEST(TargetSet, KeepsItsOwnCopyOfTheTargets) {
  auto battle = Battle<float>::make("field", 50, 500, 6);
  TargetSet<float> set;
  ASSERT_TRUE(battle.build(set));
  const std::vector<Choice<float>> expected = choices_of(battle, set);
  battle.targets.assign(battle.targets.size(), {});
  const TargetSet<float> moved = std::move(set);
  EXPECT_TRUE(choices_of(battle, moved) == expected);
}

void expect_error(const Result& result, Error error, const std::string& field) {
  EXPECT_EQ(result.error(), error) << result.message();
  EXPECT_EQ(result.field(), field);
}

TEST(TargetSet, MustBeBuiltBeforeAQuery) {
  const auto battle = Battle<float>::make("field", 3, 3, 7);
  std::vector<Choice<float>> choices(3, {.target = -7});
  TargetSet<float> set;
  ASSERT_EQ(set.handle(), nullptr);
  expect_error(battle.select(set, choices), Error::missing_input, "set");
  expect_error(set.build(3, {}), Error::missing_input, "target_position");
  ASSERT_NE(set.handle(), nullptr);
  expect_error(battle.select(set, choices), Error::missing_input, "set");
  EXPECT_EQ(choices[0].target, -7);
}

TEST(TargetSet, IsLeftAsItWasByABadBuild) {
  const auto battle = Battle<double>::make("field", 50, 500, 8);
  TargetSet<double> set;
  ASSERT_TRUE(battle.build(set));
  const std::vector<Choice<double>> expected = choices_of(battle, set);

  const std::vector<double> three(3);
  expect_error(set.build(4, {{three, three}}), Error::length_mismatch, "target_position");
  expect_error(set.build(3, {{three, three}}, {.rows = {0, 3}}), Error::bad_option, "rows");
  expect_error(set.build(3, {{three, three}, {}, 0.5}), Error::bad_column, "target_layers");
  expect_error(set.build(3'000'000'000, {{1, 2}}), Error::out_of_memory, "count");
  EXPECT_TRUE(choices_of(battle, set) == expected);
}

TEST(TargetSet, InCHasThePrecisionOfItsLastBuild) {
  const auto targets =
      detail::to_c<volley_target_set_inputs>(TargetSetInputs<float>{.target_position = {3, 4}});
  const auto shooters = detail::to_c<volley_select_target_inputs>(
      SelectTargetInputs<float>{.shooter_position = {0, 0}, .speed = 1});
  std::int32_t target = -7;
  const auto outputs =
      detail::to_c<volley_select_target_outputs>(SelectTargetOutputs<float>{.target = &target});
  volley_error error{sizeof error, VOLLEY_OK, {}, {}};

  EXPECT_EQ(volley_target_set_build_f32(1, nullptr, &targets, nullptr, &error),
            VOLLEY_ERROR_MISSING_INPUT);
  EXPECT_STREQ(error.field, "set");
  volley_target_set_destroy(nullptr);

  volley_target_set* set = volley_target_set_create();
  EXPECT_EQ(volley_target_set_build_f64(1, set, &targets, nullptr, nullptr), VOLLEY_OK);
  EXPECT_EQ(volley_select_target_f32(1, set, &shooters, &outputs, nullptr, &error),
            VOLLEY_ERROR_BAD_OPTION);
  EXPECT_STREQ(error.message, "set: was built in double, but this call is in float");
  EXPECT_EQ(target, -7);

  EXPECT_EQ(volley_target_set_build_f32(1, set, &targets, nullptr, nullptr), VOLLEY_OK);
  EXPECT_EQ(volley_select_target_f64(1, set, &shooters, &outputs, nullptr, nullptr),
            VOLLEY_ERROR_BAD_OPTION);
  EXPECT_EQ(volley_select_target_f32(1, set, &shooters, &outputs, nullptr, nullptr), VOLLEY_OK);
  EXPECT_EQ(target, 0);
  volley_target_set_destroy(set);
}

}  // namespace
}  // namespace volley::battles
