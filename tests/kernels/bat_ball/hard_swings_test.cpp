// Swings that seeded families meet too rarely.
#include <gtest/gtest.h>

#include <limits>

#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

/// Such a ball keeps a tiny gap for the whole frame: the most that a swing asks of the safe steps.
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

TEST(HardSwings, ABallAtRestBehindThePivotIsAMiss) {
  for (const double degrees : {67, 178}) {
    expect_misses_behind_the_knob<float>(degrees);
    expect_misses_behind_the_knob<double>(degrees);
  }
}

/// `values` has every input column, in order.
template <class T>
void expect_a_true_hit(std::initializer_list<double> values) {
  Batch<T> batch("bat_ball", 1);
  const double* value = values.begin();
  for (const schema::Field& field : batch.kernel().inputs) {
    if (field.width() == 3)
      batch.inputs.set(field.name, 0, support::Point{value[0], value[1], value[2]});
    if (field.width() == 1) batch.inputs.set(field.name, 0, *value);
    value += field.width();
  }
  batch.run();
  EXPECT_EQ(batch.outputs.get("status", 0), VOLLEY_HIT);
  EXPECT_EQ(describe(batch, judge(batch)), "");
}

// The first step towards the cone then spans the frame, and so does its rounding.
TEST(HardSwings, AThinBatMetAtTheFramesEndIsNotEntered) {
  expect_a_true_hit<float>({0,
                            0,
                            0,
                            0.08335483,
                            -0.03630463,
                            -0.006407563,
                            -0.195143,
                            -0.8004116,
                            0.1638918,
                            -0.11178817,
                            -0.8367162,
                            0.15748425,
                            -0.27924544,
                            -0.3302747,
                            -0.3125281,
                            -0.03521008,
                            -0.5242826,
                            0.09430363,
                            7.77021e-06,
                            0,
                            0.0008522059,
                            1});
  expect_a_true_hit<double>({0,
                             0,
                             0,
                             -0.00501271370622941,
                             0.10301841770507353,
                             0.10145118868074528,
                             0,
                             -0.84,
                             0,
                             -0.00501271370622941,
                             -0.7369815822949264,
                             0.10145118868074528,
                             0.07545145341854043,
                             -0.29482171145581115,
                             -0.004533311626596398,
                             -0.005013001348497022,
                             -0.2167519015705388,
                             0.10145104108412849,
                             0,
                             3.2329994407351865e-07,
                             3.2329994407351865e-07,
                             1});
}

}  // namespace
}  // namespace volley::judging
