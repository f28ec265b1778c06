// Planted faults must be caught.
#include "tests/judge/planted_faults.hpp"

namespace volley::judging {
namespace {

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

}  // namespace
}  // namespace volley::judging
