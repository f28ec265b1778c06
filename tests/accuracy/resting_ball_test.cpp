// A ball that rests by the pivot keeps a tiny gap for the whole frame, which is the most that a
// swing can ask of the safe steps.
#include <gtest/gtest.h>

#include <limits>

#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

template <class T>
void expect_misses_behind_the_knob(double degrees) {
  // The knob's sphere swallows the whole bat, so the gap never changes.
  constexpr double knob_radius = 1;
  constexpr double ball_radius = 0.25;
  constexpr double scale = 2 * (knob_radius + ball_radius);
  constexpr std::size_t rows = 12;
  Batch<T> batch("bat_ball", rows);
  batch.inputs.set_option("motion", VOLLEY_MOTION_RIGID);
  const support::Point tip{0.125, 0, 0};
  for (std::size_t row = 0; row < rows; ++row) {
    const double gap =
        (27 + static_cast<double>(row * row)) * std::numeric_limits<T>::epsilon() * scale;
    const support::Point ball{-(knob_radius + ball_radius + gap), 0, 0};
    batch.inputs.set("knob_from", row, support::Point{});
    batch.inputs.set("knob_to", row, support::Point{});
    batch.inputs.set("tip_from", row, tip);
    batch.inputs.set("tip_to", row, support::turned(tip, {0, tip.x, 0}, degrees));
    batch.inputs.set("ball_from", row, ball);
    batch.inputs.set("ball_to", row, ball);
    batch.inputs.set("ball_radius", row, ball_radius);
    batch.inputs.set("bat_radius", row, 0.5);
    batch.inputs.set("knob_radius", row, knob_radius);
    batch.inputs.set("duration", row, 1);
  }
  batch.run();
  for (std::size_t row = 0; row < rows; ++row) {
    EXPECT_EQ(batch.outputs.get("status", row), VOLLEY_MISS) << degrees << " degrees, row " << row;
  }
}

TEST(RestingBall, IsAMissBehindTheKnobOfARigidBat) {
  for (const double degrees : {67, 178}) {
    expect_misses_behind_the_knob<float>(degrees);
    expect_misses_behind_the_knob<double>(degrees);
  }
}

}  // namespace
}  // namespace volley::judging
