#include "bench/referee/common_rules.hpp"

namespace volley::bench {
namespace {

const AddRule bounce_rule({"bounce/contacts"},
                          close_to_reference({{"velocity", 1e-3}, {"spin", 0.03}}));

}  // namespace
}  // namespace volley::bench
