#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

const AddRule select_target_rule({"select_target/battle", "select_target/passing"},
                                 first_hit_of_a_shot());

// More speed may pick another target here, and a later hit. So the choice is compared as it is.
const AddRule choice_rule({"select_target/turrets", "select_target/clump"},
                          close_to_reference({{"target"}, {"time", 0, 1e-4}, {"direction", 1e-3}}));

}  // namespace
}  // namespace volley::bench
