#include "bench/timing/cases.hpp"

namespace volley::bench {
namespace {

const AddSizes battles({"select_target"}, {10'000, 100'000});

}  // namespace
}  // namespace volley::bench
