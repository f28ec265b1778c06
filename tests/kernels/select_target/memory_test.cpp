// The linker sends the library's calls of malloc and free through the two functions here.
#include <gtest/gtest.h>
#include <malloc.h>

#include <algorithm>

#include "battles.hpp"

namespace {

struct Heap {
  std::size_t calls = 0;
  std::size_t failing_call = 0;  // counted from 1
  std::size_t bytes = 0;
  std::size_t peak_bytes = 0;
};

Heap heap;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
extern "C" void* __real_malloc(std::size_t bytes);
extern "C" void __real_free(void* memory);

extern "C" void* __wrap_malloc(std::size_t bytes) {
  if (++heap.calls == heap.failing_call) return nullptr;
  void* memory = __real_malloc(bytes);
  heap.bytes += malloc_usable_size(memory);
  heap.peak_bytes = std::max(heap.peak_bytes, heap.bytes);
  return memory;
}

extern "C" void __wrap_free(void* memory) {
  heap.bytes -= malloc_usable_size(memory);
  __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace volley::battles {
namespace {

TEST(TargetSetMemory, IsLinearUpToAMillionASideAndQueriesTakeNone) {
  for (const std::size_t size : {10'000, 100'000, 1'000'000}) {
    const auto battle = Battle<float>::make("field", size, size, size);
    std::vector<Choice<float>> choices(size);
    heap = {};
    {
      TargetSet<float> set;
      ASSERT_TRUE(battle.build(set));
      EXPECT_GT(heap.bytes, 32 * size);
      EXPECT_LT(heap.peak_bytes, 180 * size);
      RecordProperty("bytes_for_" + std::to_string(size), static_cast<int>(heap.peak_bytes));

      heap.calls = 0;
      ASSERT_TRUE(battle.build(set));
      ASSERT_TRUE(battle.select(set, choices));
      EXPECT_EQ(heap.calls, 0U);
    }
    EXPECT_EQ(heap.bytes, 0U);
    for (const std::size_t row : {std::size_t{0}, size - 1})
      EXPECT_TRUE(choices[row] == battle.try_every_pair(row));
  }
}

TEST(TargetSetMemory, IsLinearForEveryKindOfBattle) {
  constexpr std::size_t size = 10'000;
  for (const char* kind : kinds) {
    const auto battle = Battle<float>::make(kind, 0, size, 1);
    heap = {};
    TargetSet<float> set;
    ASSERT_TRUE(battle.build(set));
    EXPECT_LT(heap.peak_bytes, 250 * size) << kind;
  }
}

TEST(TargetSetMemory, RunningOutLeavesTheSetAsItWas) {
  const auto small = Battle<float>::make("field", 50, 100, 1);
  const auto large = Battle<float>::make("field", 0, 5000, 2);
  for (std::size_t failing_call = 1;; ++failing_call) {
    TargetSet<float> set;
    ASSERT_TRUE(small.build(set));
    heap = {.failing_call = failing_call};
    const Result result = large.build(set);
    heap.failing_call = 0;
    if (result) {
      EXPECT_GT(failing_call, 1U);
      return;
    }
    EXPECT_EQ(result.error(), Error::out_of_memory);
    std::vector<Choice<float>> choices(small.shooters.size());
    ASSERT_TRUE(small.select(set, choices));
    for (std::size_t row = 0; row < choices.size(); ++row)
      EXPECT_TRUE(choices[row] == small.try_every_pair(row));
    EXPECT_TRUE(large.build(set));
  }
}

}  // namespace
}  // namespace volley::battles
