// The check for shared bytes, against marking every byte.
#include <bitset>

#include "tests/driver/fixture.hpp"

namespace volley::harness {
namespace {

constexpr std::int64_t arena_bytes = 256;
using Bytes = std::bitset<arena_bytes>;

struct ArenaColumn {
  std::int64_t first;
  std::int64_t stride;
  std::int64_t element_bytes;

  Bytes bytes(std::int64_t rows) const {
    Bytes marked;
    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t byte = 0; byte < element_bytes; ++byte) {
        marked.set(static_cast<std::size_t>(first + row * stride + byte));
      }
    }
    return marked;
  }
};

/// Often like `other`, since that is where the answer is close.
ArenaColumn random_column(std::int64_t element_bytes, std::int64_t rows, const ArenaColumn& other,
                          support::Random& random) {
  const auto up_to = [&](std::int64_t size) {
    return static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(2 * size + 1))) - size;
  };
  for (;;) {
    const std::int64_t stride = random.chance(0.4) ? other.stride : up_to(40);
    const std::int64_t first = random.chance(0.2) ? other.first : other.first + up_to(60);
    const std::int64_t last = first + (rows - 1) * stride;
    if (std::min(first, last) >= 0 && std::max(first, last) + element_bytes <= arena_bytes) {
      return {first, stride, element_bytes};
    }
  }
}

bool must_be_refused(const ArenaColumn& input, const ArenaColumn& status, const ArenaColumn& root,
                     std::int64_t rows) {
  const auto overlaps_itself = [&](const ArenaColumn& output) {
    return static_cast<std::int64_t>(output.bytes(rows).count()) != rows * output.element_bytes;
  };
  const auto share = [&](const ArenaColumn& a, const ArenaColumn& b) {
    return (a.bytes(rows) & b.bytes(rows)).any();
  };
  const bool in_place = root.first == input.first && (root.stride == input.stride || rows == 1);
  return overlaps_itself(status) || overlaps_itself(root) || share(status, root) ||
         share(status, input) || (share(root, input) && !in_place);
}

}  // namespace

TEST(SharedBytes, AgreesWithMarkingEveryByte) {
  constexpr int trials = 100'000;
  support::Random random(1);
  int refusals = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const auto rows = static_cast<std::int64_t>(1 + random.below(6));
    const auto count = static_cast<std::size_t>(rows);
    const ArenaColumn input = random_column(4, rows, {arena_bytes / 2, 12, 4}, random);
    const ArenaColumn status = random_column(1, rows, input, random);
    const ArenaColumn root = random_column(4, rows, input, random);

    std::byte arena[arena_bytes]{};
    volley_roots_inputs inputs{};
    inputs.size = sizeof inputs;
    inputs.c1 = volley_array(VOLLEY_ARRAY_F32, arena + input.first, input.stride, count);
    volley_roots_outputs outputs{};
    outputs.size = sizeof outputs;
    outputs.status =
        volley_output_array(VOLLEY_ARRAY_U8, arena + status.first, status.stride, count);
    outputs.root_0 = volley_output_array(VOLLEY_ARRAY_F32, arena + root.first, root.stride, count);

    const bool refused = must_be_refused(input, status, root, rows);
    refusals += refused ? 1 : 0;
    ASSERT_EQ(volley_roots_f32(count, &inputs, &outputs, nullptr, nullptr),
              refused ? VOLLEY_ERROR_SHARED_BYTES : VOLLEY_OK)
        << "trial " << trial;
  }
  EXPECT_GT(refusals, trials / 5);
  EXPECT_LT(refusals, trials * 4 / 5);
}

TEST_P(EveryKernel, EveryPairOfColumnsIsChecked) {
  const Sample sample = samples.front().pick({0, 1, 2, 3});
  const Rows untouched(kernel().outputs, sample.inputs.real_bytes, sample.inputs.count);
  Call call(sample, Isa::automatic, structs);
  const auto expect_refusal_beside = [&](std::size_t slot, const volley_column& other) {
    volley_column& output = call.outputs.column(slot);
    const volley_column original = output;
    // One row further on, so that it is not in place.
    output.source.data = static_cast<const std::byte*>(other.source.data) + other.stride;
    output.stride = other.stride;
    EXPECT_EQ(call.run(), VOLLEY_ERROR_SHARED_BYTES);
    EXPECT_STREQ(call.error.field, untouched.columns[slot].field->name);
    output = original;
  };
  for (std::size_t slot = 0; slot < untouched.columns.size(); ++slot) {
    for (std::size_t input = 0; input < sample.inputs.columns.size(); ++input) {
      if (sample.inputs.columns[input].omitted) continue;
      expect_refusal_beside(slot, call.inputs.column(input));
    }
    for (std::size_t earlier = 0; earlier < slot; ++earlier) {
      expect_refusal_beside(slot, call.outputs.column(earlier));
    }
  }
  EXPECT_EQ(difference(call.outputs.read(), untouched), "");
}

}  // namespace volley::harness
