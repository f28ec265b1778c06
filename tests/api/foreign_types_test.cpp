// Other libraries' vectors and quaternions, as one value and as arrays.
#include <gtest/gtest.h>

#include <cstring>
#include <vector>

#include <volley/volley.hpp>

#if __has_include(<glm/gtc/quaternion.hpp>)
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#define VOLLEY_TEST_GLM
#endif
#if __has_include(<eigen3/Eigen/Geometry>)
#include <eigen3/Eigen/Geometry>
#define VOLLEY_TEST_EIGEN
#endif

namespace {

struct Lower {
  float x, y, z;
};
struct Upper {
  double X, Y, Z;
};
struct Tagged {
  float x, y, z;
  int w;
};
struct Flat {
  float x, y;
};
struct ScalarFirst {
  float w, x, y, z;
};
struct Getters {
  float values[3];
  float GetX() const { return values[0]; }
  float GetY() const { return values[1]; }
  float GetZ() const { return values[2]; }
};

static_assert(!std::is_convertible_v<Lower, volley::VectorOutput<float>>);
static_assert(!std::is_convertible_v<Lower, volley::QuaternionColumns<float>>);
static_assert(!std::is_convertible_v<Tagged, volley::QuaternionColumns<float>>);

/// How far each of two targets is from the origin.
std::vector<float> distances(const volley::Vector<float>& targets) {
  std::vector<float> times(2);
  volley::InterceptInputs<float> inputs;
  inputs.shooter_position = {0, 0, 0};
  inputs.target_position = targets;
  inputs.speed = 1;
  volley::InterceptOutputs<float> outputs;
  outputs.time = times;
  const volley::Result result = volley::intercept(2, inputs, outputs);
  EXPECT_TRUE(result) << result.message();
  return times;
}

void expect_distances(const volley::Vector<float>& targets, float first, float second) {
  const std::vector<float> found = distances(targets);
  EXPECT_FLOAT_EQ(found[0], first);
  EXPECT_FLOAT_EQ(found[1], second);
}

/// The x, y, z and w that the library would read in a row.
std::vector<float> row_of(const volley::QuaternionColumns<float>& columns, int row) {
  volley_column read[4];
  std::memcpy(read, &columns, sizeof read);
  std::vector<float> values;
  for (const volley_column& column : read) {
    float value =
        column.kind == VOLLEY_VALUE_F64 ? static_cast<float>(column.source.f64) : column.source.f32;
    if (column.kind == VOLLEY_ARRAY_F32) {
      std::memcpy(&value, static_cast<const char*>(column.source.data) + row * column.stride,
                  sizeof value);
    }
    values.push_back(value);
  }
  return values;
}

const std::vector<float> one_to_four{1, 2, 3, 4};

/// V is made from x, y, z, and Q from w, x, y, z.
template <class V, class Q>
void expect_arrays_work() {
  struct Paddle {
    V position;
    Q rotation;
  };
  std::vector<Paddle> paddles{{V{2, 3, 6}, Q{1, 0, 0, 0}}, {V{1, 4, 8}, Q{4, 1, 2, 3}}};
  expect_distances(paddles[0].position, 7, 7);
  expect_distances(volley::field(paddles, &Paddle::position), 7, 9);
  EXPECT_EQ(row_of(paddles[1].rotation, 0), one_to_four);
  EXPECT_EQ(row_of(volley::field(paddles, &Paddle::rotation), 1), one_to_four);
  const std::vector<Q> rotations{paddles[0].rotation, paddles[1].rotation};
  EXPECT_EQ(row_of(volley::quaternions(rotations), 1), one_to_four);
}

TEST(ForeignTypes, OneVectorOfAnySpelling) {
  expect_distances(Lower{2, 3, 6}, 7, 7);
  expect_distances(Upper{2, 3, 6}, 7, 7);
  expect_distances(Tagged{2, 3, 6, 9}, 7, 7);
  expect_distances(Getters{{2, 3, 6}}, 7, 7);
  expect_distances(Flat{3, 4}, 5, 5);
}

TEST(ForeignTypes, PlainStructsAndArrays) {
  expect_arrays_work<Lower, ScalarFirst>();
  const ScalarFirst padded[] = {{9, 2, 3, 6}, {9, 1, 4, 8}};
  expect_distances(volley::vectors(padded), 7, 9);
  const float rotations[][4] = {{0, 0, 0, 1}, {1, 2, 3, 4}};
  EXPECT_EQ(row_of(volley::quaternions(rotations), 1), one_to_four);
  EXPECT_EQ(row_of({3.0F, 4.0F}, 0), (std::vector<float>{0, 0, 3, 4}));
}

#if defined(__GNUC__) && defined(__OPTIMIZE__)
TEST(ForeignTypes, TheAddressOfOneVectorServesEveryRow) {
  const Lower one{2, 3, 6};
  expect_distances(volley::vectors(&one), 7, 7);
  const struct { Lower position, velocity; } player{{2, 3, 6}, {1, 4, 8}};
  expect_distances(volley::vectors(&player.position), 7, 7);
  const Lower two[] = {{2, 3, 6}, {1, 4, 8}};
  expect_distances(volley::vectors(&two[0]), 7, 9);
}
#endif

#ifdef VOLLEY_TEST_GLM
TEST(ForeignTypes, Glm) {
  expect_arrays_work<glm::vec3, glm::quat>();
  expect_distances(glm::dvec2(3, 4), 5, 5);
}
#endif

#ifdef VOLLEY_TEST_EIGEN
TEST(ForeignTypes, Eigen) {
  expect_arrays_work<Eigen::Vector3f, Eigen::Quaternionf>();
  expect_distances(Eigen::Vector2d(3, 4), 5, 5);
  expect_distances(Eigen::Vector3f(2, 3, 6) * 2, 14, 14);
}
#endif

}  // namespace
