#include "cli/budget/report.hpp"

#include <cstdio>

#include "cli/console/message.hpp"

namespace volley::cli {
namespace {

template <class... Values>
std::string formatted(const char* format, Values... values) {
  char text[256];
  std::snprintf(text, sizeof text, format, values...);
  return text;
}

double budget_ms(const BudgetRequest& request) { return 1000 * request.share / request.hz; }

const char* isa_name(const Machine& machine) {
  return volley_isa_name(machine.isa == VOLLEY_ISA_AUTOMATIC ? volley_best_isa() : machine.isa);
}

bool is_extrapolated(const Fit& fit) {
  return fit.rows > 2 * fit.timed_rows || 2 * fit.rows < fit.timed_rows;
}

bool is_uneven(const Fit& fit) { return fit.p99 > 3 * fit.median; }

std::string rows_cell(const Fit& fit) {
  std::string digits = std::to_string(fit.rows);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return concat(is_extrapolated(fit) ? "~" : "", digits);
}

std::string ratio_cell(const KernelBudget& budget) {
  if (budget.reference.rows == 0) return "-";
  return formatted("%.1fx", static_cast<double>(budget.library.rows) /
                                static_cast<double>(budget.reference.rows));
}

std::string fit_json(const Fit& fit) {
  return formatted(
      R"({"rows": %zu, "timed_rows": %zu, "frames": %zu, "median_ms": %.6g, "p99_ms": %.6g})",
      fit.rows, fit.timed_rows, fit.frames, 1000 * fit.median, 1000 * fit.p99);
}

}  // namespace

std::string budget_table(const BudgetRequest& request, const std::vector<KernelBudget>& budgets) {
  std::string text = formatted(
      "Rows that fit into %.3g ms, %g%% of a frame at %g Hz, at the 99th percentile of call time\n"
      "%s, %s, %s; scalar_ref on one\n\n",
      budget_ms(request), 100 * request.share, request.hz, name_of(request.machine.precision),
      isa_name(request.machine), count_of(request.machine.threads, "thread").c_str());
  constexpr const char* line = "%-16s%-10s%14s%14s%10s%8s\n";
  text += formatted(line, "kernel", "workload", "volley", "scalar_ref", "ratio", "frames");
  bool any_extrapolated = false;
  bool any_short = false;
  bool any_uneven = false;
  for (const KernelBudget& budget : budgets) {
    text +=
        formatted(line, std::string(budget.kernel).c_str(), std::string(budget.workload).c_str(),
                  rows_cell(budget.library).c_str(), rows_cell(budget.reference).c_str(),
                  ratio_cell(budget).c_str(), std::to_string(budget.library.frames).c_str());
    any_extrapolated |= is_extrapolated(budget.library) || is_extrapolated(budget.reference);
    any_short |= budget.library.frames < 100;
    any_uneven |= is_uneven(budget.library) || is_uneven(budget.reference);
  }
  if (any_extrapolated || any_short || any_uneven) text += '\n';
  if (any_extrapolated) text += "~ Scaled from a batch of under half or over twice that size.\n";
  if (any_short) text += "Under 100 frames, the slowest call stands in for the 99th percentile.\n";
  if (any_uneven) text += "Some calls took over three times the median. Is the machine busy?\n";
  return text;
}

std::string budget_json(const BudgetRequest& request, const std::vector<KernelBudget>& budgets) {
  std::vector<std::string> kernels;
  kernels.reserve(budgets.size());
  for (const KernelBudget& budget : budgets) {
    kernels.push_back(concat(R"(    {"kernel": ")", budget.kernel, R"(", "workload": ")",
                             budget.workload, "\",\n     \"volley\": ", fit_json(budget.library),
                             ",\n     \"scalar_ref\": ", fit_json(budget.reference), "}"));
  }
  return concat(
      formatted(R"({
  "hz": %g,
  "share": %g,
  "budget_ms": %g,
  "precision": "%s",
  "isa": "%s",
  "threads": %d,
  "kernels": [
)",
                request.hz, request.share, budget_ms(request), name_of(request.machine.precision),
                isa_name(request.machine), request.machine.threads),
      join(kernels, ",\n"), "\n  ]\n}\n");
}

}  // namespace volley::cli
