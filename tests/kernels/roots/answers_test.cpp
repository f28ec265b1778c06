// Known answers, and planted faults that the judge must catch.
#include <sstream>

#include "scalar_ref/math/roots.hpp"
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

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

VOLLEY_TEST_BOTH_SOLVERS(Roots);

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
