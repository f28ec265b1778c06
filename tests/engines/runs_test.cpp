// Ticks in air are taken many at a time. What lasts only a tick or two must still be seen.
#include <algorithm>

#include "tests/judge/air_answers.hpp"

namespace volley::judging {
namespace {

constexpr double step = 1.0 / 64;
constexpr double air_drag = 0.005;
constexpr double graze = 5e-4;  // a ball stays this near its peak for a tick or two
constexpr std::pair<std::string_view, double> physx{"integrator", VOLLEY_INTEGRATOR_PHYSX};

/// A throw as a game's own loop flies it, until it is back at its height.
struct Toss {
  Point velocity;
  std::vector<Point> ticks{Point{}};
  double peak_time{}, peak_height{};

  explicit Toss(double climb) : velocity{3, climb, 0} {
    for (Point v = velocity; ticks.back().y >= 0; ticks.push_back(ticks.back() + v * step))
      v = v + (earth - v * (air_drag * length(v))) * step;
    const auto peak = std::ranges::max_element(ticks, {}, &Point::y);
    peak_time = static_cast<double>(peak - ticks.begin()) * step;
    peak_height = peak->y;
  }
};

/// Their peaks fall on every tick of a run.
std::vector<Toss> tosses() {
  constexpr int count = 80;
  std::vector<Toss> all;
  all.reserve(count);
  for (int i = 0; i < count; ++i) all.emplace_back(5 + 0.07 * i);
  return all;
}

template <class T>
support::Columns<T> solved_by_ticks(std::string_view kernel, Fields<Point> vectors,
                                    Fields<double> numbers = {}) {
  const auto row =
      one_row<T>(kernel, vectors, numbers, {physx, {"step", step}, {"tolerance", 1e-5}});
  return solved(in_air(row, {air_drag})).outputs;
}

template <class T>
class RunsOfTicks : public testing::Test {};
TYPED_TEST_SUITE(RunsOfTicks, Precisions, );

TYPED_TEST(RunsOfTicks, HideNoTouchOfACeiling) {
  for (const Toss& toss : tosses()) {
    const auto under = [&](double height) {
      return solved_by_ticks<TypeParam>("crossing", {{"velocity", toss.velocity},
                                                     {"gravity", earth},
                                                     {"plane_point", {0, height, 0}},
                                                     {"plane_normal", {0, -1, 0}}});
    };
    EXPECT_NEAR(under(toss.peak_height - graze).get("time", 0), toss.peak_time, 2 * step);
    EXPECT_EQ(under(toss.peak_height + graze).get("status", 0), VOLLEY_MISS);
  }
}

TYPED_TEST(RunsOfTicks, HideNoMomentInPlay) {
  for (const Toss& toss : tosses()) {
    const auto above = [&](double height) {
      return solved_by_ticks<TypeParam>(
          "reach",
          {{"velocity", toss.velocity},
           {"gravity", earth},
           {"player_position", {}},
           {"up", {0, 1, 0}}},
          {{"player_speed", 10}, {"min_height", height}, {"max_height", 100}});
    };
    EXPECT_NEAR(above(toss.peak_height - graze).get("time", 0), toss.peak_time, 2 * step);
    EXPECT_EQ(above(toss.peak_height + graze).get("status", 0), VOLLEY_MISS);
  }
}

TYPED_TEST(RunsOfTicks, HideNoPeakOfAThrow) {
  for (const Toss& toss : tosses()) {
    const auto thrown = solved_by_ticks<TypeParam>(
        "launch", {{"target_position", toss.ticks.back()}, {"gravity", earth}},
        {{"apex", toss.peak_height}});
    EXPECT_LE(length(thrown.point("velocity", 0) - toss.velocity), 1e-3);
  }
}

TYPED_TEST(RunsOfTicks, EndAtExactlyTheLimit) {
  const auto status_after = [](double ticks) {
    const auto row =
        one_row<TypeParam>("flight", {{"velocity", {1, 0, 0}}, {"gravity", earth}},
                           {{"time", ticks * step}, {"air_drag", 1e-9}}, {physx, {"step", step}});
    return solved(row).outputs.get("status", 0);
  };
  EXPECT_EQ(status_after(65536), VOLLEY_HIT);
  EXPECT_EQ(status_after(65536.5), VOLLEY_INVALID);
}

}  // namespace
}  // namespace volley::judging
