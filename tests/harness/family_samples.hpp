// Samples drawn from the seeded families.
#pragma once

#include "support/batch/random.hpp"
#include "tests/harness/sample.hpp"

namespace volley::harness {

/// One sample for each of the kernel's families, with the family's own fields and options.
std::vector<Sample> family_samples(const schema::Kernel& kernel, std::size_t real_bytes,
                                   std::size_t rows, std::uint64_t seed = 1);

/// For each precision and each set of options that takes another path through the kernel: a shuffle
/// of rows from all its families, some spoiled. Every input but `target_index` is given.
std::vector<Sample> mixed_samples(const schema::Kernel& kernel);

/// NaN, infinities, zeros, denormals, and negative, tiny and huge numbers.
std::vector<double> odd_values(std::size_t real_bytes);

/// Puts odd values into a few fields of about this share of the rows.
void spoil(Rows& rows, double share, support::Random& random);

/// Enough rows for a call to use two threads, and to end in a partly filled vector.
inline std::size_t rows_for_two_threads(const schema::Kernel& kernel) {
  return 2 * kernel.rows_per_thread + 37;
}

/// `count` row numbers below `end`, in random order.
RowNumbers draw_rows(std::size_t count, std::size_t end, support::Random& random);

/// Passes omitted inputs as arrays of their defaults, unless giving one is a choice of its own.
void give_defaults(const schema::Kernel& kernel, Rows& rows);

}  // namespace volley::harness
