#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

const AddRule reach_rule({"reach"}, close_to_reference({{"time", 0.05}, {"direction", 0.1}}));

}  // namespace
}  // namespace volley::bench
