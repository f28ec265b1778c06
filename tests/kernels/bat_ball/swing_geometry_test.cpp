// The judge of bat_ball leans on scalar_ref's swings. Here they meet the definitions by brute
// force.
#include <gtest/gtest.h>

#include "scalar_ref/contact/bat_ball.hpp"
#include "support/batch/rows.hpp"
#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

using Row = scalar_ref::BatBallRow<double>;
using Vec = scalar_ref::Vec3<double>;
using scalar_ref::blend;

std::vector<Row> rows_of(std::string_view family, std::size_t count) {
  std::vector<Row> rows;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Batch<double> batch = make_family<double>({"bat_ball", family}, count / 4, seed);
    for (const Row& row : support::read_rows<Row>(batch.inputs)) rows.push_back(row);
  }
  return rows;
}

/// Rodrigues' formula.
Vec carried_by_turn(const Row& row, const Vec& vector, double share) {
  if (row.motion == scalar_ref::Motion::linear) return vector;
  const Vec normal = cross(row.from().axis, row.to().axis);
  const double angle = share * std::atan2(length(normal), dot(row.from().axis, row.to().axis));
  const Vec pole = unit(normal);
  return vector * std::cos(angle) + cross(pole, vector) * std::sin(angle) +
         pole * (dot(pole, vector) * (1 - std::cos(angle)));
}

Vec axis_point(const Row& row, double share, double along) {
  const auto on_straight_line = [&](double s) {
    return blend(blend(row.knob_from, row.tip_from, s), blend(row.knob_to, row.tip_to, s), share);
  };
  if (row.motion == scalar_ref::Motion::linear) return on_straight_line(along);
  const double bat_length = blend(length(row.from().axis), length(row.to().axis), share);
  return on_straight_line(row.pivot) +
         carried_by_turn(row, unit(row.from().axis), share) * (bat_length * (along - row.pivot));
}

/// By ternary search, as it is convex along the bat.
double plain_gap(const Row& row, double share) {
  const Vec ball = blend(row.ball_from, row.ball_to, share);
  const Vec knob = axis_point(row, share, 0);
  const Vec tip = axis_point(row, share, 1);
  const auto gap = [&](double s) {
    return length(ball - blend(knob, tip, s)) - row.bat_and_ball().at(s);
  };
  double low = 0;
  double high = 1;
  while (high - low > 1e-10) {
    const double third = (high - low) / 3;
    gap(low + third) < gap(high - third) ? high -= third : low += third;
  }
  return gap(low);
}

template <class Swing>
void expect_search_agrees_with_samples(const Row& row, const Swing& swing) {
  const double margin = 1e-8 * row.scale();
  double least = schema::infinity;
  for (int sample = 0; sample <= 200; ++sample)
    least = std::min(least, plain_gap(row, sample / 200.0));
  // Grown until it just reaches the nearest sample, the bat must be found to touch.
  const auto touch = swing.find_touch(row.bat_and_ball().grown(least + margin), 1, margin);
  ASSERT_TRUE(touch.has_value());
  EXPECT_LE(plain_gap(row, *touch), least + 3 * margin);
}

TEST(SwingGeometry, TheSearchFindsWhatSamplingFinds) {
  for (const char* family : {"taper", "steep_taper", "through_zero", "thin", "graze", "orbiting"}) {
    SCOPED_TRACE(family);
    for (const Row& row : rows_of(family, 40)) {
      expect_search_agrees_with_samples(row, scalar_ref::LinearSwing(row.from(), row.to()));
    }
    for (const Row& row : rows_of(std::string("rigid_") + family, 40)) {
      if (scalar_ref::bat_ball(row).status == scalar_ref::Status::invalid) continue;
      expect_search_agrees_with_samples(row,
                                        scalar_ref::RigidSwing(row.from(), row.to(), row.pivot));
    }
  }
}

TEST(SwingGeometry, BatVelocityIsThatOfThePointOfContact) {
  std::size_t hits = 0;
  for (const char* family : {"taper", "rigid_taper"}) {
    for (const Row& row : rows_of(family, 200)) {
      const auto answer = scalar_ref::bat_ball(row);
      if (answer.status != scalar_ref::Status::hit) continue;
      ++hits;
      const double share = answer.time / row.duration;
      const Vec to_surface = answer.normal * row.bat().at(answer.along);
      const auto point_after = [&](double step) {
        return axis_point(row, share + step, answer.along) + carried_by_turn(row, to_surface, step);
      };
      const Vec travel = (point_after(1e-5) - point_after(-1e-5)) / 2e-5;
      EXPECT_LT(length(answer.point - point_after(0)), 1e-12);
      EXPECT_LT(length(answer.bat_velocity * row.duration - travel), 1e-7);
      EXPECT_NEAR(answer.closing_speed * row.duration,
                  dot(travel - (row.ball_to - row.ball_from), answer.normal), 1e-7);
    }
  }
  EXPECT_GT(hits, 100U);
}

}  // namespace
}  // namespace volley::judging
