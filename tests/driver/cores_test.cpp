// How many threads -1 stands for.
#if defined(__linux__)

#include <sched.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <thread>

#include "tests/driver/fixture.hpp"
#include "threads/quota.hpp"

namespace volley::harness {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

/// On a made-up system, whose process is in `groups` and which has these files in /sys/fs/cgroup.
int quota_with(const std::string& groups, const Files& files) {
  const std::filesystem::path root =
      testing::TempDir() + "volley_quota_" + std::to_string(getpid());
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  };
  write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write("sys/fs/cgroup/" + name, text);
  const int cores = threads::cores_in_quota(root.c_str());
  std::filesystem::remove_all(root);
  return cores;
}

}  // namespace

TEST(Quota, Version2) {
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "max 100000"}}), INT_MAX);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "200000 100000"}}), 2);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "250000 100000"}}), 3);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "1000 100000"}}), 1);
  EXPECT_EQ(quota_with("0::/pod/game",
                       {{"pod/cpu.max", "300000 100000"}, {"pod/game/cpu.max", "800000 100000"}}),
            3);
}

TEST(Quota, Version1) {
  const std::string groups = "4:cpuset:/other\n3:cpu,cpuacct:/docker/1\n0::/";
  const auto limit = [](const std::string& folder, const char* quota) {
    return Files{{folder + "/cpu.cfs_quota_us", quota}, {folder + "/cpu.cfs_period_us", "50000"}};
  };
  EXPECT_EQ(quota_with(groups, limit("cpu/docker/1", "-1")), INT_MAX);
  EXPECT_EQ(quota_with(groups, limit("cpu/docker/1", "100000")), 2);
  EXPECT_EQ(quota_with(groups, limit("cpu,cpuacct", "200000")), 4) << "as a container sees it";
  EXPECT_EQ(quota_with(groups, limit("cpu/other", "50000")), INT_MAX);
}

TEST(Quota, WhatCannotBeReadIsNoLimit) {
  EXPECT_EQ(threads::cores_in_quota("/no/such/folder"), INT_MAX);
  EXPECT_EQ(quota_with("nonsense\n:\n0::" + std::string(5000, 'x'), {}), INT_MAX);
  EXPECT_EQ(quota_with("0::/", {{"cpu.max", "100000 0"}}), INT_MAX);
}

TEST(Threads, AllMeansTheCoresThatTheCallerMayUse) {
  for (const char* variable : {"OMP_NUM_THREADS", "OMP_PROC_BIND", "OMP_PLACES"}) {
    if (std::getenv(variable) != nullptr) GTEST_SKIP() << variable << " is set";
  }
  std::thread([] {
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(max_threads(), 1);
  }).join();
}

}  // namespace volley::harness

#endif
