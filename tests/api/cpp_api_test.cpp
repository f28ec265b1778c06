// The C++ API in C++17: what converts to a column, what must not, and that each way reads the right
// memory.
#include <gtest/gtest.h>

#include <array>
#include <vector>

#include <volley/volley.hpp>

namespace {

using volley::Column;
using volley::Output;
using volley::Status;

template <class From, class To>
constexpr bool converts = std::is_convertible_v<From, To>;

/// Stands in for std::span.
struct FloatSpan {
  using element_type = float;
  float* data() const;
  std::size_t size() const;
};

// Any number is a value, but only the field's own type makes an array.
static_assert(converts<int, Column<float>> && converts<double, Column<float>> &&
              converts<float, Column<double>> && converts<unsigned, Column<std::uint32_t>>);
static_assert(converts<const float*, Column<float>> && converts<float (&)[4], Column<float>> &&
              converts<const std::vector<float>&, Column<float>> &&
              converts<std::array<float, 4>&, Column<float>> && converts<FloatSpan, Column<float>>);
static_assert(!converts<double*, Column<float>> && !converts<int*, Column<float>> &&
              !converts<std::vector<float>&, Column<double>> && !converts<void*, Column<float>> &&
              !converts<std::int64_t*, Column<std::int32_t>>);

// What would dangle, or hide a mistake.
static_assert(!converts<std::vector<float>, Column<float>> &&
              !converts<const std::vector<float>, Column<float>> &&
              !converts<std::array<float, 4>, Column<float>> &&
              !converts<std::vector<float>, Output<float>>);
static_assert(!converts<std::nullptr_t, Column<float>> && !converts<std::nullptr_t, Output<float>>);
static_assert(!converts<float, volley::Vector<float>> && !converts<float*, volley::Vector<float>>);

static_assert(converts<float*, Output<float>> && converts<FloatSpan, Output<float>>);
static_assert(!converts<const float*, Output<float>> && !converts<float, Output<float>> &&
              !converts<int, Output<float>> && !converts<const std::vector<float>&, Output<float>>);
static_assert(!converts<volley::StridedVectors<const float, 3>, volley::VectorOutput<float>> &&
              !converts<volley::StridedVectors<double, 3>, volley::Vector<float>>);

static_assert(converts<Status*, Output<Status>> && converts<std::uint8_t*, Output<Status>> &&
              !converts<int*, Output<Status>> && !converts<bool*, Output<Status>>);
static_assert(converts<volley::Arc, Column<volley::Arc>> && !converts<int, Column<volley::Arc>> &&
              !converts<Status, Column<volley::Arc>> && !converts<volley::Arc, Column<float>>);

static_assert(!converts<volley::Result, bool> && std::is_constructible_v<bool, volley::Result>);
static_assert(!std::is_copy_constructible_v<volley::TargetSet<float>> &&
              std::is_nothrow_move_constructible_v<volley::TargetSet<float>>);

struct Lower3 {
  float x, y, z;
};
struct Upper3 {
  float X, Y, Z;
};
struct Lower2 {
  float x, y;
};
struct Upper2 {
  float X, Y;
};
struct alignas(16) PaddedAndReordered {
  float z, x, unused, y;
};

/// Where a still shooter at the origin hits two still targets: at those targets.
std::vector<float> read_through_intercept(const volley::Vector<float>& targets) {
  volley::InterceptInputs<float> inputs;
  inputs.shooter_position = {0, 0, 0};
  inputs.target_position = targets;
  inputs.speed = 1;
  inputs.delay = 0;
  std::vector<float> impacts(6);
  volley::InterceptOutputs<float> outputs;
  outputs.impact = volley::xyz(impacts.data(), 3 * sizeof(float), 2);
  const volley::Result result = volley::intercept(2, inputs, outputs);
  EXPECT_TRUE(result) << result.message();
  return impacts;
}

TEST(CppApi, EveryKindOf3DVector) {
  const std::vector<float> expected = {1, 2, 3, 4, 5, 6};
  const float x[] = {1, 4};
  const std::vector<float> y = {2, 5};
  const std::array<float, 2> z = {3, 6};
  const std::vector<Lower3> lower = {{1, 2, 3}, {4, 5, 6}};
  const Upper3 upper[] = {{1, 2, 3}, {4, 5, 6}};
  PaddedAndReordered reordered[] = {{3, 1, 0, 2}, {6, 4, 0, 5}};
  const float c_arrays[2][3] = {{1, 2, 3}, {4, 5, 6}};
  const std::vector<std::array<float, 3>> std_arrays = {{1, 2, 3}, {4, 5, 6}};
  const float backwards[] = {4, 5, 6, 0, 1, 2, 3, 0};
  EXPECT_EQ(read_through_intercept({x, y, z}), expected);
  EXPECT_EQ(read_through_intercept(volley::vectors(lower)), expected);
  EXPECT_EQ(read_through_intercept(volley::vectors(upper)), expected);
  EXPECT_EQ(read_through_intercept(volley::vectors(volley::array(reordered, 2))), expected);
  EXPECT_EQ(read_through_intercept(volley::vectors(c_arrays)), expected);
  EXPECT_EQ(read_through_intercept(volley::vectors(std_arrays)), expected);
  EXPECT_EQ(read_through_intercept(volley::xyz(backwards + 4, -16)), expected);
  EXPECT_EQ(read_through_intercept({x, 2.0F, -0.5}), (std::vector<float>{1, 2, -0.5, 4, 2, -0.5}));
}

TEST(CppApi, EveryKindOf2DVector) {
  const std::vector<float> expected = {1, 2, 0, 4, 5, 0};
  const Lower2 lower[] = {{1, 2}, {4, 5}};
  const Upper2 upper[] = {{1, 2}, {4, 5}};
  const std::array<float, 2> arrays[] = {{1, 2}, {4, 5}};
  const float padded[] = {1, 2, 9, 4, 5, 9};
  EXPECT_EQ(read_through_intercept(volley::vectors(lower)), expected);
  EXPECT_EQ(read_through_intercept(volley::vectors(upper)), expected);
  EXPECT_EQ(read_through_intercept(volley::vectors(arrays)), expected);
  EXPECT_EQ(read_through_intercept(volley::xy(padded, 12)), expected);
  EXPECT_EQ(read_through_intercept({volley::strided(padded, 12), volley::strided(padded + 1, 12)}),
            expected);
}

struct Entity {
  Lower3 position;
};
struct Turret : Entity {
  Status status;
  float speed;
  float time;
};

volley::Result aim_at_origin(std::vector<Turret>& turrets, const volley::Options& options = {}) {
  volley::InterceptInputs<float> inputs;
  inputs.shooter_position = volley::field(turrets, &Turret::position);
  inputs.target_position = {0, 0};
  inputs.speed = volley::field(std::as_const(turrets), &Turret::speed);
  volley::InterceptOutputs<float> outputs;
  outputs.status = volley::field(turrets, &Turret::status);
  outputs.time = volley::field(turrets, &Turret::time);
  return volley::intercept(turrets.size(), inputs, outputs, options);
}

TEST(CppApi, FieldsOfOneArrayOfStructs) {
  std::vector<Turret> turrets;
  EXPECT_TRUE(aim_at_origin(turrets));
  turrets = {{{{8, 0, 0}}, Status::miss, 2, 0}, {{{0, 0, 8}}, Status::miss, -1, 0}};
  const volley::Result result = aim_at_origin(turrets);
  ASSERT_TRUE(result);
  EXPECT_STREQ(result.field(), "");
  EXPECT_STREQ(result.message(), "");
  EXPECT_EQ(turrets[0].status, Status::hit);
  EXPECT_FLOAT_EQ(turrets[0].time, 4);
  EXPECT_EQ(turrets[1].status, Status::invalid);
}

TEST(CppApi, OptionsReachTheCall) {
  std::vector<Turret> turrets(3, {{{8, 0, 0}}, Status::miss, 2, 0});
  ASSERT_TRUE(aim_at_origin(turrets, {2, volley::Isa::portable, {0, 0}}));
  ASSERT_TRUE(aim_at_origin(turrets, {2, volley::Isa::portable, {1, 2}}));
  EXPECT_EQ(turrets[0].status, Status::miss);
  EXPECT_EQ(turrets[1].status, Status::hit);
  EXPECT_EQ(turrets[2].status, Status::miss);
  EXPECT_STREQ(aim_at_origin(turrets, {-2}).field(), "threads");
  EXPECT_STREQ(aim_at_origin(turrets, {1, static_cast<volley::Isa>(99)}).field(), "isa");
  EXPECT_STREQ(aim_at_origin(turrets, {1, {}, {2, 4}}).field(), "rows");
}

TEST(CppApi, AContainerBringsItsLength) {
  const std::vector<double> coefficients(3);
  volley::RootsInputs<double> inputs;
  inputs.c1 = coefficients;
  const volley::Result result = volley::roots(4, inputs, {});
  EXPECT_FALSE(result);
  EXPECT_EQ(result.error(), volley::Error::length_mismatch);
  EXPECT_STREQ(result.field(), "c1");
  EXPECT_STREQ(result.message(), "c1: has 3 rows where 4 are expected");
}

TEST(CppApi, EachWrapperCallsItsOwnKernel) {
  EXPECT_STREQ(volley::intercept<double>(1, {}, {}).field(), "shooter_position");
  EXPECT_STREQ(volley::bat_ball<double>(1, {}, {}).field(), "knob_from");
  const volley::Vector<double> zero = {0, 0, 0};
  EXPECT_STREQ(volley::ballistic<double>(1, {zero, zero, zero, zero, 1}, {}).field(), "gravity");
  EXPECT_STREQ(volley::flight<double>(1, {zero, zero, zero}, {}).field(), "time");
  EXPECT_STREQ(volley::crossing<double>(1, {zero, zero, zero}, {}).field(), "plane_point");
  EXPECT_STREQ(volley::approach<double>(1, {zero, zero}, {}).field(), "observer");
}

TEST(CppApi, ATargetSetMovesWithItsTargets) {
  const float x[] = {9, 2, 5};
  volley::TargetSet<float> built;
  ASSERT_TRUE(built.build(3, {{x, 0}}));
  EXPECT_STREQ(built.build(3, {}).field(), "target_position");
  volley::TargetSet<float> moved(std::move(built));
  volley::TargetSet<float> assigned;
  assigned = std::move(moved);

  volley::SelectTargetInputs<float> inputs;
  inputs.shooter_position = {0, 0};
  inputs.speed = 1;
  inputs.target_mask = ~0;
  std::int32_t target = -2;
  ASSERT_TRUE(volley::select_target<float>(1, assigned, inputs, {&target}));
  EXPECT_EQ(target, 1);
}

}  // namespace
