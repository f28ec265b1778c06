// What the driver's tests share. Most state that some way of calling gives the same bits as the
// plainest call; whether those bits are right is for the judges.
#pragma once

#include <gtest/gtest.h>

#include "block/block.hpp"
#include "tests/harness/call.hpp"
#include "tests/harness/family_samples.hpp"

namespace volley::harness {

/// A test of this suite runs once for each kernel of the catalog.
class EveryKernel : public testing::TestWithParam<const char*> {
 protected:
  static const schema::Kernel& kernel() { return *schema::find_kernel(GetParam())->kernel; }

  const std::vector<Sample> samples = mixed_samples(kernel());
  support::Random random{1};
};

/// One row at a time in scalar registers, from contiguous columns.
inline Rows plain_answer(const Sample& sample) { return Call(sample, Isa::portable).solve(); }

inline testing::AssertionResult gives(Call& call, const Sample& sample, const Rows& expected) {
  const std::string fault = difference(call.solve(), expected, &sample.inputs);
  if (fault.empty() && call.outputs.gaps_are_untouched()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << sample.name << " on " << volley_isa_name(call.options.isa)
                                     << ": " << (fault.empty() ? "wrote between rows" : fault);
}

/// Random rows of a sample, with their plain answer.
struct Draw {
  Draw(const Sample& from, const Rows& answer, const RowNumbers& rows)
      : sample(from.pick(rows)), expected(answer.pick(rows)) {}
  Draw(const Sample& from, std::size_t count, support::Random& random)
      : Draw(from, plain_answer(from), draw_rows(count, from.inputs.count, random)) {}

  testing::AssertionResult is_solved_by(Call& call) const { return gives(call, sample, expected); }

  Sample sample;
  Rows expected;
};

/// A block, some whole vectors and a tail, on every instruction set.
inline constexpr std::size_t block_and_more = block_rows<float> + 37;

inline void set_range(Call& call, std::size_t first_row, std::size_t end_row) {
  call.options.has_rows = 1;
  call.options.first_row = first_row;
  call.options.end_row = end_row;
}

}  // namespace volley::harness
