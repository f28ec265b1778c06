// Writes the rows whose answers volley_same_bits hashes.
#include <cstdio>
#include <fstream>

#include "tests/harness/family_samples.hpp"
#include "tests/same_bits/sample_file.hpp"

namespace {

using namespace volley;
using namespace volley::harness;

void write_kernel(std::ostream& file, const schema::Kernel& kernel) {
  // Several seeds, because a family's per-call options vary with the seed.
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    for (const std::size_t real_bytes : {sizeof(float), sizeof(double)}) {
      for (const Sample& family : family_samples(kernel, real_bytes, 150, seed)) {
        file << encode(family);
      }
    }
  }
  support::Random random(1);
  for (Sample& mixed : mixed_samples(kernel)) {
    if (mixed.options.empty()) {
      file << encode(
          mixed.pick(draw_rows(rows_for_two_threads(kernel), mixed.inputs.count, random)));
    }
    spoil(mixed.inputs, 1, random);
    file << encode(mixed);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: volley_same_bits_rows FILE\n", stderr);
    return 2;
  }
  std::ofstream file(argv[1], std::ios::binary);
  for (const schema::CatalogEntry& entry : schema::catalog) write_kernel(file, *entry.kernel);
  if (file.flush()) return 0;
  std::perror(argv[1]);
  return 1;
}
