// The binary interface is frozen: a struct may grow at its end, and nothing else may change.
#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

#include <volley/volley.hpp>

#include "schema/catalog.hpp"

namespace volley {
namespace {

using Lines = std::vector<std::string>;
using schema::Element;
using schema::Shape;

std::string describe(const std::string& name, std::size_t offset, Shape shape, Element element) {
  constexpr const char* shapes[] = {"", "vector of ", "choice", "number"};
  constexpr const char* elements[] = {"real", "int32", "uint32", "uint8"};
  const bool per_row = shape == Shape::column || shape == Shape::vector;
  return name + " at " + std::to_string(offset) + ": " + shapes[static_cast<int>(shape)] +
         (per_row ? elements[static_cast<int>(element)] : "");
}

Lines describe(const schema::Table& table, const std::string& prefix = "") {
  Lines lines;
  for (const schema::Field& field : table) {
    lines.push_back(describe(prefix + field.name, field.offset, field.shape, field.element));
  }
  return lines;
}

TEST(Abi, KernelStructsMatchTheRecord) {
  Lines current = describe(schema::target_set.inputs, "target_set_inputs.");
  for (const schema::CatalogEntry& entry : schema::catalog) {
    const std::string kernel = entry.kernel->name;
    for (const Lines& lines : {describe(entry.kernel->inputs, kernel + "_inputs."),
                               describe(entry.kernel->outputs, kernel + "_outputs.")}) {
      current.insert(current.end(), lines.begin(), lines.end());
    }
  }
  std::ifstream file(VOLLEY_SOURCE_DIR "/tests/api/abi.txt");
  std::string recorded;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('#')) recorded += line + '\n';
  }
  std::string actual;
  for (const std::string& line : current) actual += line + '\n';
  EXPECT_EQ(actual, recorded);
}

// The tables cover their structs with no gap, so the record fixes their sizes too. The rest of the
// interface is recorded here.
template <class ColumnOrOutput>
constexpr bool has_column_layout = sizeof(ColumnOrOutput) == 32 &&
                                   offsetof(ColumnOrOutput, stride) == 8 &&
                                   offsetof(ColumnOrOutput, length) == 16 &&
                                   offsetof(ColumnOrOutput, kind) == 24 &&
                                   offsetof(ColumnOrOutput, reserved) == 28;
static_assert(has_column_layout<volley_column> && has_column_layout<volley_output>);
static_assert(sizeof(volley_vector) == 96 && sizeof(volley_vector_output) == 96);
static_assert(sizeof(volley_options) == 40 && offsetof(volley_options, threads) == 8 &&
              offsetof(volley_options, isa) == 12 && offsetof(volley_options, first_row) == 16 &&
              offsetof(volley_options, end_row) == 24 && offsetof(volley_options, has_rows) == 32);
static_assert(sizeof(volley_error) == 256 && offsetof(volley_error, code) == 8 &&
              offsetof(volley_error, field) == 12 && offsetof(volley_error, message) == 56);

template <class Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> values) {
  int expected = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != expected++) return false;
  }
  return true;
}
static_assert(count_from_zero({Status::miss, Status::hit, Status::overlap, Status::invalid}));
static_assert(count_from_zero({Error::none, Error::missing_input, Error::length_mismatch,
                               Error::bad_option, Error::shared_bytes, Error::bad_column,
                               Error::bad_struct, Error::out_of_memory}));
static_assert(count_from_zero({Isa::automatic, Isa::portable, Isa::sse2, Isa::avx2, Isa::avx512,
                               Isa::neon}));
static_assert(count_from_zero({Integrator::exact, Integrator::physx, Integrator::godot,
                               Integrator::box2d_2, Integrator::box2d_3,
                               Integrator::bullet_physics}));
