// A judge is worth something only if it refuses wrong answers. These spoil the reference's.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <limits>

#include "support/batch/rows.hpp"
#include "tests/judge/known_answers.hpp"

namespace volley::judging {

/// A family's rows with right answers.
template <class T>
Batch<T> rightly_solved(std::string_view kernel, std::string_view family) {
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
void expect_each_caught(Batch<T> batch, const std::function<bool(Batch<T>&, std::size_t)>& plant) {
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
  expect_each_caught<T>(right, [&](Batch<T>& batch, std::size_t row) {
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
      expect_each_caught<T>(right, [&](Batch<T>& batch, std::size_t row) {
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

/// Makes each row bad by a barely negative `input`, and leaves its answer.
template <class T>
void expect_bad_rows_caught(const Batch<T>& right, std::string_view input) {
  expect_each_caught<T>(right, [&](Batch<T>& batch, std::size_t row) {
    batch.inputs.set(input, row, -1e-30);
    return true;
  });
}

/// `unsolved` is one hit, exact in any precision, whose S is 4 at contact and whose gap closes at a
/// rate of 1. Its time is a fault just past `allowed` eps, and not before.
template <class T>
void expect_sharp_tolerance(const Batch<T>& unsolved, double allowed) {
  for (const double share : {-1.125, -0.875, 0.875, 1.125}) {
    Batch<T> batch = unsolved;
    solve(batch, Solver::reference);
    const double error = share * allowed * std::numeric_limits<T>::epsilon() * 4;
    batch.outputs.set("time", 0, batch.outputs.get("time", 0) + error);
    const Verdict verdict = judge(batch);
    EXPECT_EQ(verdict.faults.empty(), std::abs(share) < 1) << describe(batch, verdict);
    EXPECT_NEAR(verdict.worst_eps, std::abs(share) * allowed, allowed / 16);
  }
}

template <class T>
class PlantedFaults : public testing::Test {
 protected:
  static constexpr double eps = std::numeric_limits<T>::epsilon();
  static constexpr double slight = std::is_same_v<T, float> ? 0.02 : 1e-10;
  using Change = std::function<void(Batch<T>& batch, std::size_t row)>;

  /// `plant` spoils the reference's answers. The judge must catch at least the share `least` of the
  /// rows in which that changes `output`; the others may still be within tol.
  static void expect_caught(const Family& family, const std::string& output, double least,
                            const std::function<void(Batch<T>&)>& plant) {
    std::size_t changed = 0;
    std::size_t caught = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      Batch<T> right = make_family<T>(family, static_cast<std::size_t>(60 * family.share), seed);
      solve(right, Solver::reference);
      ASSERT_EQ(describe(right, judge(right, Solver::reference)), "");
      Batch<T> wrong = right;
      plant(wrong);
      const auto differs = [&](std::size_t row) {
        return wrong.outputs.get(output, row) != right.outputs.get(output, row);
      };
      for (std::size_t row = 0; row < right.rows(); ++row) changed += differs(row) ? 1 : 0;
      for (const Fault& fault : judge(wrong).faults) caught += differs(fault.row) ? 1 : 0;
    }
    const std::string which =
        std::string(family.kernel) + '/' + std::string(family.name) + ' ' + output;
    EXPECT_GE(changed, 20U) << which;
    EXPECT_GE(static_cast<double>(caught), least * static_cast<double>(changed)) << which;
  }

  /// The right answers to slightly other questions, which are consistent in every output.
  static auto answering(const Change& change) {
    return [change](Batch<T>& batch) {
      Batch<T> other = batch;
      for (std::size_t row = 0; row < other.rows(); ++row) change(other, row);
      solve(other, Solver::reference);
      batch.outputs = other.outputs;
    };
  }
  static auto answering_with(const char* input, double value) {
    return answering(
        [=](Batch<T>& batch, std::size_t row) { batch.inputs.set(input, row, value); });
  }
  static auto answering_with_option(const char* option, double value) {
    return answering([=](Batch<T>& batch, std::size_t) { batch.inputs.set_option(option, value); });
  }

  /// Moves an output of each row with `status` by the share `error` of its size.
  static auto shifting(const std::string& output, double error, double status = VOLLEY_HIT) {
    return [=](Batch<T>& batch) {
      for (std::size_t row = 0; row < batch.rows(); ++row) {
        if (batch.outputs.get("status", row) != status) continue;
        if (batch.outputs.table().find(output)->width() == 1) {
          batch.outputs.set(output, row, batch.outputs.get(output, row) * (1 + error));
          continue;
        }
        const Point point = batch.outputs.point(output, row);
        batch.outputs.set(output, row, point + cross(point, {0.48, 0.6, 0.64}) * error);
      }
    };
  }
};

TYPED_TEST_SUITE(PlantedFaults, Precisions, );

}  // namespace volley::judging
