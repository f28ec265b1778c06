// Callers built against an older or a newer header.
#include <cstring>

#include "tests/driver/fixture.hpp"

namespace volley::harness {
namespace {

std::int32_t run_with(Call& call, const void* options, void* error) {
  return call.function(call.count, call.set.get(), call.inputs.c_struct(), call.outputs.c_struct(),
                       static_cast<const volley_options*>(options),
                       static_cast<volley_error*>(error));
}

}  // namespace

TEST_P(EveryKernel, ShorterInputsLackTheirLastFields) {
  const Sample& sample = samples.front();
  for (const schema::Field& first_lacking : kernel().inputs) {
    Call zeroed(sample);
    std::memset(zeroed.inputs.c_struct() + first_lacking.offset, 0,
                kernel().inputs.bytes - first_lacking.offset);
    Call shorter(sample);
    shorter.inputs.resize_struct(first_lacking.offset);
    EXPECT_EQ(shorter.run(), zeroed.run()) << first_lacking.name;
    EXPECT_STREQ(shorter.error.message, zeroed.error.message);
    EXPECT_EQ(difference(shorter.outputs.read(), zeroed.outputs.read()), "") << first_lacking.name;
  }
}

TEST_P(EveryKernel, ShorterOutputsLackTheirLastFields) {
  for (const schema::Field& first_lacking : kernel().outputs) {
    Draw draw(samples.front(), 20, random);
    for (Column& column : draw.expected.columns) {
      if (column.field >= &first_lacking) column.blank(0, draw.expected.count);
    }
    Call call(draw.sample);
    call.outputs.resize_struct(first_lacking.offset);
    EXPECT_TRUE(draw.is_solved_by(call)) << first_lacking.name;
  }
}

TEST_P(EveryKernel, LongerStructsMayEndInZeros) {
  const Draw draw(samples.back(), 20, random);
  Call call(draw.sample);
  call.inputs.resize_struct(kernel().inputs.bytes + 2048);
  call.outputs.resize_struct(kernel().outputs.bytes + 8);
  EXPECT_TRUE(draw.is_solved_by(call));
}

TEST(Versions, OptionsOfAnySize) {
  const Sample sample = mixed_samples(schema::intercept).front();
  const Rows expected = plain_answer(sample);
  for (std::size_t words = 1; words <= 8; ++words) {
    std::vector<std::uint64_t> options(words);
    options[0] = words * sizeof options[0];
    Call call(sample);
    ASSERT_EQ(run_with(call, options.data(), nullptr), VOLLEY_OK);
    EXPECT_EQ(difference(call.outputs.read(), expected), "");
    if (options[0] > sizeof(volley_options)) {
      options.back() = 1;
      EXPECT_EQ(run_with(call, options.data(), &call.error), VOLLEY_ERROR_BAD_STRUCT);
      EXPECT_STREQ(call.error.field, "options");
    }
  }
}

TEST(Versions, AnErrorIsWrittenOnlyUpToItsSize) {
  Call call(mixed_samples(schema::intercept).front());
  call.inputs.column("speed") = {};
  for (std::uint64_t size = 8; size <= sizeof(volley_error) + 16; size += 8) {
    struct {
      volley_error error;
      std::byte newer_fields[32];
    } memory;
    std::memset(&memory, std::to_integer<int>(unwritten), sizeof memory);
    memory.error.size = size;
    ASSERT_EQ(run_with(call, nullptr, &memory), VOLLEY_ERROR_MISSING_INPUT);
    EXPECT_EQ(memory.error.size, size);
    const auto* bytes = reinterpret_cast<const std::byte*>(&memory);
    for (std::size_t at = size; at < sizeof memory; ++at) ASSERT_EQ(bytes[at], unwritten) << size;
    if (size > offsetof(volley_error, field)) {
      EXPECT_STREQ(memory.error.field, size == 16 ? "spe" : "speed");
    }
  }
}

}  // namespace volley::harness
