#include "tests/judge/judge.hpp"

#include <bit>
#include <cmath>
#include <cstdio>
#include <limits>
#include <stdexcept>
#include <utility>

#include "support/batch/rows.hpp"
#include "support/kernels/kernel.hpp"
#include "tests/judge/suite.hpp"

namespace volley::judging {
namespace {

template <class T>
struct AnySuite {
  std::string_view kernel;
  void (*judge)(const Batch<T>& solved, Findings& findings);
  std::vector<Recipe<T>> recipes;
};

template <class T>
const auto& suites() {
  static const auto all = support::for_each_kernel([]<auto kernel>() {
    return AnySuite<T>{kernel->name, &Suite<kernel>::template judge<T>,
                       Suite<kernel>::template recipes<T>()};
  });
  return all;
}

template <class T>
const AnySuite<T>& suite_of(std::string_view kernel) {
  for (const AnySuite<T>& suite : suites<T>()) {
    if (suite.kernel == kernel) return suite;
  }
  throw std::invalid_argument("no judge for " + std::string(kernel));
}

constexpr double invalid = VOLLEY_INVALID;

/// What an invalid row holds in an output.
double blank(std::string_view output) {
  if (output == "status") return invalid;
  if (output == "target") return -1;
  return output == "time" || output.starts_with("root_") ? schema::infinity : 0;
}

/// The rules that all kernels share.
template <class T>
void judge_form(const Batch<T>& solved, Findings& findings) {
  const std::vector<double> statuses = support::read_column(solved.outputs, "status");
  for (std::size_t row = 0; row < solved.rows(); ++row) {
    findings.begin_row(row);
    if (findings.expect(statuses[row] <= invalid, "unknown status")) {
      ++findings.verdict.statuses[static_cast<std::size_t>(statuses[row])];
    }
  }
  for (const schema::Field& field : solved.outputs.table()) {
    const std::string name = field.name;
    if (!solved.outputs.has(name)) throw std::invalid_argument("the judge needs " + name);
    const std::string malformed = name + " is NaN or -0";
    const std::string not_blank = name + " of an invalid row is set";
    const double blank_value = blank(name);
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      const std::vector<double> values = support::read_column(solved.outputs, name, axis);
      for (std::size_t row = 0; row < solved.rows(); ++row) {
        const double value = values[row];
        findings.begin_row(row);
        findings.expect(!std::isnan(value) && !(value == 0 && std::signbit(value)), malformed);
        findings.expect(statuses[row] != invalid || value == blank_value, not_blank);
      }
    }
  }
}

template <class T>
std::size_t first_differing_row(const support::Columns<T>& a, const support::Columns<T>& b) {
  std::size_t first = a.rows() - 1;
  for (const schema::Field& field : a.table()) {
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      const std::vector<double> left = support::read_column(a, field.name, axis);
      const std::vector<double> right = support::read_column(b, field.name, axis);
      for (std::size_t row = 0; row < first; ++row) {
        if (std::bit_cast<std::uint64_t>(left[row]) != std::bit_cast<std::uint64_t>(right[row])) {
          first = row;
        }
      }
    }
  }
  return first;
}

}  // namespace

bool Findings::expect_eps(double eps, double allowed, std::string_view cause) {
  if (eps <= allowed) return true;
  char figures[64];
  std::snprintf(figures, sizeof figures, ": %.4g eps, allowed %.4g", eps, allowed);
  fail(std::string(cause) + figures);
  return false;
}

bool Findings::expect_share(long double error, long double tol, std::string_view cause) {
  const double share = error <= 0 ? 0 : static_cast<double>(error / tol);
  if (share > verdict.worst_in_air) verdict.worst_in_air = share;
  if (share <= 1) return true;
  char figures[64];
  std::snprintf(figures, sizeof figures, ": %.4g tol", share);
  fail(std::string(cause) + figures);
  return false;
}

void Findings::fail(std::string cause) {
  if (!closed_[row_]) verdict.faults.push_back({row_, std::move(cause)});
  closed_[row_] = true;
}

const std::vector<Family>& families() {
  static const std::vector<Family> all = [] {
    std::vector<Family> list;
    for (const AnySuite<float>& suite : suites<float>()) {
      for (const Recipe<float>& recipe : suite.recipes) {
        list.push_back({suite.kernel, recipe.name, recipe.share});
      }
    }
    return list;
  }();
  return all;
}

template <class T>
Batch<T> make_family(const Family& family, std::size_t rows, std::uint64_t seed) {
  // Hashing the name in keeps families from drawing the same numbers.
  for (const char letter : family.name) {
    seed = support::Random(seed + static_cast<unsigned char>(letter)).bits();
  }
  support::Random random(seed);
  for (const Recipe<T>& recipe : suite_of<T>(family.kernel).recipes) {
    if (recipe.name == family.name) return recipe.make(rows, random);
  }
  throw std::invalid_argument("no family " + std::string(family.name));
}

template <class T>
void solve(Batch<T>& batch, Solver solver) {
  solver == Solver::kernel ? batch.run() : support::run_reference(batch);
}

template <class T>
Verdict judge(const Batch<T>& solved, Solver solver) {
  Findings findings(solved.rows(), std::numeric_limits<T>::epsilon());
  findings.solver = solver;
  judge_form(solved, findings);
  suite_of<T>(solved.kernel().name).judge(solved, findings);
  return std::move(findings.verdict);
}

template <class T>
Verdict solve_and_judge(Batch<T>& unsolved, Solver solver) {
  if (solver == Solver::reference) {
    solve(unsolved, solver);
    return judge(unsolved, solver);
  }
  Batch<T> other = unsolved;
  const IsaList isas = available_isas();
  unsolved.run(*isas.begin());
  Verdict verdict = judge(unsolved);
  for (const Isa* isa = isas.begin() + 1; isa != isas.end(); ++isa) {
    other.run(*isa);
    if (other.outputs == unsolved.outputs) continue;
    verdict.faults.push_back({first_differing_row(other.outputs, unsolved.outputs),
                              std::string("other bits with --isa ") + isa_name(*isa)});
  }
  return verdict;
}

template Verdict solve_and_judge(Batch<float>&, Solver);
template Verdict solve_and_judge(Batch<double>&, Solver);
template Batch<float> make_family(const Family&, std::size_t, std::uint64_t);
template Batch<double> make_family(const Family&, std::size_t, std::uint64_t);
template void solve(Batch<float>&, Solver);
template void solve(Batch<double>&, Solver);
template Verdict judge(const Batch<float>&, Solver);
template Verdict judge(const Batch<double>&, Solver);

}  // namespace volley::judging
