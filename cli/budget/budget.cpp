#include "cli/budget/budget.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "cli/budget/report.hpp"
#include "cli/budget/subjects.hpp"
#include "cli/command/help.hpp"
#include "cli/console/message.hpp"
#include "cli/csv/names.hpp"

namespace volley::cli {
namespace {

/// Between calls it does what a game does to them: pushes their data out of the caches, and lets
/// their threads fall asleep.
class GameClock final : public Clock {
 public:
  GameClock(Console& console, double total_seconds)
      : console_(console), total_seconds_(total_seconds) {}

  void set_task(std::string_view task) { task_ = task; }

  double now() override {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void pass_time_until(double time) override {
    const auto seconds_left = static_cast<int>(std::ceil(std::max(total_seconds_ - now(), 0.0)));
    console_.progress(concat("measuring ", task_, ", ", seconds_left, " s left"));
    for (std::size_t done = 0; done < other_data_.size() && now() < time; done += piece_bytes) {
      volatile char* piece = &other_data_[next_piece_];
      for (std::size_t at = 0; at < piece_bytes; at += cache_line_bytes) piece[at] = 1;
      next_piece_ = (next_piece_ + piece_bytes) % other_data_.size();
    }
    std::this_thread::sleep_for(std::chrono::duration<double>(time - now()));
  }

 private:
  static constexpr std::size_t cache_line_bytes = 64;
  static constexpr std::size_t piece_bytes = std::size_t{1} << 18;

  Console& console_;
  double total_seconds_;
  std::string_view task_;
  std::vector<char> other_data_ = std::vector<char>(std::size_t{64} << 20);
  std::size_t next_piece_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

std::vector<support::Workload> chosen_workloads(const std::vector<std::string>& kernels) {
  std::vector<support::Workload> usual;
  std::vector<std::string> names;
  for (const support::Workload& workload : support::workloads()) {
    if (!workload.usual) continue;
    usual.push_back(workload);
    names.push_back(command_name(std::string(workload.kernel)));
  }
  std::vector<support::Workload> chosen;
  for (const std::string& kernel : kernels) {
    const auto found = std::find_if(usual.begin(), usual.end(), [&](const auto& workload) {
      return name_key(workload.kernel) == name_key(kernel);
    });
    if (found == usual.end()) {
      throw Failure(concat("--kernel: ", in_quotes(kernel), " is not one of ", join(names)));
    }
    chosen.push_back(*found);
  }
  return kernels.empty() ? usual : chosen;
}

int threads_to_use(int wanted, Console& console) {
  const int available = volley_max_threads();
  if (wanted > available) console.note(concat("only ", count_of(available, "thread"), " can run"));
  return wanted == -1 ? available : std::clamp(wanted, 1, available);
}

}  // namespace

void report_budget(BudgetRequest request, Console& console) {
  request.machine.threads = threads_to_use(request.machine.threads, console);
  const std::vector<support::Workload> workloads = chosen_workloads(request.kernels);
  const Frame frame{1 / request.hz, request.share / request.hz};
  GameClock clock(console, request.seconds);
  std::vector<KernelBudget> budgets;
  for (const support::Workload& workload : workloads) {
    clock.set_task(workload.kernel);
    const auto library = make_library_subject(workload, request.machine);
    const auto reference = make_reference_subject(workload, request.machine.precision);
    Subject* const subjects[] = {library.get(), reference.get()};
    const double deadline = request.seconds * static_cast<double>(budgets.size() + 1) /
                            static_cast<double>(workloads.size());
    const std::vector<Fit> fits = measure(subjects, frame, deadline, clock);
    budgets.push_back({workload.kernel, workload.name, fits[0], fits[1]});
  }
  console.write(request.json ? budget_json(request, budgets) : budget_table(request, budgets));
}

}  // namespace volley::cli
