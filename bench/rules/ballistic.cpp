#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

// A high arc has no rule: its time is not monotonic in speed across the edge of reach.
const AddRule ballistic_rule({"ballistic/lobs", "ballistic/lobs_drag"}, first_hit_of_a_shot());

}  // namespace
}  // namespace volley::bench
