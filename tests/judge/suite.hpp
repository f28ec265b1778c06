// How a kernel joins the judging: a judge and a list of families.
#pragma once

#include <functional>
#include <type_traits>

#include "support/batch/random.hpp"
#include "tests/judge/judge.hpp"

namespace volley::judging {

/// The promised range of S at time zero, and of each speed, acceleration and finite time.
template <class T>
inline constexpr double range_low = std::is_same_v<T, float> ? 1e-6 : 1e-60;
template <class T>
inline constexpr double range_high = std::is_same_v<T, float> ? 1e9 : 1e60;

template <class T, class Number>
bool in_range(const Number& size) {
  return size == Number(0) || (size >= Number(range_low<T>) && size <= Number(range_high<T>));
}

/// Collects a judge's findings, row by row. `judge` has already refused NaN, -0, unknown statuses
/// and any output of an invalid row that is not blank.
class Findings {
 public:
  Findings(std::size_t rows, double eps) : eps_(eps), closed_(rows) {}

  /// Later calls are about this row. False if it is faulty or judged already.
  bool begin_row(std::size_t row) {
    row_ = row;
    return !closed_[row];
  }
  /// Each check returns whether it held.
  bool expect(bool holds, std::string_view cause) {
    if (!holds) fail(std::string(cause));
    return holds;
  }
  /// `error` is at most `allowed`·eps·`scale`.
  template <class Number>
  bool expect_within(const Number& error, const Number& scale, double allowed,
                     std::string_view cause) {
    return expect_eps(in_eps(error, scale), allowed, cause);
  }
  /// The same for an error in the gap, which counts towards the worst error.
  template <class Number>
  bool expect_gap(const Number& error, const Number& scale, double allowed,
                  std::string_view cause) {
    const double eps = in_eps(error, scale);
    if (eps > verdict.worst_eps) {
      verdict.worst_eps = eps;
      verdict.worst_row = row_;
    }
    double& worst_of_kind = verdict.worst_by_tolerance[allowed > 32 ? 1 : 0];
    if (eps > worst_of_kind) worst_of_kind = eps;
    return expect_eps(eps, allowed, cause);
  }

  /// For a row in air: `error` is at most `tol`, and their ratio counts towards the worst.
  bool expect_share(long double error, long double tol, std::string_view cause);
  /// No later check is about this row.
  void close_row() { closed_[row_] = true; }

  Solver solver{};
  Verdict verdict;

 private:
  template <class Number>
  double in_eps(const Number& error, const Number& scale) const {
    return error <= Number(0) ? 0 : static_cast<double>(error / scale) / eps_;
  }
  bool expect_eps(double eps, double allowed, std::string_view cause);
  void fail(std::string cause);

  double eps_;
  std::vector<bool> closed_;
  std::size_t row_{};
};

template <class T>
struct Recipe {
  std::string_view name;
  std::function<Batch<T>(std::size_t rows, support::Random& random)> make;
  double share = 1;  // as in Family
};

/// Each kernel of the catalogue defines these in tests/kernels/NAME: families.cpp and judge.cpp.
template <const schema::Kernel* kernel>
struct Suite {
  template <class T>
  static std::vector<Recipe<T>> recipes();
  template <class T>
  static void judge(const Batch<T>& solved, Findings& findings);
};

#define VOLLEY_INSTANTIATE_RECIPES(name)                               \
  template std::vector<Recipe<float>> Suite<&schema::name>::recipes(); \
  template std::vector<Recipe<double>> Suite<&schema::name>::recipes()
#define VOLLEY_INSTANTIATE_JUDGE(name)                                       \
  template void Suite<&schema::name>::judge(const Batch<float>&, Findings&); \
  template void Suite<&schema::name>::judge(const Batch<double>&, Findings&)

}  // namespace volley::judging
