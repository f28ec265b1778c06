// A call takes nothing from the heap, and a bounded amount of stack.
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "tests/driver/fixture.hpp"

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define VOLLEY_SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define VOLLEY_SANITIZED
#endif

// Sanitizers have their own allocator and much larger stack frames.
#if defined(__GLIBC__) && !defined(VOLLEY_SANITIZED)

namespace {
std::atomic<std::size_t> allocations{0};
}

// These replace the C library's in the whole process, and so lie under `new` and OpenMP too.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
// NOLINTEND(bugprone-reserved-identifier)

void* malloc(std::size_t bytes) noexcept { return ++allocations, __libc_malloc(bytes); }
void* calloc(std::size_t count, std::size_t bytes) noexcept {
  return ++allocations, __libc_calloc(count, bytes);
}
void* realloc(void* old, std::size_t bytes) noexcept {
  return ++allocations, __libc_realloc(old, bytes);
}
void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return ++allocations, __libc_memalign(alignment, bytes);
}
int posix_memalign(void** memory, std::size_t alignment, std::size_t bytes) noexcept {
  *memory = aligned_alloc(alignment, bytes);
  return *memory != nullptr ? 0 : ENOMEM;
}
}

namespace volley::harness {
namespace {

std::size_t allocations_in(Call& call) {
  const std::size_t before = allocations;
  call.run();
  return allocations - before;
}

/// Runs `work` on a painted stack of 64 KiB above a guard, and sees how far down the paint is gone.
template <class Work>
std::size_t stack_used_by(Work work) {
  constexpr std::size_t stack_bytes = std::size_t{64} * 1024;
  // Some systems start no thread on so little, but it is still all that the thread can touch.
  const std::size_t guard_bytes = std::max<std::size_t>(PTHREAD_STACK_MIN, 4 * stack_bytes);
  void* const memory = mmap(nullptr, guard_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory, guard_bytes, PROT_NONE) != 0) return SIZE_MAX;
  const std::span stack(static_cast<std::byte*>(memory) + guard_bytes, stack_bytes);
  std::ranges::fill(stack, unwritten);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, memory, guard_bytes + stack_bytes);
  const auto run = [](void* argument) {
    (*static_cast<Work*>(argument))();
    return __builtin_frame_address(0);
  };
  pthread_t thread;
  void* top = nullptr;
  if (pthread_create(&thread, &attributes, run, &work) != 0) return SIZE_MAX;
  pthread_join(thread, &top);
  pthread_attr_destroy(&attributes);
  const auto deepest =
      std::ranges::find_if(stack, [](std::byte byte) { return byte != unwritten; });
  const auto used = static_cast<std::size_t>(static_cast<std::byte*>(top) - &*deepest);
  munmap(memory, guard_bytes + stack_bytes);
  return used;
}

std::size_t stack_used_by_call(Call call) {
  const std::size_t used = stack_used_by([&] { call.run(); });
  EXPECT_EQ(call.error.code, VOLLEY_OK) << call.error.message;
  return used;
}

/// Spoiled rows, and every family with its own options.
std::vector<Sample> with_families(std::vector<Sample> samples) {
  const schema::Kernel& kernel = samples.front().kernel();
  for (const std::size_t real_bytes : {sizeof(float), sizeof(double)})
    std::ranges::move(family_samples(kernel, real_bytes, 37), std::back_inserter(samples));
  return samples;
}

}  // namespace

TEST_P(EveryKernel, AllocatesNothing) {
  ASSERT_GT(allocations, 0U) << "allocations are not being counted";
  for (const Sample& sample : samples) {
    for (const Isa isa : available_isas()) {
      Call call(sample, isa, structs);
      EXPECT_EQ(allocations_in(call), 0U) << sample.name;
      EXPECT_EQ(call.error.code, VOLLEY_OK);
      call.options.threads = -2;
      EXPECT_EQ(allocations_in(call), 0U) << "a bad call of " << sample.name;
    }
  }

  const Draw draw(samples.front(), rows_for_two_threads(kernel()), random);
  Call call(draw.sample);
  call.options.threads = 2;
  ASSERT_TRUE(draw.is_solved_by(call));  // the workers start
  EXPECT_EQ(allocations_in(call), 0U) << "on two threads";
}

TEST_P(EveryKernel, FitsTheDocumentedStack) {
  constexpr std::size_t documented_bytes = std::size_t{48} * 1024;
  std::size_t most = 0;
  for (const Sample& sample : with_families(samples)) {
    for (const Isa isa : available_isas()) {
      most = std::max(most, stack_used_by_call(Call(sample, isa, structs)));
      most = std::max(most, stack_used_by_call(Call(sample.pick({0, 1, 2}), isa)));
    }
    if (sample.has_target_set())
      most = std::max(most, stack_used_by([&] { build_set(sample.targets, structs); }));
  }
  Call threaded(Draw(samples.front(), rows_for_two_threads(kernel()), random).sample);
  threaded.options.threads = 2;
  most = std::max(most, stack_used_by_call(threaded));
  RecordProperty("stack_bytes", std::to_string(most));
  EXPECT_LE(most, documented_bytes);
}

}  // namespace volley::harness

#endif
