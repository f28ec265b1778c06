// Known answers, and planted faults that the judge must catch.
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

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

VOLLEY_TEST_BOTH_SOLVERS(Approach);

TYPED_TEST(PlantedFaults, Approach) {
  const Family court{"approach", "court"};
  this->expect_caught(court, "alignment", 0.9, this->shifting("alignment", 1e3 * this->eps));
  this->expect_caught(court, "status", 1, this->answering_with("min_alignment", 0));
}

}  // namespace
}  // namespace volley::judging
