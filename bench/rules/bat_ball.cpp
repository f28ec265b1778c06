#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

// Round numbers of metres above the contract's tolerance in float. `advancement` stops at 1e-5.
const AddRule linear_swing_rule({"bat_ball"}, first_event({"ball_radius", 2e-5}, "normal"));
const AddRule rigid_swing_rule({"bat_ball_rigid"}, first_event({"ball_radius", 1e-4}, "normal"));

}  // namespace
}  // namespace volley::bench
