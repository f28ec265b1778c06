#include "bench/timing/pool.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>

#include "bench/timing/structs.hpp"
#include "support/workloads/worst_rows.hpp"

namespace volley::bench {
namespace {

template <class T>
bool is_indexed(const support::Batch<T>& batch) {
  return batch.kernel().inputs.find("target_index") != nullptr && batch.inputs.has("target_index");
}

bool is_one_row_copied(const support::Workload& workload) {
  return workload.name.starts_with(support::worst_prefix);
}

}  // namespace

std::size_t batch_rows(const support::Workload& workload, std::size_t call_rows) {
  if (is_one_row_copied(workload)) return call_rows;
  const auto sample = support::make_workload<double>(workload.kernel, workload.name, 1, 1);
  return sample.kernel().queries_set || is_indexed(sample) ? call_rows
                                                           : std::max(call_rows, usual_rows);
}

template <class T>
Pool<T>::Pool(const support::Workload& workload, std::size_t rows, std::size_t most_batches)
    : workload_(workload) {
  constexpr std::size_t rows_in_all = 131'072;
  if (is_one_row_copied(workload)) most_batches = 1;
  const std::size_t count = std::min((rows_in_all + rows - 1) / rows, most_batches);
  for (std::size_t seed = 1; seed <= count; ++seed) {
    batches_.push_back(support::make_workload<T>(workload.kernel, workload.name, rows, seed));
    support::add_timed_outputs(batches_.back());
  }
}

template <class T>
const support::Columns<T>& Pool<T>::answers(Contender& contender, std::size_t batch,
                                            std::size_t call_rows) {
  // NaN and no status, so that what an earlier contender wrote is not taken for an answer.
  support::Columns<T>& outputs = batches_[batch].outputs;
  for (const StructLayout::Member& member : struct_layout(outputs).members) {
    std::memset(outputs.data(member.slot), 0xff, member.bytes * outputs.rows());
  }
  for (std::size_t first = 0; first < outputs.rows(); first += call_rows) {
    contender.solve(batch, first, std::min(call_rows, outputs.rows() - first));
  }
  contender.publish(batch);
  return outputs;
}

template <class T>
const std::deque<Referee>& Pool<T>::referees(std::size_t limit, Leniency leniency) {
  std::deque<Referee>& made = referees_[{limit, leniency}];
  if (!made.empty() || !has_rule(workload_)) return made;
  // The reference tries every pair of a battle, so the more targets, the fewer shooters.
  constexpr std::size_t pairs_per_row = 128;
  const std::size_t targets = batches_.front().targets.rows();
  if (targets > pairs_per_row) limit = (limit * pairs_per_row + targets - 1) / targets;
  // Some references take a thousand times as long as others.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  for (const support::Batch<T>& batch : batches_) {
    if (limit == 0 || std::chrono::steady_clock::now() > deadline) break;
    const std::size_t rows = is_indexed(batch) ? batch.rows() : std::min(limit, batch.rows());
    made.emplace_back(workload_, batch, rows, leniency);
    limit -= std::min(limit, rows);
  }
  return made;
}

template <class T>
Tally Pool<T>::check(const Case<T>& timed, std::size_t limit) {
  Tally tally;
  if (!timed.implementation.gives_answers) return tally;
  const std::deque<Referee>& judges = referees(limit, timed.implementation.leniency);
  if (judges.empty()) return tally;
  const auto contender = timed.implementation.make(batches().first(judges.size()));
  for (std::size_t batch = 0; batch < judges.size(); ++batch) {
    tally.checked += judges[batch].rows();
    tally.wrong += judges[batch].wrong_rows(answers(*contender, batch, timed.rows)).size();
  }
  return tally;
}

template <class T>
Disagreements Pool<T>::compare_with_volley(const Case<T>& contact_peer, std::size_t limit) {
  const std::deque<Referee>& judges = referees(limit, contact_peer.implementation.leniency);
  const auto volley = make_volley(batches(), {});
  const auto peer = contact_peer.implementation.make(batches());
  const double apart = 0.01 * batches_.front().inputs.get("duration", 0);
  const auto agree = [&](double a, double b) { return a == b || std::abs(a - b) <= apart; };
  Disagreements found;
  for (std::size_t batch = 0; batch < judges.size(); ++batch) {
    const support::Columns<T> ours = answers(*volley, batch, contact_peer.rows);
    const support::Columns<T>& theirs = answers(*peer, batch, contact_peer.rows);
    for (std::size_t row = 0; row < judges[batch].rows(); ++row) {
      if (agree(ours.get("time", row), theirs.get("time", row))) continue;
      const double expected = judges[batch].expected().get("time", row);
      ++found.count;
      found.for_volley += agree(ours.get("time", row), expected) ? 1 : 0;
      found.for_peer += agree(theirs.get("time", row), expected) ? 1 : 0;
    }
  }
  return found;
}

template class Pool<float>;
template class Pool<double>;

}  // namespace volley::bench
