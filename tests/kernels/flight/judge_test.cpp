// Planted faults must be caught, and the model that judge and reference share must be right.
#include "scalar_ref/math/double_double.hpp"
#include "tests/judge/planted_faults.hpp"
#include "tests/kernels/flight/literal_terms.hpp"

namespace volley::judging {
namespace {

using scalar_ref::DoubleDouble;

TEST(FlightModel, IsTheStatedFormulas) {
  support::Random random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    scalar_ref::Medium<DoubleDouble> medium;
    medium.integrator = static_cast<scalar_ref::Integrator>(trial % 8);
    medium.step = trial % 8 == 0 ? 0 : random.log_uniform(0.005, 0.5);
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

TYPED_TEST(PlantedFaults, Flight) {
  const Family family{"flight", "one_term"};
  this->expect_caught(family, "position", 0.95, this->shifting("position", 1000 * this->eps));
  this->expect_caught(family, "velocity", 0.8, this->shifting("velocity", 1000 * this->eps));
  this->expect_caught({"flight", "heavy_drag"}, "status", 0.8, this->answering_with("drag", 0));
  this->expect_caught(family, "status", 0.9, this->answering_with("drag", -1));
}

}  // namespace
}  // namespace volley::judging
