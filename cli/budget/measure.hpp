// How many rows fit into a share of a frame, found by timing calls that are paced as frames.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace volley::cli {

/// In seconds.
class Clock {
 public:
  virtual ~Clock() = default;
  virtual double now() = 0;
  /// Stands in for the rest of a game's frame.
  virtual void pass_time_until(double time) = 0;
};

/// Something to time.
class Subject {
 public:
  virtual ~Subject() = default;
  virtual void prepare(std::size_t rows) = 0;
  virtual void call() = 0;
  /// A call's time grows as its rows to this power.
  virtual double growth() const = 0;
};

struct Frame {
  double period;
  double budget;
};

struct Fit {
  std::size_t rows;  // `timed_rows`, scaled so that `p99` would be the budget
  std::size_t timed_rows;
  std::size_t frames;
  double median;
  double p99;
};

/// Calls each subject once a frame until `deadline`, and at least once.
std::vector<Fit> measure(std::span<Subject* const> subjects, Frame frame, double deadline,
                         Clock& clock);

}  // namespace volley::cli
