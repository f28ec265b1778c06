// The batches that a benchmark rotates through, and the count of wrong answers on them.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "bench/timing/cases.hpp"

namespace volley::bench {

struct Tally {
  std::size_t checked{};
  std::size_t wrong{};
};

/// Rows on which two sides differ, and with which of them the reference agrees.
struct Disagreements {
  std::size_t count{};
  std::size_t for_volley{};
  std::size_t for_peer{};
};

/// Calls of fewer than `usual_rows` rows take successive parts of a batch of that size. Rows that
/// refer to each other or to a target set cannot be cut up so.
std::size_t batch_rows(const support::Workload& workload, std::size_t call_rows);

template <class T>
class Pool {
 public:
  /// Batches of `rows`, too many for the branch predictor to learn.
  Pool(const support::Workload& workload, std::size_t rows, std::size_t most_batches = 1024);

  Batches<T> batches() { return batches_; }

  /// Solves and judges up to `limit` of the pool's rows; none if there is no rule for them.
  Tally check(const Case<T>& timed, std::size_t limit);
  /// Two sides differ if only one finds a contact, or if their times are 1% of a frame apart.
  Disagreements compare_with_volley(const Case<T>& contact_peer, std::size_t limit);

 private:
  const support::Columns<T>& answers(Contender& contender, std::size_t batch,
                                     std::size_t call_rows);
  /// One for each batch that has some of the first `limit` rows.
  const std::deque<Referee>& referees(std::size_t limit, Leniency leniency);

  support::Workload workload_;
  std::vector<support::Batch<T>> batches_;
  std::map<std::pair<std::size_t, Leniency>, std::deque<Referee>> referees_;
};

extern template class Pool<float>;
extern template class Pool<double>;

}  // namespace volley::bench
