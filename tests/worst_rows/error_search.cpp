#include "tests/worst_rows/error_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "tests/judge/judge.hpp"
#include "tests/worst_rows/mutation.hpp"

namespace volley::worst {
namespace {

using support::LoneRow;

template <class T>
class ErrorSearch {
 public:
  explicit ErrorSearch(const ErrorPlan& plan) : plan_(plan), random_(plan.seed) {}

  WorstError run() {
    // Each starts from the worst of a few rows, so that they stay of many kinds.
    for (std::size_t i = 0; i < climber_count; ++i) climbers_.push_back(draw_climber());
    keep_worst(climber_count);
    const double drawn = climbers_.front().share;
    for (int stage = 0; stage < stages; ++stage) {
      for (std::uint64_t turn = 0; turn < plan_.trials / stages && fault_.empty(); ++turn)
        climb(climbers_[turn % climbers_.size()]);
      keep_worst(climbers_.size() / 2);
    }
    const Climber& worst = climbers_.front();
    return {drawn, worst.share, !fault_.empty(),
            fault_.empty() ? judging::reproduction(batch_of(worst.row), 0) : fault_};
  }

 private:
  static constexpr int stages = 6;
  static constexpr std::size_t climber_count = 1U << stages;
  /// Errors change smoothly with a row, so finer changes would only waste trials.
  static constexpr double least_change = 3e-3;

  struct Climber {
    LoneRow row;
    double share = -1;
  };

  support::Batch<T> batch_of(const LoneRow& row) const {
    support::Batch<T> batch(plan_.kernel, 1);
    row.copy_into(batch.inputs);
    batch.inputs.set_option("integrator", VOLLEY_INTEGRATOR_EXACT);
    batch.inputs.set_option("step", 0);
    batch.inputs.set_option("tolerance", plan_.tolerance);
    return batch;
  }

  /// The manual's limits on loops: a hundred, and fewer where their rounding nears the tolerance.
  bool is_promised(const LoneRow& row, const support::Batch<T>& solved) const {
    if (row.find("magnus") == nullptr || row.find("spin") == nullptr) return true;
    const double time = (plan_.kernel == "flight" ? solved.inputs : solved.outputs).get("time", 0);
    if (std::isinf(time)) return solved.outputs.get("status", 0) != int{VOLLEY_INVALID};
    const double angle =
        solved.inputs.get("magnus", 0) * length(solved.inputs.point("spin", 0)) * std::abs(time);
    const double rounding = angle * std::sqrt(angle) * std::numeric_limits<T>::epsilon() / 4;
    return angle <= 200 * std::numbers::pi && rounding <= plan_.tolerance;
  }

  void offer(Climber& climber, const LoneRow& row) {
    if (!fault_.empty()) return;
    support::Batch<T> batch = batch_of(row);
    judging::solve(batch, judging::Solver::kernel);
    if (!is_promised(row, batch)) return;
    const judging::Verdict verdict = judging::judge(batch);
    fault_ = judging::describe(batch, verdict);
    if (verdict.worst_in_air > climber.share) climber = {row, verdict.worst_in_air};
  }

  Climber draw_climber() {
    constexpr std::size_t rows = 8;
    const std::vector<judging::Family>& families = judging::families();
    for (;;) {
      const judging::Family& family = families[random_.below(families.size())];
      if (family.kernel != plan_.kernel || !family.name.starts_with("air_")) continue;
      const support::Batch<T> batch = judging::make_family<T>(family, rows, random_.bits());
      Climber climber;
      for (std::size_t row = 0; row < rows; ++row) offer(climber, LoneRow::from(batch.inputs, row));
      // It has no row if none of these was promised.
      if (climber.share >= 0 || !fault_.empty()) return climber;
    }
  }

  void climb(Climber& climber) { offer(climber, mutated(climber.row, least_change, random_)); }

  void keep_worst(std::size_t count) {
    std::ranges::stable_sort(climbers_, std::ranges::greater{}, &Climber::share);
    climbers_.resize(count);
  }

  ErrorPlan plan_;
  support::Random random_;
  std::vector<Climber> climbers_;
  std::string fault_;
};

}  // namespace

template <class T>
WorstError find_worst_error(const ErrorPlan& plan) {
  return ErrorSearch<T>(plan).run();
}

template WorstError find_worst_error<float>(const ErrorPlan&);
template WorstError find_worst_error<double>(const ErrorPlan&);

}  // namespace volley::worst
