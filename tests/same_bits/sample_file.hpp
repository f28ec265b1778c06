// Samples in a scratch file, for a build that does not have the families. Little-endian.
#pragma once

#include "tests/harness/sample.hpp"

namespace volley::harness {

std::string encode(const Sample& sample);

/// Throws if the file is not a series of encoded samples.
std::vector<Sample> read_samples(const char* path);

}  // namespace volley::harness
