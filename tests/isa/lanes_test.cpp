// Each lane does what scalar IEEE arithmetic does, where xsimd's versions and the ISAs differ most:
// on NaN, infinities, zeros and denormals.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include <volley/call.hpp>

#include "lane_operations.hpp"
#include "support/batch/random.hpp"

// clang-format off
namespace volley::portable { extern const lane_test::IsaOperations lane_operations; }
namespace volley::sse2 { extern const lane_test::IsaOperations lane_operations; }
namespace volley::avx2 { extern const lane_test::IsaOperations lane_operations; }
namespace volley::avx512 { extern const lane_test::IsaOperations lane_operations; }
namespace volley::neon { extern const lane_test::IsaOperations lane_operations; }
// clang-format on

namespace volley::lane_test {
namespace {

constexpr std::pair<Isa, const IsaOperations*> built_isas[] = {
    {Isa::portable, &portable::lane_operations},
#if defined(VOLLEY_HAS_SSE2)
    {Isa::sse2, &sse2::lane_operations},
#endif
#if defined(VOLLEY_HAS_AVX2)
    {Isa::avx2, &avx2::lane_operations},
#endif
#if defined(VOLLEY_HAS_AVX512)
    {Isa::avx512, &avx512::lane_operations},
#endif
#if defined(VOLLEY_HAS_NEON)
    {Isa::neon, &neon::lane_operations},
#endif
};

template <class T>
bool same(T a, T b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

/// The name of an operation that is wrong in this lane, or null.
template <class T>
const char* wrong_operation(T a, T b, const Results<T>& got, std::size_t lane) {
  const auto bit = [lane](unsigned mask) { return (mask >> lane & 1U) != 0; };
  const std::pair<const char*, bool> checks[] = {
      {"+", same(got.sum[lane], a + b)},
      {"-", same(got.difference[lane], a - b)},
      {"*", same(got.product[lane], a * b)},
      {"/", same(got.quotient[lane], a / b)},
      {"sqrt", same(got.root[lane], std::sqrt(a))},
      {"negation", same(got.negated[lane], -a)},
      {"abs", same(got.magnitude[lane], std::abs(a))},
      {"times_sign", same(got.times_sign[lane], std::signbit(b) ? -a : a)},
      {"min", same(got.min[lane], a < b ? a : b)},
      {"max", same(got.max[lane], a > b ? a : b)},
      {"select", same(got.selected[lane], a < b ? b : a)},
      {"unpack", same(got.unpacked[lane], a < b ? a : b)},
      {"<", bit(got.less) == (a < b)},
      {"<=", bit(got.less_or_equal) == (a <= b)},
      {">", bit(got.greater) == (a > b)},
      {"==", bit(got.equal) == (a == b)},
      {"!", bit(got.not_less) != (a < b)},
      {"is_finite", bit(got.finite) == std::isfinite(b)},
      {"store_two_bits", got.two_bits[lane] == (a < b ? 1 : 0) + (std::isfinite(b) ? 2 : 0)},
  };
  for (const auto& [name, holds] : checks) {
    if (!holds) return name;
  }
  return nullptr;
}

template <class T>
void expect_scalar_results(const Operations<T>& operations) {
  using Limits = std::numeric_limits<T>;
  const T magnitudes[] = {0, Limits::denorm_min(), Limits::min(),      T(0.1),
                          3, Limits::max(),        Limits::infinity(), Limits::quiet_NaN()};
  support::Random random(1);
  const auto draw = [&] {
    const T magnitude = magnitudes[random.below(std::size(magnitudes))];
    return random.chance(0.5) ? magnitude : -magnitude;
  };
  for (int trial = 0; trial < 10'000; ++trial) {
    T a[most_lanes];
    T b[most_lanes];
    for (std::size_t lane = 0; lane < operations.lanes; ++lane) {
      a[lane] = trial == 0 ? 0 : draw();  // the first trial has a full mask
      b[lane] = trial == 0 ? 1 : draw();
    }
    Results<T> got{};
    operations.apply(a, b, got);
    std::size_t chosen = 0;
    for (std::size_t lane = 0; lane < operations.lanes; ++lane) {
      ASSERT_STREQ(wrong_operation(a[lane], b[lane], got, lane), nullptr)
          << "for " << a[lane] << " and " << b[lane];
      if (a[lane] < b[lane]) {
        ASSERT_TRUE(same(got.packed[chosen++], a[lane]));
      }
    }
    ASSERT_EQ(got.packed_count, chosen);
    ASSERT_EQ(got.any, chosen > 0);
    ASSERT_EQ(got.all, chosen == operations.lanes);
    ASSERT_EQ(got.not_less >> operations.lanes, 0U);
  }
}

TEST(Lanes, MatchScalarArithmeticOnEveryIsa) {
  for (const auto& [isa, operations] : built_isas) {
    if (!isa_available(isa)) continue;
    SCOPED_TRACE(isa_name(isa));
    expect_scalar_results(operations->f32);
    expect_scalar_results(operations->f64);
  }
}

}  // namespace
}  // namespace volley::lane_test
