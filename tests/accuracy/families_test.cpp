// A small share of every family, in both precisions, on every instruction set.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

template <class T>
void expect_no_fault(std::string_view kernel, Solver solver, std::size_t rows) {
  constexpr std::uint64_t seeds = 6;         // for several pivots and target sets
  constexpr std::uint64_t most_seeds = 200;  // in search of each integrator, and of a hit
  std::size_t families_run = 0;
  for (const Family& family : families()) {
    if (family.kernel != kernel) continue;
    SCOPED_TRACE(std::string(family.name) + (sizeof(T) == sizeof(float) ? " f32" : " f64"));
    ++families_run;
    // A family without hits tests little, unless that is its point.
    bool needs_hit = !family.name.ends_with("far") && !family.name.ends_with("beyond_range");
    std::set<double> integrators_left;
    if (const schema::Field* field = Batch<T>(kernel, 0).inputs.table().find("integrator")) {
      for (std::size_t word = 0; word < field->words.size(); ++word)
        integrators_left.insert(static_cast<double>(word));
    }
    for (std::uint64_t seed = 0;
         seed < seeds || ((needs_hit || !integrators_left.empty()) && seed < most_seeds); ++seed) {
      const auto count =
          static_cast<std::size_t>(std::ceil(static_cast<double>(rows) * family.share));
      Batch<T> batch = make_family<T>(family, count, seed);
      const bool is_new = !integrators_left.empty() &&
                          integrators_left.erase(batch.inputs.option("integrator")) > 0;
      if (seed >= seeds && !is_new && !needs_hit) continue;
      const Verdict verdict = solve_and_judge(batch, solver);
      EXPECT_EQ(describe(batch, verdict, 1), "");
      needs_hit = needs_hit && verdict.statuses[VOLLEY_HIT] == 0;
    }
    EXPECT_FALSE(needs_hit);
  }
  EXPECT_GT(families_run, 0U);
}

class Families : public testing::TestWithParam<schema::CatalogEntry> {};

TEST_P(Families, KernelKeepsThePromise) {
  expect_no_fault<float>(GetParam().kernel->name, Solver::kernel, 500);
  expect_no_fault<double>(GetParam().kernel->name, Solver::kernel, 100);
}

TEST_P(Families, ReferenceKeepsThePromise) {
  expect_no_fault<float>(GetParam().kernel->name, Solver::reference, 200);
  expect_no_fault<double>(GetParam().kernel->name, Solver::reference, 40);
}

INSTANTIATE_TEST_SUITE_P(Each, Families, testing::ValuesIn(schema::catalog),
                         [](const auto& instance) { return instance.param.kernel->name; });

}  // namespace
}  // namespace volley::judging
