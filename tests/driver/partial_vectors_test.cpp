// A last partial vector is padded, overlapped or solved apart, as the size and the layout decide.
#include "tests/driver/fixture.hpp"

namespace volley::harness {

TEST_P(EveryKernel, APartialVectorInAnyLayoutStaysWithinItsArrays) {
  constexpr std::size_t long_block = long_block_bytes / sizeof(float);
  constexpr Layout aligned_structs{.name = "aligned structs", .group = Layout::Group::row};
  constexpr std::size_t sizes[] = {2, 7, 9, 17, 30, 67, 127, 130, 300, long_block + 3};
  for (const Sample* sample : {&samples.front(), &samples.back()}) {
    const Rows answer = plain_answer(*sample);
    for (const std::size_t rows : sizes) {
      const Draw draw(*sample, answer, draw_rows(rows, sample->inputs.count, random));
      for (Layout inputs : {contiguous, aligned_structs}) {
        for (Layout outputs : {contiguous, packed_vectors, aligned_structs}) {
          inputs.guard = outputs.guard = Layout::Guard::after;
          Call call(draw.sample, Isa::automatic, inputs, outputs);
          ASSERT_TRUE(draw.is_solved_by(call))
              << rows << " rows, " << inputs.name << " to " << outputs.name;
        }
      }
    }
  }
}

}  // namespace volley::harness
