#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

const AddRule sweep_rule({"sweep"}, first_event({"radius", 1e-4}, "normal"));

}  // namespace
}  // namespace volley::bench
