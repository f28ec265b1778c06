// Who judges the judges: planted faults must be caught, and what the judges share with the
// reference is checked against the formulas as the manual states them.
#include <gtest/gtest.h>

#include <functional>

#include "scalar_ref/math/double_double.hpp"
#include "support/flight_rows.hpp"
#include "tests/judge/judge.hpp"

namespace volley::judging {
namespace {

using scalar_ref::DoubleDouble;
using support::Point;

/// A and B, coded literally.
template <class Number>
std::pair<Number, Number> literal_terms(const scalar_ref::Medium<Number>& medium, Number t) {
  using enum scalar_ref::Integrator;
  using scalar_ref::exp;
  using scalar_ref::log;
  const Number c = medium.drag;
  const Number h = medium.step;
  if (c == 0) return {t, t * (t + h) / 2};
  if (medium.integrator == exact) return {(1 - exp(-c * t)) / c, (t - (1 - exp(-c * t)) / c) / c};
  Number r = 1 / (1 + c * h);
  if (medium.integrator == physx || medium.integrator == godot) r = 1 - c * h;
  if (medium.integrator == bullet_physics) r = exp(h * log(1 - c));
  const Number q = medium.integrator == physx || medium.integrator == box2d_2 ? r : Number(1);
  const Number a = h * r * (1 - exp(t / h * log(r))) / (1 - r);
  return {a, q * h * (t - a) / (1 - r)};
}

TEST(FlightModel, IsTheStatedFormulas) {
  support::Random random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    scalar_ref::Medium<DoubleDouble> medium;
    medium.integrator = static_cast<scalar_ref::Integrator>(trial % 6);
    medium.step = trial % 6 == 0 ? 0 : random.log_uniform(0.005, 0.5);
    medium.drag = trial % 5 == 0 ? 0 : random.log_uniform(1e-3, 0.95);
    const DoubleDouble time = random.log_uniform(0.01, 30) * (trial % 7 < 3 ? -1 : 1);
    const scalar_ref::FlightModel<DoubleDouble> model(medium);
    const scalar_ref::Moment<DoubleDouble> now = model.at(time);
    const auto [a, b] = literal_terms(medium, time);
    // Far below double's eps, though the literal forms lose a dozen digits.
    ASSERT_LE(static_cast<double>(abs(now.a / a - 1)), 1e-18) << trial;
    ASSERT_LE(static_cast<double>(abs(now.b / b - 1)), 1e-18) << trial;

    const DoubleDouble instant = 1e-12;
    const scalar_ref::Moment<DoubleDouble> next = model.at(time + instant);
    const DoubleDouble rates = abs(now.a_rate) + abs(now.b_rate) + 1;
    ASSERT_LE(static_cast<double>(abs((next.a - now.a) / instant - now.a_rate) / rates), 1e-10);
    ASSERT_LE(static_cast<double>(abs((next.b - now.b) / instant - now.b_rate) / rates), 1e-10);
  }
}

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

template <class T>
class PlantedFaults : public testing::Test {
 protected:
  static constexpr double eps = std::numeric_limits<T>::epsilon();
  using Change = std::function<void(Batch<T>& batch, std::size_t row)>;

  static bool is_hit(const Batch<T>& batch, std::size_t row) {
    return batch.outputs.get("status", row) == VOLLEY_HIT;
  }

  /// `plant` spoils the reference's answers. The judge must catch at least the share `least` of the
  /// rows in which that changes `output`; the others may still be within tol.
  static void expect_caught(const Family& family, const std::string& output, double least,
                            const std::function<void(Batch<T>&)>& plant) {
    std::size_t changed = 0;
    std::size_t caught = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      Batch<T> right = make_family<T>(family, 60, seed);
      solve(right, Solver::reference);
      ASSERT_EQ(describe(right, judge(right, Solver::reference)), "");
      Batch<T> wrong = right;
      plant(wrong);
      const auto differs = [&](std::size_t row) {
        return wrong.outputs.get(output, row) != right.outputs.get(output, row);
      };
      for (std::size_t row = 0; row < right.rows(); ++row) changed += differs(row) ? 1 : 0;
      for (const Fault& fault : judge(wrong).faults) caught += differs(fault.row) ? 1 : 0;
    }
    const std::string which =
        std::string(family.kernel) + '/' + std::string(family.name) + ' ' + output;
    EXPECT_GE(changed, 20U) << which;
    EXPECT_GE(static_cast<double>(caught), least * static_cast<double>(changed)) << which;
  }

