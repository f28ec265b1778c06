#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

const AddRule select_target_rule({"select_target/battle"}, first_hit_of_a_shot());

}  // namespace
}  // namespace volley::bench
