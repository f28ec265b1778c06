#include "tests/driver/fixture.hpp"

namespace volley::harness {
namespace {

std::vector<const char*> kernel_names() {
  std::vector<const char*> names;
  for (const schema::CatalogEntry& entry : schema::catalog) names.push_back(entry.kernel->name);
  return names;
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Driver, EveryKernel, testing::ValuesIn(kernel_names()),
                         [](const auto& test) { return std::string(test.param); });

}  // namespace volley::harness
