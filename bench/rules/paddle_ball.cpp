#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

// A round number of metres above the contract's tolerance in float.
const AddRule stroke_rule({"paddle_ball"}, first_event({"ball_radius", 5e-5}, "normal"));

}  // namespace
}  // namespace volley::bench
