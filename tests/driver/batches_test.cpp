// A row's bits depend on neither its batch nor its place in it.
#include "tests/driver/fixture.hpp"

namespace volley::harness {

TEST_P(EveryKernel, EverySizeUnalignedAndShuffled) {
  for (const Sample& sample : samples) {
    const Rows answer = plain_answer(sample);
    const std::size_t block = block_bytes / sample.inputs.real_bytes;
    for (std::size_t count = 0; count <= 2 * block + 17; ++count) {
      const Draw draw(sample, answer, draw_rows(count, answer.count, random));
      for (const Isa isa : available_isas()) {
        // Portable lanes gave the answer and have no tails, so try them only around a block's end.
        if (isa == Isa::portable && (count + 2) % block > 4) continue;
        Call call(draw.sample, isa, unaligned);
        call.options.threads = random.chance(0.5) ? 1 : 2;
        ASSERT_TRUE(draw.is_solved_by(call));
      }
    }
  }
}

TEST_P(EveryKernel, EachRowAloneAsInItsFamily) {
  for (const std::size_t real_bytes : {sizeof(float), sizeof(double)}) {
    for (const Sample& family : family_samples(kernel(), real_bytes, 100)) {
      const Rows expected = plain_answer(family);
      for (const Isa isa : available_isas()) {
        Call together(family, isa);
        ASSERT_TRUE(gives(together, family, expected));
        Call alone(family, isa);
        for (std::size_t row = 0; row < alone.count; ++row) {
          set_range(alone, row, row + 1);
          ASSERT_EQ(alone.run(), VOLLEY_OK);
        }
        ASSERT_TRUE(gives(alone, family, expected));
      }
    }
  }
}

TEST_P(EveryKernel, RowRangeWritesOnlyItsRows) {
  constexpr std::size_t count = block_and_more;
  constexpr std::size_t ranges[][2] = {{0, 0},  {count, count},      {0, 1},     {count - 1, count},
                                       {3, 19}, {count - 32, count}, {5, count}, {0, count}};
  for (const Sample& sample : samples) {
    const Draw draw(sample, count, random);
    for (const auto& [first, end] : ranges) {
      Rows expected = draw.expected;
      for (Column& column : expected.columns) {
        column.blank(0, first);
        column.blank(end, count);
      }
      for (const Layout& layout : {contiguous, structs}) {
        Call call(draw.sample, Isa::automatic, layout);
        set_range(call, first, end);
        ASSERT_TRUE(gives(call, draw.sample, expected)) << first << " to " << end;
      }
    }
  }
}

TEST_P(EveryKernel, TwoThreadsShareALargeBatch) {
  for (const Sample& sample : samples) {
    const Draw draw(sample, rows_for_two_threads(kernel()), random);
    for (const Isa isa : available_isas()) {
      Call call(draw.sample, isa, isa == best_isa() ? structs : unaligned);
      call.options.threads = 2;
      ASSERT_TRUE(draw.is_solved_by(call));
    }
  }
}

TEST_P(EveryKernel, ThreadsKeepToARowRange) {
  Draw draw(samples.front(), rows_for_two_threads(kernel()), random);
  const std::size_t count = draw.expected.count;
  for (Column& column : draw.expected.columns) {
    column.blank(0, 7);
    column.blank(count - 9, count);
  }
  for (const int threads : {-1, 0, 3, 1 << 30}) {
    Call call(draw.sample);
    call.options.threads = threads;
    set_range(call, 7, count - 9);
    ASSERT_TRUE(draw.is_solved_by(call)) << threads << " threads";
  }
}

}  // namespace volley::harness
