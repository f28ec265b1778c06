#include "tests/worst_rows/search.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <stdexcept>
#include <type_traits>

#include "tests/judge/judge.hpp"
#include "tests/worst_rows/mutation.hpp"

namespace volley::worst {
namespace {

using support::Batch;
using support::LoneRow;
using support::Workload;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double first_value(const LoneRow& row, std::string_view name) {
  const LoneRow::Input* input = row.find(name);
  return input == nullptr ? 0 : input->axes[0];
}

bool is_in_air(const LoneRow& row) {
  return first_value(row, "air_drag") != 0 || first_value(row, "spin_drag") != 0 ||
         first_value(row, "magnus") != 0;
}

LoneRow first_row_of(const Workload& workload) {
  return LoneRow::from(support::make_workload<double>(workload.kernel, workload.name, 1, 1).inputs,
                       0);
}

/// The least time of several, since other work on the machine only ever adds.
template <class T>
double call_seconds(Batch<T>& batch, int repeats) {
  double least = std::numeric_limits<double>::infinity();
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const double start = seconds_now();
    batch.run();
    least = std::min(least, seconds_now() - start);
  }
  return least;
}

template <class T>
class Search {
 public:
  Search(const Workload& baseline, std::uint64_t seed)
      : baseline_(baseline),
        ordinary_(support::make_workload<T>(baseline.kernel, baseline.name,
                                            support::worst_row_targets, support::worst_row_seed)),
        ordinary_row_(LoneRow::from(ordinary_.inputs, 0)),
        random_(seed) {
    support::add_timed_outputs(ordinary_);
    Batch<T> empty = batch_of(ordinary_row_, 1);
    overhead_ = call_seconds(empty, 20);
  }

  Finding run(double seconds) {
    const double start = seconds_now();
    for (const support::WorstRow& recorded : support::worst_rows()) {
      if (recorded.kernel == baseline_.kernel && recorded.baseline == baseline_.name)
        offer(LoneRow::parse(ordinary_.kernel().inputs, recorded.inputs));
    }
    offer(ordinary_row_);
    while (seconds_now() < start + seconds / 4) sample_families();
    // Successive halving: the slower half of the climbers shares the next stage.
    for (int stage = 1; stage <= stages; ++stage) {
      do {
        for (Climber& climber : climbers_) climb(climber);
      } while (seconds_now() < start + seconds * (1 + 3.0 * stage / stages) / 4);
      for (Climber& climber : climbers_) climber.ns = row_ns(climber.row, 5);
      keep_slowest((climbers_.size() + 1) / 2);
    }
    return measure(climbers_.front().row);
  }

 private:
  static constexpr int stages = 4;
  static constexpr std::size_t climber_count = 1U << stages;

  struct Climber {
    LoneRow row;
    LoneRow earlier;  // where it was some steps ago
    double ns{};
  };

  Batch<T> batch_of(const LoneRow& row, std::size_t rows) const {
    Batch<T> batch(ordinary_.kernel().name, rows);
    batch.targets = ordinary_.targets;
    row.copy_into(batch.inputs);
    support::add_timed_outputs(batch);
    return batch;
  }

  /// `motion` and `tolerance` choose the work that a call asks for, and air has its own baseline.
  bool is_comparable(const LoneRow& row) const {
    return is_in_air(row) == is_in_air(ordinary_row_) &&
           first_value(row, "motion") == first_value(ordinary_row_, "motion") &&
           first_value(row, "tolerance") == first_value(ordinary_row_, "tolerance");
  }

  /// 0 for a row that is of another kind, or makes a bad call.
  double row_ns(const LoneRow& row, int repeats, std::size_t copies = 0) const {
    if (!is_comparable(row)) return 0;
    if (copies == 0) copies = ordinary_.targets.rows() > 0 ? 256 : 32;
    Batch<T> batch = batch_of(row, copies);
    try {
      return (call_seconds(batch, repeats) - overhead_) * 1e9 / static_cast<double>(copies);
    } catch (const std::runtime_error&) {
      return 0;
    }
  }

  /// The row's time if it is above `record` on a second look too, and else 0.
  double ns_if_above(const LoneRow& row, double record) const {
    if (row_ns(row, 1) <= record) return 0;
    const double ns = row_ns(row, 3);
    return ns > record ? ns : 0;
  }

  void keep_slowest(std::size_t count) {
    std::ranges::stable_sort(climbers_, std::ranges::greater{}, &Climber::ns);
    if (climbers_.size() > count) climbers_.resize(count);
  }

  void offer(const LoneRow& row) {
    const bool has_room = climbers_.size() < climber_count;
    const double ns = ns_if_above(row, has_room ? -1e9 : climbers_.back().ns);
    if (ns == 0) return;
    climbers_.push_back({row, row, ns});
    keep_slowest(climber_count);
  }

  void sample_families() {
    constexpr std::size_t rows = 16;
    for (const judging::Family& family : judging::families()) {
      if (family.kernel != ordinary_.kernel().name) continue;
      const Batch<T> batch = judging::make_family<T>(family, rows, random_.bits());
      for (std::size_t row = 0; row < batch.rows(); ++row) offer(LoneRow::from(batch.inputs, row));
    }
  }

  void climb(Climber& climber) {
    const LoneRow next =
        random_.chance(0.1)
            ? extrapolated(climber.earlier, climber.row, random_.log_uniform(0.1, 10))
            : mutated(climber.row, std::numeric_limits<T>::epsilon(), random_);
    // The bar sinks a little, so that one lucky timing cannot hold a climber for ever.
    climber.ns *= 0.9995;
    const double ns = ns_if_above(next, climber.ns);
    if (ns == 0) return;
    if (random_.chance(0.2)) climber.earlier = climber.row;
    climber.row = next;
    climber.ns = ns;
  }

  Finding measure(const LoneRow& row) {
    Batch<T> solved = batch_of(row, 1);
    solved.run();
    const bool invalid = solved.kernel().outputs.find("status") != nullptr &&
                         solved.outputs.get("status", 0) == static_cast<int>(Status::invalid);
    return {{std::string(baseline_.kernel), std::string(baseline_.name),
             std::is_same_v<T, float> ? "f32" : "f64", LoneRow::from(solved.inputs, 0).text()},
            (call_seconds(ordinary_, 20) - overhead_) * 1e9 / static_cast<double>(ordinary_.rows()),
            row_ns(row, 5, 256),
            invalid};
  }

  Workload baseline_;
  Batch<T> ordinary_;
  LoneRow ordinary_row_;
  support::Random random_;
  double overhead_{};  // of a call, and of building its target set
  std::vector<Climber> climbers_;
};

}  // namespace

std::vector<Workload> baselines() {
  std::vector<Workload> list;
  std::string_view last_in_air;
  for (const Workload& workload : support::workloads()) {
    if (is_in_air(first_row_of(workload))) {
      if (workload.kernel != last_in_air) list.push_back(workload);
      last_in_air = workload.kernel;
    } else if (workload.usual) {
      list.push_back(workload);
    }
  }
  return list;
}

template <class T>
Finding find_slowest_row(const Workload& baseline, double seconds, std::uint64_t seed) {
  return Search<T>(baseline, seed).run(seconds);
}

template Finding find_slowest_row<float>(const Workload&, double, std::uint64_t);
template Finding find_slowest_row<double>(const Workload&, double, std::uint64_t);

}  // namespace volley::worst
