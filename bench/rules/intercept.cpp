#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

const AddRule intercept_rule({"intercept"}, first_hit_of_a_shot());

}  // namespace
}  // namespace volley::bench
