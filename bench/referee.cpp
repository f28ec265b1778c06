#include "bench/referee.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <volley/bat_ball.hpp>

#include "support/reference/reference.hpp"

namespace volley::bench {
namespace {

using support::Batch;
using support::Columns;

// Each slack is a round number above the contract's tolerance for these workloads in float.
constexpr double speed_slack = 1e-4;   // a share of the shot's speed
constexpr double linear_slack = 2e-5;  // metres of the ball's radius; advancement stops at 1e-5
constexpr double rigid_slack = 1e-4;
constexpr double bullet_slack = 2e-3;
constexpr double direction_slack = 1e-3;  // radians, beyond what the other slack turns it by
constexpr double root_slack = 1e-3;

/// The first rows of some columns, in double.
template <class T>
void widen(const Columns<T>& from, Columns<double>& to) {
  for (const schema::Field& field : from.table()) {
    if (field.width() == 0) to.set_option(field.name, from.option(field.name));
    if (!from.has(field.name)) continue;
    for (std::size_t row = 0; row < to.rows(); ++row) {
      if (field.width() == 1) {
        to.set(field.name, row, from.get(field.name, row));
      } else {
        to.set(field.name, row, from.point(field.name, row));
      }
    }
  }
}

bool is(const Batch<double>& batch, const schema::Kernel& kernel) {
  return &batch.kernel() == &kernel;
}

double radius_slack(const Batch<double>& batch, Leniency leniency) {
  if (leniency == Leniency::bullet) return bullet_slack;
  return static_cast<Motion>(batch.inputs.option("motion")) == Motion::rigid ? rigid_slack
                                                                             : linear_slack;
}

/// The answers when a hit is made easier (`sign` 1) or harder (-1) by the slack.
Columns<double> answers_with_slack(Batch<double> batch, double sign, Leniency leniency) {
  Columns<double>& inputs = batch.inputs;
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    if (is(batch, schema::bat_ball)) {
      inputs.set("ball_radius", row,
                 inputs.get("ball_radius", row) + sign * radius_slack(batch, leniency));
    } else {
      inputs.set("speed", row, inputs.get("speed", row) * (1 + sign * speed_slack));
    }
  }
  support::run_reference(batch);
  return batch.outputs;
}

template <class T>
std::vector<double> listed_roots(const Columns<T>& answers, std::size_t row) {
  std::vector<double> roots;
  for (const char* name : {"root_0", "root_1", "root_2", "root_3"}) {
    const double root = answers.get(name, row);
    if (root != schema::infinity) roots.push_back(root);
  }
  return roots;
}

/// Whether a polynomial is zero at `x` as far as the contract for T can tell.
template <class T>
bool is_rounding_noise(const Columns<double>& inputs, std::size_t row, double x) {
  double value = 0;
  double scale = 0;
  for (const char* name : {"c4", "c3", "c2", "c1", "c0"}) {
    value = value * x + inputs.get(name, row);
    scale = scale * std::abs(x) + std::abs(inputs.get(name, row));
  }
  return std::abs(value) <= 32 * std::numeric_limits<T>::epsilon() * scale;
}

}  // namespace

template <class T>
bool has_rule(const Batch<T>& batch) {
  // A high arc's time is not monotonic in speed across the edge of reach.
  if (&batch.kernel() == &schema::ballistic) return !batch.inputs.has("arc");
  const schema::Kernel* const ruled[] = {&schema::intercept, &schema::bat_ball,
                                         &schema::select_target, &schema::roots};
  return std::ranges::count(ruled, &batch.kernel()) > 0;
}

template <class T>
Referee::Referee(const Batch<T>& batch, std::size_t rows, Leniency leniency)
    : leniency_(leniency),
      exact_(batch.kernel().name, rows, batch.targets.rows()),
      easier_(exact_.outputs),
      harder_(exact_.outputs) {
  widen(batch.inputs, exact_.inputs);
  widen(batch.targets, exact_.targets);
  if (!is(exact_, schema::roots)) {
    easier_ = answers_with_slack(exact_, 1, leniency);
    harder_ = answers_with_slack(exact_, -1, leniency);
  }
  support::run_reference(exact_);
}

template <class T>
bool Referee::event_is_right(const Columns<T>& answers, std::size_t row) const {
  const Status status = status_of(answers, row);
  const double time = answers.get("time", row);
  const double earliest = easier_.get("time", row);
  const double latest = harder_.get("time", row);
  if (status == Status::miss) {
    const bool excused = leniency_ == Leniency::bullet && earliest == 0;
    return time == schema::infinity && (latest == schema::infinity || excused);
  }
  if (status == Status::overlap) return time == 0 && earliest == 0;
  if (status != Status::hit || !(std::isfinite(time) && earliest <= time && time <= latest)) {
    return false;
  }
  if (latest == 0) return false;  // an overlap, even with the slack

  // Where the slack decides between a hit and a miss, or between targets, it bounds no direction.
  if (latest == schema::infinity) return true;
  if (is(exact_, schema::select_target)) {
    const double target = expected().get("target", row);
    if (easier_.get("target", row) != target || harder_.get("target", row) != target) return true;
  }
  const char* name = is(exact_, schema::bat_ball) ? "normal" : "direction";
  const auto turn = [&](const auto& other) {
    return length(other.point(name, row) - expected().point(name, row));
  };
  return turn(answers) <= direction_slack + std::max(turn(easier_), turn(harder_));
}

template <class T>
bool Referee::roots_are_right(const Columns<T>& answers, std::size_t row) const {
  const std::vector<double> given = listed_roots(answers, row);
  const std::vector<double> exact = listed_roots(expected(), row);
  const auto is_noise = [&](double x) { return is_rounding_noise<T>(exact_.inputs, row, x); };
  const auto has_match = [&](double root, const std::vector<double>& others) {
    return std::ranges::any_of(others, [&](double other) {
      return std::abs(root - other) <= root_slack ||
             (is_noise(root) && is_noise(other) && is_noise((root + other) / 2));
    });
  };
  return answers.get("count", row) == static_cast<double>(given.size()) &&
         status_of(answers, row) == (given.empty() ? Status::miss : Status::hit) &&
         std::ranges::all_of(given, [&](double x) { return is_noise(x) || has_match(x, exact); }) &&
         std::ranges::all_of(exact, [&](double x) { return has_match(x, given); });
}

template <class T>
bool Referee::is_right(const Columns<T>& answers, std::size_t row) const {
  return is(exact_, schema::roots) ? roots_are_right(answers, row) : event_is_right(answers, row);
}

template <class T>
std::size_t Referee::count_wrong(const Columns<T>& answers) const {
  std::size_t wrong = 0;
  for (std::size_t row = 0; row < rows(); ++row) wrong += is_right(answers, row) ? 0 : 1;
  return wrong;
}

template bool has_rule(const Batch<float>&);
template bool has_rule(const Batch<double>&);
template Referee::Referee(const Batch<float>&, std::size_t, Leniency);
template Referee::Referee(const Batch<double>&, std::size_t, Leniency);
template bool Referee::is_right(const Columns<float>&, std::size_t) const;
template bool Referee::is_right(const Columns<double>&, std::size_t) const;
template std::size_t Referee::count_wrong(const Columns<float>&) const;
template std::size_t Referee::count_wrong(const Columns<double>&) const;

}  // namespace volley::bench
