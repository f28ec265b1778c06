// Tells right answers to a workload's rows from wrong ones, by scalar_ref.
//
// The rules are looser than Volley's accuracy contract, which no peer claims to meet. Each kernel
// has its own in bench/rules.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <tuple>
#include <vector>

#include "support/workloads/workloads.hpp"

namespace volley::bench {

/// Each is a KERNEL/WORKLOAD, or a KERNEL for all its workloads.
using Workloads = std::vector<std::string_view>;

bool includes(const Workloads& list, const support::Workload& workload);

/// What a peer is forgiven because it is so by design.
struct Leniency {
  double slack{};  // if larger than the rule's
  bool may_ignore_overlap{};

  bool operator<(const Leniency& other) const {
    return std::tie(slack, may_ignore_overlap) < std::tie(other.slack, other.may_ignore_overlap);
  }
};

struct Trial {
  support::Batch<double> exact;  // the rows, with the reference's answers
  double epsilon;                // of the precision that is judged
  Leniency leniency;
};

using IsRight = std::function<bool(const support::Columns<double>& answers, std::size_t row)>;
/// The trial outlives what a rule returns.
using Rule = std::function<IsRight(const Trial& trial)>;

/// A constant of this type gives some workloads their rule.
struct AddRule {
  AddRule(const Workloads& workloads, const Rule& rule);
};

bool has_rule(const support::Workload& workload);

template <class T>
Status status_of(const support::Columns<T>& answers, std::size_t row) {
  return static_cast<Status>(answers.get("status", row));
}

class Referee {
 public:
  /// Solves the first `rows` rows. The workload must have a rule.
  template <class T>
  Referee(const support::Workload& workload, const support::Batch<T>& batch, std::size_t rows,
          Leniency leniency = {});
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  std::size_t rows() const { return trial_.exact.rows(); }
  /// The reference's answers to the rows as given.
  const support::Columns<double>& expected() const { return trial_.exact.outputs; }

  template <class T>
  std::vector<std::size_t> wrong_rows(const support::Columns<T>& answers) const;

 private:
  Trial trial_;
  IsRight is_right_;
};

}  // namespace volley::bench
