// The share of the CPU that a container is allowed.
#pragma once

namespace volley::threads {

/// The tightest CPU quota on this process's control group and those above it, in cores, rounded
/// up; INT_MAX if there is none. Reads Linux's files, with `root` before each path.
int cores_in_quota(const char* root);

}  // namespace volley::threads