  /// The right answers to slightly other questions, which are consistent in every output.
  static auto answering(const Change& change) {
    return [change](Batch<T>& batch) {
      Batch<T> other = batch;
      for (std::size_t row = 0; row < other.rows(); ++row) change(other, row);
      solve(other, Solver::reference);
      batch.outputs = other.outputs;
    };
  }
  static auto answering_with(const char* input, double value) {
    return answering(
        [=](Batch<T>& batch, std::size_t row) { batch.inputs.set(input, row, value); });
  }
  static auto answering_with_option(const char* option, double value) {
    return answering([=](Batch<T>& batch, std::size_t) { batch.inputs.set_option(option, value); });
  }

  /// Moves an output of each row with `status` by the share `error` of its size.
  static auto shifting(const std::string& output, double error, double status = VOLLEY_HIT) {
    return [=](Batch<T>& batch) {
      for (std::size_t row = 0; row < batch.rows(); ++row) {
        if (batch.outputs.get("status", row) != status) continue;
        if (batch.outputs.table().find(output)->width() == 1) {
          batch.outputs.set(output, row, batch.outputs.get(output, row) * (1 + error));
          continue;
        }
        const Point point = batch.outputs.point(output, row);
        batch.outputs.set(output, row, point + cross(point, {0.48, 0.6, 0.64}) * error);
      }
    };
  }
};

using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(PlantedFaults, Precisions, );

TYPED_TEST(PlantedFaults, Flight) {
  const Family family{"flight", "one_term"};
  this->expect_caught(family, "position", 0.95, this->shifting("position", 1000 * this->eps));
  this->expect_caught(family, "velocity", 0.8, this->shifting("velocity", 1000 * this->eps));
  this->expect_caught({"flight", "heavy_drag"}, "status", 0.8, this->answering_with("drag", 0));
  this->expect_caught(family, "status", 0.9, this->answering_with("drag", -1));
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

TYPED_TEST(PlantedFaults, Crossing) {
  const Family planes{"crossing", "planes"};
  for (const char* output : {"time", "position", "velocity"}) {
    this->expect_caught(planes, output, 0.85, this->shifting(output, 1e4 * this->eps));
  }
  this->expect_caught(planes, "time", 0.99, this->answering_with("max_time", 0));
  this->expect_caught(planes, "time", 0.9, this->answering_with("radius", 0));
  for (const int sense : {VOLLEY_SENSE_ANY, VOLLEY_SENSE_AGAINST, VOLLEY_SENSE_ALONG}) {
    this->expect_caught(planes, "time", 0.99, this->answering_with_option("sense", sense));
    this->expect_caught({"crossing", "starts_on_plane"}, "time", 0.5,
                        this->answering_with_option("sense", sense));
  }
}

TYPED_TEST(PlantedFaults, Approach) {
  const Family court{"approach", "court"};
  this->expect_caught(court, "alignment", 0.9, this->shifting("alignment", 1e3 * this->eps));
  this->expect_caught(court, "status", 1, this->answering_with("min_alignment", 0));
}

TYPED_TEST(PlantedFaults, Roots) {
  const Family simple{"roots", "random_coefficients"};
  this->expect_caught(simple, "root_0", 0.95, this->shifting("root_0", 500 * this->eps));
  this->expect_caught({"roots", "unit_interval"}, "count", 0.99, this->answering_with("upper", 5));
  // Without the last root: a double one has no sign change to give it away.
  const auto dropping_last = [](Batch<TypeParam>& batch) {
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      const int count = static_cast<int>(batch.outputs.get("count", row));
      if (count == 0) continue;
      batch.outputs.set("root_" + std::to_string(count - 1), row, schema::infinity);
      batch.outputs.set("count", row, count - 1);
      batch.outputs.set("status", row, count > 1 ? VOLLEY_HIT : VOLLEY_MISS);
    }
  };
  for (const char* name : {"random_coefficients", "exact_multiples", "any_exponents"}) {
    this->expect_caught({"roots", name}, "count", 0.9, dropping_last);
  }
}

}  // namespace
}  // namespace volley::judging
