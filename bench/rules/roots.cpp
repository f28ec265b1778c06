#include <algorithm>
#include <cmath>

#include "bench/referee/referee.hpp"

namespace volley::bench {
namespace {

constexpr double root_slack = 1e-3;

std::vector<double> listed_roots(const support::Columns<double>& answers, std::size_t row) {
  std::vector<double> roots;
  for (const char* name : {"root_0", "root_1", "root_2", "root_3"}) {
    const double root = answers.get(name, row);
    if (root != schema::infinity) roots.push_back(root);
  }
  return roots;
}

/// Whether a polynomial is zero at `x` as far as the contract can tell.
bool is_rounding_noise(const Trial& trial, std::size_t row, double x) {
  double value = 0;
  double scale = 0;
  for (const char* name : {"c4", "c3", "c2", "c1", "c0"}) {
    const double coefficient = trial.exact.inputs.get(name, row);
    value = value * x + coefficient;
    scale = scale * std::abs(x) + std::abs(coefficient);
  }
  return std::abs(value) <= 32 * trial.epsilon * scale;
}

bool roots_are_right(const Trial& trial, const support::Columns<double>& answers, std::size_t row) {
  const std::vector<double> given = listed_roots(answers, row);
  const std::vector<double> exact = listed_roots(trial.exact.outputs, row);
  const auto is_noise = [&](double x) { return is_rounding_noise(trial, row, x); };
  const auto has_match = [&](double root, const std::vector<double>& others) {
    return std::ranges::any_of(others, [&](double other) {
      return std::abs(root - other) <= root_slack ||
             (is_noise(root) && is_noise(other) && is_noise((root + other) / 2));
    });
  };
  return answers.get("count", row) == static_cast<double>(given.size()) &&
         status_of(answers, row) == (given.empty() ? Status::miss : Status::hit) &&
         std::ranges::all_of(given, [&](double x) { return is_noise(x) || has_match(x, exact); }) &&
         std::ranges::all_of(exact, [&](double x) { return has_match(x, given); });
}

const AddRule roots_rule({"roots"}, [](const Trial& trial) {
  return std::bind_front(roots_are_right, std::cref(trial));
});

}  // namespace
}  // namespace volley::bench
