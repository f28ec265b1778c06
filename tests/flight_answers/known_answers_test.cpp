// Rows whose answers come from elsewhere, for the kernels and for the reference.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <optional>
#include <sstream>

#include "support/flight_rows.hpp"
#include "tests/judge/case_file.hpp"
#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

using support::Point;

/// Data that belongs to others is read from the folder that VOLLEY_OUTSIDE_DATA names.
std::optional<CaseFile> outside_data(const std::string& name) {
  const char* folder = std::getenv("VOLLEY_OUTSIDE_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return CaseFile(std::string(folder) + '/' + name);
}

class KnownAnswers : public testing::TestWithParam<Solver> {
 protected:
  /// Solves the rows, and holds them to the accuracy promise as well.
  template <class T>
  static Batch<T> solved(Batch<T> batch) {
    const Verdict verdict = solve_and_judge(batch, GetParam());
    EXPECT_EQ(describe(batch, verdict), "");
    return batch;
  }

  static void expect_cases(const std::string& kernel) {
    const CaseFile cases = load_cases(kernel + ".csv");
    ASSERT_GT(cases.rows(), 0U);
    EXPECT_EQ(cases.differences(solved(cases.batch<double>(kernel)), 1e-10), "");
    EXPECT_EQ(cases.differences(solved(cases.batch<float>(kernel)), 2e-5), "");
  }

  template <class T>
  static Batch<T> ball(std::string_view kernel, Point position, Point velocity, Point gravity) {
    Batch<T> batch(kernel, 1);
    batch.inputs.set("position", 0, position);
    batch.inputs.set("velocity", 0, velocity);
    batch.inputs.set("gravity", 0, gravity);
    return batch;
  }

  template <class T>
  static void expect_stepping_figures(double tolerance) {
    const struct {
      int integrator;
      double step;
      Point after_two_seconds;
    } figures[] = {
        {VOLLEY_INTEGRATOR_EXACT, 0, {12.6424112, -2.07276647}},
        {VOLLEY_INTEGRATOR_PHYSX, 1.0 / 30, {12.4924179, -2.2724936}},
        {VOLLEY_INTEGRATOR_GODOT, 1.0 / 30, {12.4924179, -2.52274633}},
        {VOLLEY_INTEGRATOR_BOX2D_2, 1.0 / 30, {12.5815202, -2.25543938}},
        {VOLLEY_INTEGRATOR_BOX2D_3, 1.0 / 120, {12.6271094, -2.18011249}},
        {VOLLEY_INTEGRATOR_BULLET_PHYSICS, 1.0 / 30, {10.6956942, -2.88325066}},
    };
    for (const auto& figure : figures) {
      Batch<T> batch = ball<T>("flight", {}, {10, 10}, {0, -10});
      batch.inputs.set("drag", 0, 0.5);
      batch.inputs.set("time", 0, 2);
      batch.inputs.set_option("integrator", figure.integrator);
      batch.inputs.set_option("step", figure.step);
      const Point position = solved(batch).outputs.point("position", 0);
      EXPECT_LE(length(position - figure.after_two_seconds), tolerance)
          << schema::integrator_words[figure.integrator];
    }
  }

  /// A pitch's velocity and acceleration are published at y = 50 ft and its position at release.
  /// So rewind to the release, and fly from there to the front of the plate.
  template <class T>
  static void expect_pitches_at_the_plate(const CaseFile& pitches) {
    for (std::size_t row = 0; row < pitches.rows(); ++row) {
      const auto point = [&](const char* x, const char* y, const char* z) {
        return Point{pitches.number(x, row), pitches.number(y, row), pitches.number(z, row)};
      };
      const Point release = point("release_pos_x", "release_pos_y", "release_pos_z");
      const Point velocity = point("vx0", "vy0", "vz0");
      const Point acceleration = point("ax", "ay", "az");
      const auto pass = [&](Point from, Point with, double plane_y) {
        Batch<T> batch = ball<T>("crossing", from, with, acceleration);
        batch.inputs.set("plane_point", 0, Point{0, plane_y, 0});
        batch.inputs.set("plane_normal", 0, Point{0, 1, 0});
        return solved(batch).outputs;
      };
      Batch<T> rewind = ball<T>("flight", {0, 50, 0}, velocity, acceleration);
      rewind.inputs.set("time", 0, -pass({0, 50, 0}, -velocity, release.y).get("time", 0));
      const support::Columns<T> released = solved(rewind).outputs;
      EXPECT_NEAR(released.get("position", 0, 1), release.y, 1e-4) << "pitch " << row;

      const Point plate =
          pass(release, released.point("velocity", 0), 17.0 / 12).point("position", 0);
      EXPECT_NEAR(plate.x, pitches.number("plate_x", row), 0.015) << "pitch " << row;
      EXPECT_NEAR(plate.z, pitches.number("plate_z", row), 0.015) << "pitch " << row;
    }
  }
};

TEST_P(KnownAnswers, BallisticCases) { expect_cases("ballistic"); }
TEST_P(KnownAnswers, CrossingCases) { expect_cases("crossing"); }

TEST_P(KnownAnswers, EngineSteppingFigures) {
  expect_stepping_figures<double>(1e-7);
  expect_stepping_figures<float>(2e-5);
}

// The judge sees one arc at a time, so their order is checked here.
TEST_P(KnownAnswers, TheHighArcNeverComesBeforeTheLow) {
  for (const char* name : {"edge_of_reach", "touches", "triple_zeros", "hugging", "vertical"}) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      Batch<float> low = make_family<float>({"ballistic", name}, 500, seed);
      Batch<float> high = low;
      for (std::size_t row = 0; row < low.rows(); ++row) {
        low.inputs.set("arc", row, VOLLEY_ARC_LOW);
        high.inputs.set("arc", row, VOLLEY_ARC_HIGH);
      }
      solve(low, GetParam());
      solve(high, GetParam());
      for (std::size_t row = 0; row < low.rows(); ++row) {
        ASSERT_LE(low.outputs.get("time", row), high.outputs.get("time", row))
            << reproduction(high, row);
      }
    }
  }
}