static_assert(count_from_zero({Arc::low, Arc::high}));
static_assert(count_from_zero({Motion::linear, Motion::rigid}));
static_assert(count_from_zero({Sense::any, Sense::against, Sense::along}));
static_assert(count_from_zero({VOLLEY_UNSET, VOLLEY_VALUE_F32, VOLLEY_VALUE_F64, VOLLEY_ARRAY_F32,
                               VOLLEY_ARRAY_F64, VOLLEY_ARRAY_I32, VOLLEY_ARRAY_U32,
                               VOLLEY_ARRAY_U8}));

template <class Member, class Stored>
constexpr bool is_column_of =
    std::is_same_v<Member, Column<Stored>> || std::is_same_v<Member, Output<Stored>>;

/// A member of a C++ struct, described as the C field that it is copied over.
template <class T, class Member>
std::string describe_member(const char* name, std::size_t offset) {
  const auto as = [&](Shape shape, Element element = Element::real) {
    return describe(name, sizeof(std::uint64_t) + offset, shape, element);
  };
  if (is_column_of<Member, T>) return as(Shape::column);
  if (is_column_of<Member, std::int32_t>) return as(Shape::column, Element::i32);
  if (is_column_of<Member, std::uint32_t>) return as(Shape::column, Element::u32);
  if (is_column_of<Member, Status> || is_column_of<Member, Arc>) {
    return as(Shape::column, Element::u8);
  }
  if (std::is_same_v<Member, Vector<T>> || std::is_same_v<Member, VectorOutput<T>>) {
    return as(Shape::vector);
  }
  if (std::is_enum_v<Member> && sizeof(Member) == sizeof(std::uint64_t)) return as(Shape::choice);
  return std::is_same_v<Member, double> ? as(Shape::number) : "of no known type";
}

void expect_members(const schema::Table& table, const Lines& members) {
  EXPECT_EQ(members, describe(table));
}

#define MEMBER(name) describe_member<T, decltype(S::name)>(#name, offsetof(S, name))

