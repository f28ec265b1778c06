// Whatever the caller's threads and floating-point mode are doing.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "tests/driver/fixture.hpp"
#include "tests/harness/float_modes.hpp"

namespace volley::harness {

TEST_P(EveryKernel, AnyFloatModeGivesTheSameBitsAndComesBack) {
  for (Sample sample : samples) {
    // A value that the call has to round.
    const char* rounded = kernel().inputs.begin()->name;
    sample.inputs.column(rounded).fill(0.7);
    const Rows expected = plain_answer(sample);
    for (const FloatMode& mode : other_modes) {
      Call call(sample);
      call.inputs.column(rounded) = volley_value(0.7);
      EXPECT_TRUE(keeps_mode(mode, [&] {
        if (sample.has_target_set()) call.set = build_set(sample.targets);
        call.run();
      })) << mode.name;
      ASSERT_EQ(difference(call.outputs.read(), expected, &sample.inputs), "") << mode.name;

      call.options.threads = -2;
      EXPECT_TRUE(keeps_mode(mode, [&] { call.run(); })) << "a bad call, " << mode.name;
    }
  }
}

TEST_P(EveryKernel, JobsSplitOneBatchByRowRanges) {
  constexpr std::size_t jobs = 4;
  for (const Sample* sample : {&samples.front(), &samples.back()}) {
    const Draw draw(*sample, 5001, random);
    Call whole(draw.sample);
    std::vector<std::thread> workers;
    workers.reserve(jobs);
    for (std::size_t job = 0; job < jobs; ++job) {
      workers.emplace_back([call = whole, job]() mutable {  // the copy shares the arrays
        set_range(call, call.count * job / jobs, call.count * (job + 1) / jobs);
        call.run();
      });
    }
    for (std::thread& worker : workers) worker.join();
    ASSERT_EQ(difference(whole.outputs.read(), draw.expected), "") << sample->name;
  }
}

TEST_P(EveryKernel, ConcurrentCallsEachUseThreads) {
  const Draw draw(samples.front(), rows_for_two_threads(kernel()), random);
  const auto solve = [&] {
    Call call(draw.sample);
    call.options.threads = 2;
    EXPECT_TRUE(draw.is_solved_by(call));
  };
  std::thread other(solve);
  solve();
  other.join();
}

TEST_P(EveryKernel, AForkedChildRunsSerially) {
  const Draw draw(samples.front(), rows_for_two_threads(kernel()), random);
  Call in_parent(draw.sample);
  Call in_child(draw.sample);
  in_parent.options.threads = in_child.options.threads = 2;
  ASSERT_TRUE(draw.is_solved_by(in_parent));

  const pid_t child = fork();
  ASSERT_NE(child, -1);
  if (child == 0) {
    alarm(60);  // turns a hang into a failure
    if (draw.sample.has_target_set()) {
      in_child.set = build_set(draw.sample.targets, contiguous, in_child.options);
    }
    _exit(max_threads() == 1 && draw.is_solved_by(in_child) ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

#if defined(_OPENMP)

TEST_P(EveryKernel, InsideTheCallersParallelRegion) {
  const Draw draw(samples.front(), rows_for_two_threads(kernel()), random);
#pragma omp parallel num_threads(2)
  {
    Call call(draw.sample);
    call.options.threads = 2;
    EXPECT_TRUE(draw.is_solved_by(call));
  }
}

TEST_P(EveryKernel, WorkersKeepTheirOwnFloatMode) {
  const Draw draw(samples.front(), 2 * rows_for_two_threads(kernel()), random);
  Call call(draw.sample);
  call.options.threads = 2;
  std::atomic<int> changed_modes = 0;
  set_mode(game_mode);
  const std::uint64_t expected_state = float_state();
#pragma omp parallel num_threads(2)
  set_mode(game_mode);

  call.run();

#pragma omp parallel num_threads(2)
  {
    if (mode_of(float_state()) != mode_of(expected_state)) ++changed_modes;
    set_mode(standard_mode);
  }
  set_mode(standard_mode);
  EXPECT_EQ(changed_modes, 0);
  EXPECT_EQ(difference(call.outputs.read(), draw.expected), "");
}

#if defined(__linux__)
TEST(Threads, ALargeBatchReallyStartsOne) {
  support::Random random(1);
  const Draw draw(mixed_samples(schema::intercept).front(), rows_for_two_threads(schema::intercept),
                  random);
  Call call(draw.sample);
  call.options.threads = 2;
  ASSERT_TRUE(draw.is_solved_by(call));
  EXPECT_GE(std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}), 2);
}
#endif

#else

TEST(Threads, ThereIsOneWithoutOpenMP) { EXPECT_EQ(max_threads(), 1); }

#endif

}  // namespace volley::harness