TEST_P(KnownAnswers, ApproachFromEachSide) {
  const Point observers[] = {{5, 9, 0}, {-5, 0, 0}, {0, 1, 5}, {3, -2, 4}, {0, 7, 0}};
  const double alignments[] = {1, -1, 0, 0.6, 0};
  Batch<float> batch("approach", std::size(observers));
  batch.inputs.add("position");
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    batch.inputs.set("velocity", row, Point{2, -30, 0});
    batch.inputs.set("observer", row, observers[row]);
    batch.inputs.set("up", row, Point{0, 3, 0});
    batch.inputs.set("min_alignment", row, 0.5);
  }
  batch = solved(batch);
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    EXPECT_NEAR(batch.outputs.get("alignment", row), alignments[row], 1e-6);
    EXPECT_EQ(batch.outputs.get("status", row), alignments[row] > 0.5 ? VOLLEY_HIT : VOLLEY_MISS);
  }
}

// The polynomials of Orellana and De Michele, Boost.Math, GSL and Kahan. The judge holds them to
// the promise; the listed roots check the judge's own, each as closely as its conditioning allows.
TEST_P(KnownAnswers, PublishedRoots) {
  const std::optional<CaseFile> published = outside_data("published_roots.csv");
  if (!published) GTEST_SKIP() << "VOLLEY_OUTSIDE_DATA is not set";
  solved(published->batch<float>("roots"));
  const Batch<double> batch = solved(published->batch<double>("roots"));
  const auto rows = support::read_rows<scalar_ref::RootsRow<double>>(batch.inputs);
  for (std::size_t row = 0; row < batch.rows(); ++row) {
    const scalar_ref::Polynomial<double> polynomial(rows[row].coefficients());
    std::istringstream listed(published->text("real_roots", row));
    for (double truth = 0; listed >> truth;) {
      double distance = schema::infinity;
      for (const char* root : {"root_0", "root_1", "root_2", "root_3"}) {
        distance = std::min(distance, std::abs(batch.outputs.get(root, row) - truth));
      }
      const auto at = polynomial.at(truth);
      // To first order |p| = E is this far away; a fourfold root moves by (16·32 eps)^(1/4) at
      // most.
      const double first_order = 32 * 0x1p-52 * at.magnitude / std::abs(at.slope) * at.unit;
      const double allowed = std::min(6e-4 * std::abs(truth), 4 * first_order);
      EXPECT_LE(distance, allowed)
          << published->text("source", row) << ' ' << published->text("case", row);
    }
  }
}

// MLB Statcast pitches, in feet.
TEST_P(KnownAnswers, StatcastPitchesReachThePlate) {
  const std::optional<CaseFile> pitches = outside_data("statcast_pitches.csv");
  if (!pitches) GTEST_SKIP() << "VOLLEY_OUTSIDE_DATA is not set";
  ASSERT_EQ(pitches->rows(), 336U);
  expect_pitches_at_the_plate<float>(*pitches);
  expect_pitches_at_the_plate<double>(*pitches);
}

INSTANTIATE_TEST_SUITE_P(Flight, KnownAnswers, testing::Values(Solver::kernel, Solver::reference),
                         [](const auto& parameter) {
                           return parameter.param == Solver::kernel ? "kernel" : "reference";
                         });

}  // namespace
}  // namespace volley::judging
