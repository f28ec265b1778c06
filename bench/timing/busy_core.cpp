#include "bench/timing/busy_core.hpp"

#if defined(__linux__)

#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <string>
#include <thread>

namespace volley::bench {
namespace {

cpu_set_t own_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return cores;
}

cpu_set_t first_of(const cpu_set_t& cores, int count) {
  cpu_set_t first{};
  for (std::size_t core = 0; core < CPU_SETSIZE && CPU_COUNT(&first) < count; ++core) {
    if (CPU_ISSET(core, &cores)) CPU_SET(core, &first);
  }
  return first;
}

class BesideBusyCore final : public Contender {
 public:
  explicit BesideBusyCore(std::unique_ptr<Contender> contender) : contender_(std::move(contender)) {
    // It ends by itself if this program dies. A fork would make our next write to each page slow.
    std::string shell = "sh";
    std::string flag = "-c";
    std::string loop = "while kill -0 $PPID 2>/dev/null; do :; done";
    char* const arguments[] = {shell.data(), flag.data(), loop.data(), nullptr};
    if (posix_spawnp(&spinner_, shell.c_str(), nullptr, nullptr, arguments, environ) != 0)
      throw std::runtime_error("cannot start a shell to keep a core busy");
    const cpu_set_t one = first_of(cores_, 1);
    const cpu_set_t two = first_of(cores_, 2);
    sched_setaffinity(spinner_, sizeof one, &one);
    sched_setaffinity(0, sizeof two, &two);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));  // and wake on the idle core
  }
  BesideBusyCore(const BesideBusyCore&) = delete;
  BesideBusyCore& operator=(const BesideBusyCore&) = delete;

  ~BesideBusyCore() override {
    kill(spinner_, SIGKILL);
    waitpid(spinner_, nullptr, 0);
    sched_setaffinity(0, sizeof cores_, &cores_);
  }

  void solve(std::size_t batch, std::size_t first, std::size_t count) override {
    contender_->solve(batch, first, count);
  }
  void publish(std::size_t batch) override { contender_->publish(batch); }

 private:
  std::unique_ptr<Contender> contender_;
  cpu_set_t cores_ = own_cores();
  pid_t spinner_{};
};

}  // namespace

bool can_keep_a_core_busy() {
  const cpu_set_t cores = own_cores();
  return CPU_COUNT(&cores) >= 2;
}

std::unique_ptr<Contender> beside_busy_core(std::unique_ptr<Contender> contender) {
  return std::make_unique<BesideBusyCore>(std::move(contender));
}

}  // namespace volley::bench

#else

namespace volley::bench {

bool can_keep_a_core_busy() { return false; }

std::unique_ptr<Contender> beside_busy_core(std::unique_ptr<Contender> contender) {
  return contender;
}

}  // namespace volley::bench

#endif
