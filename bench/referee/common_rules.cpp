#include "bench/referee/common_rules.hpp"

#include <algorithm>
#include <cmath>

#include "support/reference/reference.hpp"

namespace volley::bench {
namespace {

using Answers = support::Columns<double>;

constexpr double direction_slack = 1e-3;

/// The answers when a hit is made easier (`sign` 1) or harder (-1) by the slack.
Answers answers_with_slack(const Trial& trial, Slack slack, double sign) {
  support::Batch<double> batch = trial.exact;
  const double amount = sign * std::max(slack.amount, trial.leniency.slack);
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    const double given = trial.exact.inputs.get(slack.input, row);
    batch.inputs.set(slack.input, row, given + (slack.is_share ? given * amount : amount));
  }
  support::run_reference(batch);
  return batch.outputs;
}

struct FirstEvent {
  const Trial& trial;
  const char* direction;
  Answers easier;
  Answers harder;

  bool operator()(const Answers& answers, std::size_t row) const {
    const Status status = status_of(answers, row);
    const double time = answers.get("time", row);
    const double earliest = easier.get("time", row);
    const double latest = harder.get("time", row);
    if (status == Status::miss) {
      const bool excused = trial.leniency.may_ignore_overlap && earliest == 0;
      return time == schema::infinity && (latest == schema::infinity || excused);
    }
    if (status == Status::overlap) return time == 0 && earliest == 0;
    if (status != Status::hit || !(std::isfinite(time) && earliest <= time && time <= latest))
      return false;
    if (latest == 0) return false;  // an overlap, even with the slack
    // Where the slack decides between a hit and a miss, or between targets, it bounds no direction.
    return latest == schema::infinity || slack_picks_the_target(row) || points_right(answers, row);
  }

  bool slack_picks_the_target(std::size_t row) const {
    if (easier.table().find("target") == nullptr) return false;
    const double target = trial.exact.outputs.get("target", row);
    return easier.get("target", row) != target || harder.get("target", row) != target;
  }

  bool points_right(const Answers& answers, std::size_t row) const {
    const auto turn = [&](const Answers& other) {
      return length(other.point(direction, row) - trial.exact.outputs.point(direction, row));
    };
    return turn(answers) <= direction_slack + std::max(turn(easier), turn(harder));
  }
};

bool is_close(const Answers& answers, const Answers& expected, Tolerance tolerance,
              std::size_t row) {
  double error = 0;
  double size = 0;
  for (std::size_t axis = 0; axis < expected.table().find(tolerance.output)->width(); ++axis) {
    const double given = answers.get(tolerance.output, row, axis);
    const double exact = expected.get(tolerance.output, row, axis);
    if (given != exact) error = std::hypot(error, given - exact);
    if (std::isfinite(exact)) size = std::hypot(size, exact);
  }
  return error <= tolerance.absolute + tolerance.relative * size;
}

bool agrees(const Answers& answers, const Answers& expected,
            const std::vector<Tolerance>& tolerances, std::size_t row) {
  return status_of(answers, row) == status_of(expected, row) &&
         std::ranges::all_of(tolerances, [&](Tolerance tolerance) {
           return is_close(answers, expected, tolerance, row);
         });
}

}  // namespace

Rule first_event(Slack slack, const char* direction) {
  return [=](const Trial& trial) {
    return FirstEvent{trial, direction, answers_with_slack(trial, slack, 1),
                      answers_with_slack(trial, slack, -1)};
  };
}

Rule close_to_reference(const std::vector<Tolerance>& tolerances) {
  return [=](const Trial& trial) {
    return [=, &expected = trial.exact.outputs](const Answers& answers, std::size_t row) {
      return agrees(answers, expected, tolerances, row);
    };
  };
}

Rule close_to_reference(const std::vector<Tolerance>& tolerances, Slack slack) {
  return [=](const Trial& trial) {
    return [=, &expected = trial.exact.outputs, easier = answers_with_slack(trial, slack, 1),
            harder = answers_with_slack(trial, slack, -1)](const Answers& answers,
                                                           std::size_t row) {
      return agrees(answers, expected, tolerances, row) ||
             agrees(answers, easier, tolerances, row) || agrees(answers, harder, tolerances, row);
    };
  };
}

}  // namespace volley::bench
