// The frame budget as a table or as JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/budget/measure.hpp"
#include "cli/command/request.hpp"

namespace volley::cli {

struct KernelBudget {
  std::string_view kernel;
  std::string_view workload;
  Fit library;
  Fit reference;
};

/// The request's `threads` is the number that ran.
std::string budget_table(const BudgetRequest& request, const std::vector<KernelBudget>& budgets);
std::string budget_json(const BudgetRequest& request, const std::vector<KernelBudget>& budgets);

}  // namespace volley::cli
