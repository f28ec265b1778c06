#include "bench/referee/referee.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>

#include "support/batch/rows.hpp"
#include "support/reference/reference.hpp"

namespace volley::bench {
namespace {

using support::Columns;

std::vector<std::pair<Workloads, Rule>>& rules() {
  static std::vector<std::pair<Workloads, Rule>> added;
  return added;
}

const Rule* rule_for(const support::Workload& workload) {
  const Rule* found = nullptr;
  for (const auto& [workloads, rule] : rules()) {
    if (!includes(workloads, workload)) continue;
    if (found != nullptr) throw std::logic_error("two rules for " + std::string(workload.name));
    found = &rule;
  }
  return found;
}

/// The first rows of some columns, in double.
template <class T>
void widen(const Columns<T>& from, Columns<double>& to) {
  for (const schema::Field& field : from.table()) {
    if (field.width() == 0) to.set_option(field.name, from.option(field.name));
    if (!from.has(field.name)) continue;
    to.add(field.name, field.width());
    for (std::size_t axis = 0; axis < field.width(); ++axis) {
      if (from.data(from.table().slot(field.name) + axis) == nullptr) continue;
      std::vector<double> values = support::read_column(from, field.name, axis);
      values.resize(to.rows());
      support::write_column(to, field.name, axis, values);
    }
  }
}

}  // namespace

bool includes(const Workloads& list, const support::Workload& workload) {
  const std::string full_name = std::string(workload.kernel) + "/" + std::string(workload.name);
  return std::ranges::any_of(
      list, [&](std::string_view name) { return name == workload.kernel || name == full_name; });
}

AddRule::AddRule(const Workloads& workloads, const Rule& rule) {
  rules().emplace_back(workloads, rule);
}

bool has_rule(const support::Workload& workload) { return rule_for(workload) != nullptr; }

template <class T>
Referee::Referee(const support::Workload& workload, const support::Batch<T>& batch,
                 std::size_t rows, Leniency leniency)
    : trial_{{batch.kernel().name, rows, batch.targets.rows()},
             std::numeric_limits<T>::epsilon(),
             leniency} {
  const Rule* rule = rule_for(workload);
  if (rule == nullptr) throw std::invalid_argument("no rule for " + std::string(workload.name));
  widen(batch.inputs, trial_.exact.inputs);
  widen(batch.targets, trial_.exact.targets);
  support::run_reference(trial_.exact);
  is_right_ = (*rule)(trial_);
}

template <class T>
std::vector<std::size_t> Referee::wrong_rows(const Columns<T>& answers) const {
  Columns<double> wide(answers.table(), rows());
  widen(answers, wide);
  std::vector<std::size_t> wrong;
  for (std::size_t row = 0; row < rows(); ++row) {
    if (!is_right_(wide, row)) wrong.push_back(row);
  }
  return wrong;
}

template Referee::Referee(const support::Workload&, const support::Batch<float>&, std::size_t,
                          Leniency);
template Referee::Referee(const support::Workload&, const support::Batch<double>&, std::size_t,
                          Leniency);
template std::vector<std::size_t> Referee::wrong_rows(const Columns<float>&) const;
template std::vector<std::size_t> Referee::wrong_rows(const Columns<double>&) const;

}  // namespace volley::bench
