#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

const AddRule launch_rule({"launch/passes", "launch/gentle_passes"},
                          close_to_reference({{"time", 0, 1e-3}, {"velocity", 0, 1e-3}}));

}  // namespace
}  // namespace volley::bench
