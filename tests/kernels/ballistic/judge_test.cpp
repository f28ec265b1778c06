// Planted faults must be caught.
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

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
