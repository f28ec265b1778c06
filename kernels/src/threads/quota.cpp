#include "threads/quota.hpp"

#include <climits>

#if defined(__linux__)

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace volley::threads {
namespace {

/// The start of a file, or nothing if it cannot be read. Unlike stdio, it does not allocate.
template <std::size_t Size>
struct Text {
  Text(const char* root, const char* mount, const char* group, const char* name) {
    char path[1024];
    std::snprintf(path, sizeof path, "%s%s%s/%s", root, mount, group, name);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return;
    if (read(file, text, Size - 1) < 0) text[0] = '\0';
    close(file);
  }

  char text[Size]{};
};

/// No limit is written as "max" or -1.
int cores_of(const char* quota_text, const char* period_text) {
  const long long quota = std::strtoll(quota_text, nullptr, 10);
  const long long period = std::strtoll(period_text, nullptr, 10);
  if (quota <= 0 || period <= 0) return INT_MAX;
  return static_cast<int>(std::min<long long>((quota - 1) / period + 1, INT_MAX));
}

int cores_of_v2_group(const char* root, const char* group) {
  const Text<64> limit(root, "/sys/fs/cgroup", group, "cpu.max");
  return cores_of(limit.text, limit.text + std::strcspn(limit.text, " "));
}

int cores_of_v1_group(const char* root, const char* group) {
  int cores = INT_MAX;
  for (const char* mount : {"/sys/fs/cgroup/cpu", "/sys/fs/cgroup/cpu,cpuacct"}) {
    cores = std::min(cores, cores_of(Text<32>(root, mount, group, "cpu.cfs_quota_us").text,
                                     Text<32>(root, mount, group, "cpu.cfs_period_us").text));
  }
  return cores;
}

/// A container may see its own group as the top one, so a group that is missing is passed over.
int tightest_from(const char* root, char* group, int (*cores_of_group)(const char*, const char*)) {
  int cores = cores_of_group(root, group);
  while (char* slash = std::strrchr(group, '/')) {
    *slash = '\0';
    cores = std::min(cores, cores_of_group(root, group));
  }
  return cores;
}

bool names_cpu(char* controllers) {
  char* rest = nullptr;
  for (const char* name = strtok_r(controllers, ",", &rest); name != nullptr;
       name = strtok_r(nullptr, ",", &rest)) {
    if (std::strcmp(name, "cpu") == 0) return true;
  }
  return false;
}

}  // namespace

int cores_in_quota(const char* root) {
  // Each line is NUMBER:CONTROLLERS:GROUP, and that of version 2 names no controllers.
  Text<4096> groups(root, "/proc/self", "", "cgroup");
  int cores = INT_MAX;
  char* rest = nullptr;
  for (char* line = strtok_r(groups.text, "\n", &rest); line != nullptr;
       line = strtok_r(nullptr, "\n", &rest)) {
    char* controllers = std::strchr(line, ':');
    char* group = controllers == nullptr ? nullptr : std::strchr(++controllers, ':');
    if (group == nullptr) continue;
    *group++ = '\0';
    if (*controllers == '\0') {
      cores = std::min(cores, tightest_from(root, group, cores_of_v2_group));
    } else if (names_cpu(controllers)) {
      cores = std::min(cores, tightest_from(root, group, cores_of_v1_group));
    }
  }
  return cores;
}

}  // namespace volley::threads

#else

int volley::threads::cores_in_quota(const char* /*root*/) { return INT_MAX; }

#endif
