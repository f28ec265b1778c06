#include <gtest/gtest.h>

#include "scalar_ref/math/double_double.hpp"
#include "scalar_ref/math/vec3.hpp"

namespace volley::scalar_ref {
namespace {

using Wide = DoubleDouble;

double relative_error(Wide value, Wide exact) {
  return static_cast<double>(abs(value / exact - 1));
}

// The exact values are from mpmath at 300 bits.
TEST(DoubleDouble, FunctionsAreRightToAboutOneHundredBits) {
  const std::pair<Wide, Wide> results[] = {
      {Wide(1) / 3, {0x1.5555555555555p-2, 0x1.5555555555555p-56}},
      {sqrt(Wide(2)), {0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54}},
      {sqrt(Wide(0x1p-601)), {0x1.6a09e667f3bcdp-301, -0x1.bdd3413b26456p-355}},
      {exp(Wide(1)), {0x1.5bf0a8b145769p+1, 0x1.4d57ee2b1013ap-53}},
      {exp(Wide(-10)), {0x1.7cd79b5647c9bp-15, -0x1.8e936e2abd9dep-69}},
      {expm1(Wide(0x1p-30)), {0x1.0000000200000p-30, 0x1.55555556aaaabp-93}},
      {log(Wide(10)), {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53}},
      {log1p(Wide(-0x1p-20)), {-0x1.0000080000555p-20, -0x1.565555622222dp-74}},
      {sin(Wide(1)), {0x1.aed548f090ceep-1, 0x1.06374f484e288p-59}},
      {cos(Wide(3)), {-0x1.fae04be85e5d2p-1, -0x1.83effc17efb54p-55}},
      {atan2(Wide(1), Wide(-2)), {0x1.56c6e7397f5aep+1, 0x1.660b64ece6f4bp-53}},
  };
  for (const auto& [value, exact] : results) {
    EXPECT_LT(relative_error(value, exact), 0x1p-100) << static_cast<double>(exact);
  }
}

TEST(DoubleDouble, SumsAndProductsOfDoublesAreExact) {
  EXPECT_TRUE(Wide(1e60) + 1e-60 - 1e60 == 1e-60);
  EXPECT_TRUE(Wide(1 + 0x1p-52) * (1 - 0x1p-52) == Wide(1, -0x1p-104));
  EXPECT_TRUE(Wide(1, -0x1p-104) < 1);
}

TEST(DoubleDouble, InfinitiesBehaveAsInDouble) {
  const Wide endless = infinity<Wide>;
  EXPECT_TRUE(endless + 1 == endless && endless * 2 == endless && sqrt(endless) == endless);
  EXPECT_TRUE(Wide(1) / 0 == endless && Wide(1) / endless == 0 && Wide(1e300) * 1e300 == endless);
  EXPECT_TRUE(isnan(endless * 0));
}

TEST(Vec3, LengthAndUnitSurviveAnySize) {
  for (const double size : {0x1p-1074, 0x1p-600, 1.0, 0x1p1020}) {
    const Vec3<Wide> vector{3 * size, 4 * size, 0};
    EXPECT_TRUE(length(vector) == 5 * size) << size;
    EXPECT_LT(relative_error(unit(vector).x, Wide(3) / 5), 0x1p-100) << size;
  }
}

}  // namespace
}  // namespace volley::scalar_ref