template <class T>
void expect_cpp_structs_match() {
  {
    using S = InterceptInputs<T>;
    expect_members(schema::intercept.inputs,
                   {MEMBER(shooter_position), MEMBER(shooter_velocity), MEMBER(target_position),
                    MEMBER(target_velocity), MEMBER(speed), MEMBER(inherit), MEMBER(delay),
                    MEMBER(barrel), MEMBER(max_time), MEMBER(target_index)});
  }
  {
    using S = InterceptOutputs<T>;
    expect_members(schema::intercept.outputs, {MEMBER(status), MEMBER(time), MEMBER(direction),
                                               MEMBER(impact), MEMBER(aim_point)});
  }
  {
    using S = BallisticInputs<T>;
    expect_members(
        schema::ballistic.inputs,
        {MEMBER(shooter_position), MEMBER(shooter_velocity), MEMBER(target_position),
         MEMBER(target_velocity), MEMBER(speed), MEMBER(inherit), MEMBER(delay), MEMBER(barrel),
         MEMBER(max_time), MEMBER(target_index), MEMBER(gravity), MEMBER(drag), MEMBER(integrator),
         MEMBER(step), MEMBER(target_acceleration), MEMBER(thrust), MEMBER(arc)});
  }
  {
    using S = BallisticOutputs<T>;
    expect_members(schema::ballistic.outputs,
                   {MEMBER(status), MEMBER(time), MEMBER(direction), MEMBER(velocity),
                    MEMBER(impact), MEMBER(aim_point)});
  }
  {
    using S = BatBallInputs<T>;
    expect_members(schema::bat_ball.inputs,
                   {MEMBER(knob_from), MEMBER(knob_to), MEMBER(tip_from), MEMBER(tip_to),
                    MEMBER(ball_from), MEMBER(ball_to), MEMBER(ball_radius), MEMBER(bat_radius),
                    MEMBER(knob_radius), MEMBER(duration), MEMBER(motion), MEMBER(pivot)});
  }
  {
    using S = BatBallOutputs<T>;
    expect_members(schema::bat_ball.outputs,
                   {MEMBER(status), MEMBER(time), MEMBER(point), MEMBER(normal), MEMBER(along),
                    MEMBER(depth), MEMBER(bat_velocity), MEMBER(closing_speed)});
  }
  {
    using S = FlightInputs<T>;
    expect_members(schema::flight.inputs,
                   {MEMBER(position), MEMBER(velocity), MEMBER(gravity), MEMBER(drag),
                    MEMBER(integrator), MEMBER(step), MEMBER(time)});
  }
  {
    using S = FlightOutputs<T>;
    expect_members(schema::flight.outputs, {MEMBER(status), MEMBER(position), MEMBER(velocity)});
  }
  {
    using S = CrossingInputs<T>;
    expect_members(schema::crossing.inputs,
                   {MEMBER(position), MEMBER(velocity), MEMBER(gravity), MEMBER(drag),
                    MEMBER(integrator), MEMBER(step), MEMBER(plane_point), MEMBER(plane_normal),
                    MEMBER(radius), MEMBER(max_time), MEMBER(sense)});
  }
  {
    using S = CrossingOutputs<T>;
    expect_members(schema::crossing.outputs,
                   {MEMBER(status), MEMBER(time), MEMBER(position), MEMBER(velocity)});
  }
  {
    using S = ApproachInputs<T>;
    expect_members(schema::approach.inputs, {MEMBER(position), MEMBER(velocity), MEMBER(observer),
                                             MEMBER(up), MEMBER(min_alignment)});
  }
  {
    using S = ApproachOutputs<T>;
    expect_members(schema::approach.outputs, {MEMBER(alignment), MEMBER(status)});
  }
  {
    using S = TargetSetInputs<T>;
    expect_members(schema::target_set.inputs,
                   {MEMBER(target_position), MEMBER(target_velocity), MEMBER(target_layers)});
  }
  {
    using S = SelectTargetInputs<T>;
    expect_members(schema::select_target.inputs,
                   {MEMBER(shooter_position), MEMBER(shooter_velocity), MEMBER(speed),
                    MEMBER(inherit), MEMBER(delay), MEMBER(barrel), MEMBER(max_time),
                    MEMBER(target_mask), MEMBER(min_range), MEMBER(max_range), MEMBER(exclude)});
  }
  {
    using S = SelectTargetOutputs<T>;
    expect_members(schema::select_target.outputs,
                   {MEMBER(target), MEMBER(status), MEMBER(time), MEMBER(direction), MEMBER(impact),
                    MEMBER(aim_point)});
  }
  {
    using S = RootsInputs<T>;
    expect_members(schema::roots.inputs, {MEMBER(c4), MEMBER(c3), MEMBER(c2), MEMBER(c1),
                                          MEMBER(c0), MEMBER(lower), MEMBER(upper)});
  }
  {
    using S = RootsOutputs<T>;
    expect_members(schema::roots.outputs, {MEMBER(status), MEMBER(count), MEMBER(root_0),
                                           MEMBER(root_1), MEMBER(root_2), MEMBER(root_3)});
  }
}

TEST(Abi, CppStructsMatchTheCStructs) {
  expect_cpp_structs_match<float>();
  expect_cpp_structs_match<double>();
}

TEST(Abi, InstructionSetsAreListedAndNamed) {
  Lines names;
  for (const Isa isa : available_isas()) {
    EXPECT_TRUE(isa_available(isa));
    names.emplace_back(isa_name(isa));
  }
  ASSERT_FALSE(names.empty());
  EXPECT_EQ(names.front(), "portable");
  EXPECT_EQ(names.back(), isa_name(best_isa()));
  EXPECT_EQ(volley_isa_name(VOLLEY_ISA_NEON + 1), nullptr);
  EXPECT_EQ(volley_isa_available(VOLLEY_ISA_NEON + 1), 0);
  EXPECT_EQ(version(), std::to_string(VOLLEY_VERSION_MAJOR) + '.' +
                           std::to_string(VOLLEY_VERSION_MINOR) + '.' +
                           std::to_string(VOLLEY_VERSION_PATCH));
}

}  // namespace
}  // namespace volley
