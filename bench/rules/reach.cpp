#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

// The default `tolerance` lets a fly ball be a centimetre off, which can decide a close play.
const AddRule reach_rule({"reach"}, close_to_reference({{"time", 0.05}, {"direction", 0.1}},
                                                       {"player_reach", 0.01}));

}  // namespace
}  // namespace volley::bench
