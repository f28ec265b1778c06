#include "bench/pool.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "bench/structs.hpp"

namespace volley::bench {

std::size_t batch_rows(const support::Workload& workload, std::size_t call_rows) {
  return workload.kernel == "select_target" ? call_rows : std::max(call_rows, usual_rows);
}

template <class T>
Pool<T>::Pool(const support::Workload& workload, std::size_t rows, std::size_t most_batches) {
  const std::size_t count = std::min((most_batches * usual_rows + rows - 1) / rows, most_batches);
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
    contender.solve(batch, first, call_rows);
  }
  contender.publish(batch);
  return outputs;
}

template <class T>
const std::vector<Referee>& Pool<T>::referees(std::size_t limit, Leniency leniency) {
  std::vector<Referee>& made = referees_[{limit, leniency}];
  if (!made.empty() || !has_rule(batches_.front())) return made;
  // The reference tries every pair of a battle, so the more targets, the fewer shooters.
  constexpr std::size_t pairs_per_row = 128;
  const std::size_t targets = batches_.front().targets.rows();
  if (targets > pairs_per_row) limit = (limit * pairs_per_row + targets - 1) / targets;
  for (const support::Batch<T>& batch : batches_) {
    if (limit == 0) break;
    made.emplace_back(batch, std::min(limit, batch.rows()), leniency);
    limit -= made.back().rows();
  }
  return made;
}

template <class T>
Tally Pool<T>::check(const Case<T>& timed, std::size_t limit) {
  Tally tally;
  if (!timed.implementation.gives_answers) return tally;
  const std::vector<Referee>& judges = referees(limit, timed.implementation.leniency);
  if (judges.empty()) return tally;
  const auto contender = timed.implementation.make(batches().first(judges.size()));
  for (std::size_t batch = 0; batch < judges.size(); ++batch) {
    tally.checked += judges[batch].rows();
    tally.wrong += judges[batch].count_wrong(answers(*contender, batch, timed.rows));
  }
  return tally;
}

template <class T>
Disagreements Pool<T>::compare_with_volley(const Case<T>& bat_ball_peer, std::size_t limit) {
  const std::vector<Referee>& judges = referees(limit, bat_ball_peer.implementation.leniency);
  const auto volley = make_volley(batches(), {});
  const auto peer = bat_ball_peer.implementation.make(batches());
  const double apart = 0.01 * batches_.front().inputs.get("duration", 0);
  const auto agree = [&](double a, double b) { return a == b || std::abs(a - b) <= apart; };
  Disagreements found;
  for (std::size_t batch = 0; batch < judges.size(); ++batch) {
    const support::Columns<T> ours = answers(*volley, batch, bat_ball_peer.rows);
    const support::Columns<T>& theirs = answers(*peer, batch, bat_ball_peer.rows);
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
