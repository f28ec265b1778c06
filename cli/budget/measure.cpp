#include "cli/budget/measure.hpp"

#include <algorithm>
#include <cmath>

namespace volley::cli {
namespace {

// Far beyond any cache, so more rows would only take memory: the time scales from here.
constexpr double most_rows = 1 << 21;

// How the time for one measurement is shared out.
constexpr double share_to_prepare = 0.05;  // for each batch
constexpr double share_to_call = 0.05;     // for each call
constexpr double share_for_trial = 0.15;

struct Series {
  Subject* subject;
  std::size_t rows = 0;
  double seconds_to_prepare = 0;
  std::vector<double> times{};

  /// By nearest rank.
  double percentile(std::size_t percent) {
    std::sort(times.begin(), times.end());
    return times[(times.size() * percent + 99) / 100 - 1];
  }

  /// The rows that would take `wanted` seconds, if these took `taken`.
  double rows_for(double wanted, double taken) const {
    constexpr double clock_tick = 1e-9;
    return static_cast<double>(rows) *
           std::pow(wanted / std::max(taken, clock_tick), 1 / subject->growth());
  }
};

class Measurement {
 public:
  Measurement(std::span<Subject* const> subjects, Frame frame, double deadline, Clock& clock)
      : frame_(frame),
        deadline_(deadline),
        clock_(clock),
        duration_(std::max(deadline - clock.now(), 0.0)),
        call_seconds_(std::min(frame.budget, duration_ * share_to_call)) {
    for (Subject* subject : subjects) series_.push_back({subject});
  }

  std::vector<Fit> run() {
    for (Series& series : series_) find_rough_size(series);
    // Paced calls are slower, so try the size on some frames. They are too few for a 99th.
    play_frames(std::min(deadline_, clock_.now() + duration_ * share_for_trial));
    for (Series& series : series_) {
      resize(series, series.rows_for(call_seconds_, series.percentile(90)));
    }
    play_frames(deadline_);

    std::vector<Fit> fits;
    for (Series& series : series_) {
      const double p99 = series.percentile(99);
      fits.push_back({static_cast<std::size_t>(series.rows_for(frame_.budget, p99)), series.rows,
                      series.times.size(), series.percentile(50), p99});
    }
    return fits;
  }

 private:
  double time_call(const Series& series) {
    const double start = clock_.now();
    series.subject->call();
    return clock_.now() - start;
  }

  void resize(Series& series, double rows) {
    if (series.seconds_to_prepare > 0) {
      rows = std::min(rows, static_cast<double>(series.rows) * duration_ * share_to_prepare /
                                series.seconds_to_prepare);
    }
    series.rows = static_cast<std::size_t>(std::clamp(rows, 1.0, most_rows));
    const double start = clock_.now();
    series.subject->prepare(series.rows);
    series.seconds_to_prepare = clock_.now() - start;
    series.subject->call();  // maps the outputs' pages and starts the threads, as a first frame did
    series.times.clear();
  }

  /// Grows by steps, since a tiny call says little about a large one.
  void find_rough_size(Series& series) {
    constexpr double step = 16;
    resize(series, step);
    for (bool is_growing = true; is_growing;) {
      const double first_time = time_call(series);
      const double wanted = series.rows_for(call_seconds_, std::min(first_time, time_call(series)));
      const auto before = static_cast<double>(series.rows);
      resize(series, std::min(wanted, before * step));
      is_growing = static_cast<double>(series.rows) == before * step;
    }
  }

  /// The subjects' calls are spread evenly over the frame, or take a frame each if they need to.
  void play_frames(double end) {
    const double shared_turn = frame_.period / static_cast<double>(series_.size());
    const double turn = frame_.budget < shared_turn ? shared_turn : frame_.period;
    const double start = clock_.now();
    do {
      for (Series& series : series_) {
        const double next_turn = start + (std::floor((clock_.now() - start) / turn) + 1) * turn;
        clock_.pass_time_until(std::min(next_turn, end));
        series.times.push_back(time_call(series));
      }
    } while (clock_.now() + turn * static_cast<double>(series_.size()) < end);
  }

  Frame frame_;
  double deadline_;
  Clock& clock_;
  double duration_;
  double call_seconds_;
  std::vector<Series> series_;
};

}  // namespace

std::vector<Fit> measure(std::span<Subject* const> subjects, Frame frame, double deadline,
                         Clock& clock) {
  return Measurement(subjects, frame, deadline, clock).run();
}

}  // namespace volley::cli
