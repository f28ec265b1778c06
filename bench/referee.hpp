// Tells right answers to a workload's rows from wrong ones, by scalar_ref.
//
// The rule is looser than Volley's accuracy contract, which no peer claims to meet: an answer is
// right if it fits a problem that differs from the given one by a stated slack.
#pragma once

#include <cstddef>
#include <vector>

#include "support/batch/batch.hpp"

namespace volley::bench {

enum class Leniency {
  usual,
  bullet,  // it stops 1 mm short of contact, and passes over a ball that touches as it leaves
};

template <class T>
Status status_of(const support::Columns<T>& answers, std::size_t row) {
  return static_cast<Status>(answers.get("status", row));
}

/// Whether there is a rule for this batch's kernel and arc.
template <class T>
bool has_rule(const support::Batch<T>& batch);

class Referee {
 public:
  /// Solves the first `rows` rows.
  template <class T>
  Referee(const support::Batch<T>& batch, std::size_t rows, Leniency leniency = Leniency::usual);

  std::size_t rows() const { return exact_.rows(); }
  /// The reference's answers to the rows as given.
  const support::Columns<double>& expected() const { return exact_.outputs; }

  template <class T>
  bool is_right(const support::Columns<T>& answers, std::size_t row) const;
  template <class T>
  std::size_t count_wrong(const support::Columns<T>& answers) const;

 private:
  template <class T>
  bool event_is_right(const support::Columns<T>& answers, std::size_t row) const;
  template <class T>
  bool roots_are_right(const support::Columns<T>& answers, std::size_t row) const;

  Leniency leniency_;
  support::Batch<double> exact_;
  support::Columns<double> easier_;  // answers for a faster shot or a larger ball
  support::Columns<double> harder_;
};

}  // namespace volley::bench
