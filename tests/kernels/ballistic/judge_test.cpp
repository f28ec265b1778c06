// Planted faults must be caught, and the search that judge and reference share must be right.
#include "support/kernels/ballistic.hpp"
#include "tests/judge/planted_faults.hpp"
#include "tests/kernels/flight/literal_terms.hpp"

namespace volley::judging {
namespace {

/// The ballistic gap over S, coded literally.
double literal_gap(const scalar_ref::BallisticRow<double>& row, double t) {
  const auto [a, b] = literal_terms<double>(row, t);
  const double elapsed = row.delay + t;
  const auto target = row.target_position + row.target_velocity * elapsed +
                      row.target_acceleration * (elapsed * elapsed / 2);
  const auto unaimed =
      row.shooter_position + row.shooter_velocity * (row.delay + row.inherit * a) + row.gravity * b;
  const double reach = row.barrel + row.speed * a + row.thrust * b;
  const double scale = length(row.target_position - row.shooter_position) + reach +
                       length(row.target_velocity) * elapsed + length(row.gravity) * b +
                       length(row.shooter_velocity) * (row.delay + std::abs(row.inherit) * a) +
                       length(row.target_acceleration) * elapsed * elapsed / 2;
  const double searched_scale = row.gap().at(t).scale;
  EXPECT_NEAR(searched_scale / scale, 1, 1e-7);
  return (length(target - unaimed) - reach) / scale;
}

// The search claims a proof. Dense samples of the literal gap must never contradict it.
TEST(BallisticSearch, AgreesWithDenseSampling) {
  constexpr double depth = 1e-6;
  constexpr double window = 25;
  std::size_t closings = 0;
  std::size_t openings = 0;
  for (const char* name : {"every_option", "touches", "triple_zeros", "diving", "heavy_drag"}) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
      const Batch<double> batch = make_family<double>({"ballistic", name}, 25, seed);
      for (auto row : support::read_ballistic_rows<double>(batch.inputs)) {
        if (row.drag < 0.02) row.drag = 0;  // else the literal formulas lose too many digits
        const scalar_ref::BallisticGap<double> gap = row.gap();
        scalar_ref::GapSample<double> from = gap.at(0);
        if (!gap.model.is_valid() || from.gap <= 0) continue;
        for (const int side : {1, -1}) {
          const auto found = gap.search(from, {side, depth, 1.01 * depth, window, 1e60}).passage;
          const double span = (found ? found->time : window) - from.time;
          for (int sample = 1; sample <= 200; ++sample) {
            ASSERT_GE(side * literal_gap(row, from.time + span * sample / 200), -1.1 * depth);
          }
          if (!found) break;
          ASSERT_NEAR(side * literal_gap(row, found->time), -depth, 0.1 * depth);
          ++(side > 0 ? closings : openings);
          from = *found;
        }
      }
    }
  }
  EXPECT_GT(closings, 500U);
  EXPECT_GT(openings, 300U);
}

TYPED_TEST(PlantedFaults, BallisticOutputs) {
  const Family lobs{"ballistic", "lobs"};
  for (const char* output : {"time", "direction", "velocity", "impact", "aim_point"}) {
    this->expect_caught(lobs, output, 0.9, this->shifting(output, 1e4 * this->eps));
  }
  for (const char* output : {"direction", "velocity", "impact", "aim_point"}) {
    this->expect_caught(lobs, output, 0.9, this->shifting(output, 1e3 * this->eps, VOLLEY_MISS));
  }
}

TYPED_TEST(PlantedFaults, BallisticArcsAndMisses) {
  for (const char* name : {"lobs", "diving", "fast_and_level"}) {
    const Family family{"ballistic", name};
    this->expect_caught(family, "time", 0.99, this->answering_with("arc", VOLLEY_ARC_LOW));
    this->expect_caught(family, "time", 0.99, this->answering_with("arc", VOLLEY_ARC_HIGH));
    this->expect_caught(family, "status", 0.99, this->answering_with("max_time", 0));
  }
  // Many of these dip less than tol, and may be missed.
  this->expect_caught({"ballistic", "touches"}, "status", 0.5, this->answering_with("max_time", 0));
  this->expect_caught({"ballistic", "window_ends"}, "status", 0.99,
                      this->answering_with("max_time", schema::infinity));
  this->expect_caught({"ballistic", "point_blank"}, "status", 0.3,
                      this->answering_with("barrel", 0));
}

}  // namespace
}  // namespace volley::judging
