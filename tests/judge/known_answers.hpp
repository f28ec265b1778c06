// For tests of rows whose answers come from elsewhere.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <optional>

#include "tests/judge/case_file.hpp"
#include "tests/judge/judge.hpp"

namespace volley::judging {

using support::Point;
using Precisions = testing::Types<float, double>;
inline constexpr Solver both_solvers[] = {Solver::kernel, Solver::reference};

inline const char* name_of(Solver solver) {
  return solver == Solver::kernel ? "kernel" : "reference";
}

/// Data that belongs to others is read from the folder that VOLLEY_OUTSIDE_DATA names.
inline std::optional<CaseFile> outside_data(const std::string& name) {
  const char* folder = std::getenv("VOLLEY_OUTSIDE_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return CaseFile(std::string(folder) + '/' + name);
}

/// Solves the rows, and holds them to the accuracy promise as well.
template <class T>
Batch<T> solved(Batch<T> batch, Solver solver = Solver::kernel) {
  const Verdict verdict = solve_and_judge(batch, solver);
  EXPECT_EQ(describe(batch, verdict), "") << name_of(solver);
  return batch;
}

template <class Value>
using Fields = std::initializer_list<std::pair<std::string_view, Value>>;

template <class T>
Batch<T> one_row(std::string_view kernel, Fields<Point> vectors, Fields<double> numbers = {},
                 Fields<double> options = {}) {
  Batch<T> batch(kernel, 1);
  for (const char* origin : {"position", "shooter_position"}) {
    if (batch.inputs.table().find(origin) != nullptr) batch.inputs.add(origin);
  }
  for (const auto& [name, value] : vectors) batch.inputs.set(name, 0, value);
  for (const auto& [name, value] : numbers) batch.inputs.set(name, 0, value);
  for (const auto& [name, value] : options) batch.inputs.set_option(name, value);
  return batch;
}

/// The outputs of one row, which starts at the origin unless it says otherwise.
template <class T>
support::Columns<T> solved(std::string_view kernel, Fields<Point> vectors, Fields<double> numbers) {
  return solved(one_row<T>(kernel, vectors, numbers)).outputs;
}

/// The kernel and the reference give a file's answers: in double to 1e-10, of their 12 digits.
inline void expect_cases(std::string_view kernel, std::string_view file, std::size_t rows,
                         double float_tolerance, Fields<double> options = {}) {
  const CaseFile cases = load_cases(std::string(kernel) + '/' + std::string(file));
  ASSERT_EQ(cases.rows(), rows);
  const auto expect = [&](auto batch, double tolerance) {
    for (const auto& [name, value] : options) batch.inputs.set_option(name, value);
    for (const Solver solver : both_solvers) {
      EXPECT_EQ(cases.differences(solved(batch, solver), tolerance), "") << name_of(solver);
    }
  };
  expect(cases.batch<float>(kernel), float_tolerance);
  expect(cases.batch<double>(kernel), 1e-10);
}

/// For TEST_P, with each solver. A file instantiates it with VOLLEY_TEST_BOTH_SOLVERS.
class KnownAnswers : public testing::TestWithParam<Solver> {
 protected:
  template <class T>
  static Batch<T> solved(Batch<T> batch) {
    return judging::solved(std::move(batch), GetParam());
  }
};

#define VOLLEY_TEST_BOTH_SOLVERS(prefix)                                          \
  INSTANTIATE_TEST_SUITE_P(prefix, KnownAnswers, testing::ValuesIn(both_solvers), \
                           [](const auto& solver) { return name_of(solver.param); })

}  // namespace volley::judging
